#include "base/parallel.h"
#include "scene/builder.h"

static Outline trace(Arena *arena, const Image *image, int least_alpha) {
    Arena *scratch = arena_child(arena);
    Point *sides[2];
    int counts[2] = {0, 0};
    for (int i = 0; i < 2; i++)
        sides[i] = arena_alloc_raw(scratch, 2 * image->height, sizeof(Point));
    for (int y = 0; y < image->height; y++) {
        const Rgba *row = &image->pixels[(size_t)y * image->width];
        int left = 0, right = image->width;
        while (left < right && row[left].a < least_alpha) left++;
        while (left < right && row[right - 1].a < least_alpha) right--;
        for (int edge = y; left < right && edge <= y + 1; edge++) {
            hull_extend(sides[0], &counts[0], (Point){left, edge}, 1);
            hull_extend(sides[1], &counts[1], (Point){right, edge}, -1);
        }
    }
    Outline outline = {.is_solid = counts[0] > 0};
    for (int i = 0; i < 2; i++)
        for (int k = 0; k < counts[i]; k++) *PUSH(arena, &outline.corners) = sides[i][k];
    for (int k = 0; !outline.is_solid && k < 4; k++)
        *PUSH(arena, &outline.corners) = (Point){(k & 1) * image->width, (k >> 1) * image->height};
    arena_destroy(scratch);
    return outline;
}

static const Outline *traced_once(Arena *arena, Outlines *outlines, int number,
                                  const Image *image) {
    while (outlines->count <= number) PUSH(arena, outlines);
    if (!outlines->items[number]) {
        outlines->items[number] = NEW(arena, Outline);
        *outlines->items[number] = trace(arena, image, OPAQUE_ALPHA);
    }
    return outlines->items[number];
}

const Outline *outline_of(const Builder *builder, const ProjectImage *image) {
    return traced_once(builder->scratch, builder->outlines, image->id, &image->image);
}

static const Outline *scene_outline(const Builder *builder, int image) {
    const ProjectImage *source = builder->image_sources.items[image];
    return source ? outline_of(builder, source)
                  : traced_once(builder->scratch, builder->scene_outlines, image,
                                &builder->scene->images.items[image].image);
}

Outline mesh_outline(Arena *arena, const View *view, const Placed *placed,
                     const ProjectImage *image) {
    Point *vertices = mesh_on_screen(arena, view, placed);
    Points rim = mesh_rim(arena, placed->mesh, image, vertices, OPAQUE_ALPHA);
    int count = placed->mesh->vertex_count;
    return rim.count ? (Outline){rim, true} : (Outline){{vertices, count, count}, false};
}

void extent_add_outline(Extent *extent, const Outline *outline, Affine place) {
    Extent grown = *extent;
    for (int i = 0; i < outline->corners.count; i++)
        extent_add(&grown, affine_apply(place, outline->corners.items[i]));
    *extent = grown;
}

Extent pose_extent(const Builder *builder, const Pose *pose) {
    const Scene *scene = builder->scene;
    Extent extent = EXTENT_EMPTY;
    for (int i = 0; i < pose->count; i++) {
        const LimbInstance *instance = &pose->instances[i];
        int image = scene->arts.items[instance->art].image;
        if (image < 0 || instance->alpha * 255 < OPAQUE_ALPHA) continue;
        const Outline *outline = scene_outline(builder, image);
        if (outline->is_solid) extent_add_outline(&extent, outline, instance->place);
    }
    return extent;
}

enum { VISIBLE_ALPHA = 64 }; /* what is fainter is nearer to clear than to half transparent */

static Extent visible_extent(const Scene *scene, const Outline *outlines, Pose pose) {
    Extent extent = EXTENT_EMPTY;
    for (const LimbInstance *limb = pose.instances; limb < pose.instances + pose.count; limb++) {
        const Art *art = &scene->arts.items[limb->art];
        for (int i = -1; i < art->outfit_count && limb->alpha * 255 >= VISIBLE_ALPHA; i++) {
            Outfit worn = i < 0 ? (Outfit){.image = art->image} : art->outfits[i];
            Affine shift = {1, 0, 0, 1, worn.offset.x, worn.offset.y};
            if (worn.image >= 0 && outlines[worn.image].is_solid)
                extent_add_outline(&extent, &outlines[worn.image],
                                   affine_compose(limb->place, shift));
        }
    }
    return extent;
}

typedef struct {
    double width, height, nearest;
} Spread;

typedef struct {
    const Scene *scene;
    Outline *outlines; /* for each image */
    Spread *spreads;   /* for each animation */
} Spreading;

static Spread wider(Spread a, Spread b) {
    return (Spread){fmax(a.width, b.width), fmax(a.height, b.height), fmin(a.nearest, b.nearest)};
}

static void trace_visible(void *context, int image, const Worker *worker) {
    const Spreading *spreading = context;
    spreading->outlines[image] =
        trace(worker->arena, &spreading->scene->images.items[image].image, VISIBLE_ALPHA);
}

static void spread_animation(void *context, int index, const Worker *worker) {
    (void)worker;
    const Spreading *spreading = context;
    const SceneAnimation *animation = &spreading->scene->animations.items[index];
    Spread spread = {.nearest = INFINITY};
    for (int tick = 0; tick < animation->track.tick_count; tick++) {
        Extent extent =
            visible_extent(spreading->scene, spreading->outlines, animation->poses[tick]);
        if (extent_is_empty(extent)) continue;
        float across = max_float(extent.left, -extent.right);
        float down = max_float(extent.top, -extent.bottom);
        bool shows = 2 * across < SCREEN_WIDTH && 2 * down < SCREEN_HEIGHT;
        spread = wider(spread, (Spread){extent.right - extent.left, extent.bottom - extent.top,
                                        shows ? 0 : max_float(across, down)});
    }
    spreading->spreads[index] = spread;
}

SceneSpread scene_spread(Arena *arena, const Scene *scene, int threads) {
    Arena *scratch = arena_child(arena);
    Spreading spreading = {scene, NEW_ARRAY(scratch, Outline, scene->images.count),
                           NEW_ARRAY(scratch, Spread, scene->animations.count)};
    parallel_for(scratch, threads, scene->images.count, trace_visible, &spreading);
    parallel_for(scratch, threads, scene->animations.count, spread_animation, &spreading);
    Spread all = {.nearest = INFINITY};
    for (int a = 0; a < scene->animations.count; a++) all = wider(all, spreading.spreads[a]);
    arena_destroy(scratch);
    if (all.width == 0) return (SceneSpread){.fits = true};
    double fitting = scene->scale * fmin(SCREEN_WIDTH / all.width, SCREEN_HEIGHT / all.height);
    return (SceneSpread){all.width, all.height, four_figures(fitting, SIZE_SLACK),
                         fits_screen(all.width, all.height), all.nearest};
}
