#include "convert/oversize.h"

enum { LARGEST_SPREAD = 2048 * 1024, SKETCH_SIDE = 64, SCREEN_AREA = SCREEN_WIDTH * SCREEN_HEIGHT };
/* Shrunk pictures are parts that lie over each other, cut into OBJs that overlap. */
#define SHRUNK_OVERHEAD 2.0F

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
    Budget budget = policy->budget;
    float shrink = policy->concessions.shrink;
    int bytes = (int)((int64_t)widest->solid_pixels * policy->bpp / 8);
    bool is_upload = budget.upload_bytes && budget.upload_bytes < budget.vram_bytes;
    float stored = (float)bytes * (shrink < 1 ? SHRUNK_OVERHEAD * shrink * shrink : 1);
    if (stored <= (float)(is_upload ? budget.upload_bytes : budget.vram_bytes))
        return (Violation){0};
    return (Violation){is_upload ? LIMIT_UPLOAD : LIMIT_VRAM, bytes, widest->animation,
                       widest->tick, true};
}
