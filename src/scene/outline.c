#include "scene/builder.h"

static Outline trace(Arena *arena, const Image *image) {
    Arena *scratch = arena_child(arena);
    Point *sides[2];
    int counts[2] = {0, 0};
    for (int i = 0; i < 2; i++)
        sides[i] = arena_alloc_raw(scratch, 2 * image->height, sizeof(Point));
    for (int y = 0; y < image->height; y++) {
        const Rgba *row = &image->pixels[(size_t)y * image->width];
        int left = 0, right = image->width;
        while (left < right && row[left].a < OPAQUE_ALPHA) left++;
        while (left < right && row[right - 1].a < OPAQUE_ALPHA) right--;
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

const Outline *outline_of(const Builder *builder, int id, const Image *image) {
    Outlines *outlines = builder->outlines;
    while (outlines->count <= id) PUSH(builder->scratch, outlines);
    if (!outlines->items[id]) {
        outlines->items[id] = NEW(builder->scratch, Outline);
        *outlines->items[id] = trace(builder->scratch, image);
    }
    return outlines->items[id];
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
        const Outline *outline =
            outline_of(builder, builder->image_ids.items[image], &scene->images.items[image].image);
        if (outline->is_solid) extent_add_outline(&extent, outline, instance->place);
    }
    return extent;
}
