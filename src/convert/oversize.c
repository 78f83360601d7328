#include "convert/oversize.h"

enum {
    LARGEST_SPREAD = 2048 * 1024,
    SKETCH_SIDE = 64,
    SCREEN_AREA = SCREEN_WIDTH * SCREEN_HEIGHT,
    MOST_SKETCHES = 8
};
/* The least share of a pose's solid pixels that its OBJs could hold, with pictures at their
 * smallest. */
#define SHRUNK_SHARE 0.45F

static int count_solid(Arena *arena, const Problem *problem, Pose pose, Rect bounds) {
    Arena *scratch = arena_child(arena);
    float scale = (float)SKETCH_SIDE / (float)max_int(rect_width(bounds), rect_height(bounds));
    Affine reduce = {scale, 0, 0, scale, 0, 0};
    Canvas canvas = {0};
    canvas_reset(scratch, &canvas, rect_placed(bounds, reduce));
    for (int i = pose.count - 1; i >= 0; i--) {
        LimbInstance instance = pose.instances[i];
        instance.place = affine_compose(reduce, instance.place);
        ideal_draw(problem->ideal, &canvas, &instance, 0, 1, 0);
    }
    int solid = 0;
    for (size_t i = 0; i < rect_area(canvas.rect); i++)
        solid += pixel_alpha(canvas.pixels[i]) >= 192;
    arena_destroy(scratch);
    return (int)((float)solid / (scale * scale));
}

/* A quick bound on `pose_bounds`, which most poses pass. */
static bool is_modest(const Problem *problem, Pose pose) {
    enum { MODEST = 320 }; /* pixels from the origin */
    for (const LimbInstance *instance = pose.instances; instance < pose.instances + pose.count;
         instance++) {
        const ImageModel *art = &problem->models[instance->art];
        float size = art->largest_stretch * (float)max_int(art->bounds.right, art->bounds.bottom);
        if (max_float(fabsf(instance->place.x), fabsf(instance->place.y)) + size > MODEST)
            return false;
    }
    return true;
}

WidestPose oversize_measure(Arena *arena, const Problem *problem) {
    const Scene *scene = problem->scene;
    WidestPose widest = {0};
    for (int a = 0; a < scene->animations.count; a++)
        for (int tick = 0; tick < scene->animations.items[a].track.tick_count; tick++) {
            Pose pose = scene->animations.items[a].poses[tick];
            if (!pose.count || (tick && is_modest(problem, pose))) continue;
            Rect bounds = problem_pose_bounds(problem, pose);
            if (rect_area(bounds) > rect_area(widest.bounds))
                widest = (WidestPose){a, tick, bounds, 0};
        }
    if (rect_area(widest.bounds) > SCREEN_AREA)
        widest.solid_pixels = count_solid(
            arena, problem, scene->animations.items[widest.animation].poses[widest.tick],
            widest.bounds);
    return widest;
}

int oversize_usual_pixels(const Search *search) {
    const Problem *problem = &search->problem;
    int animations = problem->scene->animations.count,
        sketches = min_int(animations, MOST_SKETCHES), most = 0;
    for (int i = 0; i < sketches; i++) {
        const SceneAnimation *animation =
            &problem->scene->animations.items[i * animations / sketches];
        Pose pose = animation->poses[animation->track.tick_count / 2];
        Rect bounds = problem_pose_bounds(problem, pose);
        if (!rect_is_empty(bounds))
            most = max_int(most, count_solid(search->arena, problem, pose, bounds));
    }
    return most;
}

bool oversize_check(const Search *search, Report *report) {
    const WidestPose *widest = &search->widest;
    const Problem *problem = &search->problem;
    if (rect_area(widest->bounds) <= LARGEST_SPREAD) return true;
    const Scene *scene = problem->scene;
    Place place = {scene->path, 0, scene->vocabulary.entity,
                   scene->animations.items[widest->animation].track.name,
                   arena_printf(search->arena, "tick %d", widest->tick)};
    return report_error(report, S2S_KIND_LIMIT, &place,
                        "the pose spreads over %dx%d px, and the limit is the area of 2048x1024; "
                        "choose a smaller --scale or --height, or --hide a limb that flies away",
                        rect_width(widest->bounds), rect_height(widest->bounds));
}

Violation oversize_violation(const WidestPose *widest, const Policy *policy) {
    int bytes = (int)((int64_t)widest->solid_pixels * policy->bpp / 8);
    bool may_shrink = policy->budget.matrices && !policy->art.keeps_pixels;
    if ((float)bytes * (may_shrink ? SHRUNK_SHARE : 0.8F) <=
        (float)min_int(policy->tick_bytes, policy->budget.vram_bytes))
        return (Violation){0};
    return (Violation){policy->budget.upload_bytes ? LIMIT_UPLOAD : LIMIT_VRAM, bytes,
                       widest->animation, widest->tick};
}
