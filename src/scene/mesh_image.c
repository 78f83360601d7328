#include "scene/mesh_image.h"

#include "scene/triangle.h"

/* In the image's pixels. A thinner triangle would stretch them without bound. */
#define THINNEST_TRIANGLE 0.05F

static Rect whole_of(const Image *image) {
    return (Rect){0, 0, image->width, image->height};
}

static const Rgba *row_of(const Image *image, int y) {
    return &image->pixels[(size_t)y * image->width];
}

Point *mesh_texels(Arena *arena, const Mesh *mesh, const ProjectImage *image) {
    Point *texels = NEW_ARRAY(arena, Point, mesh->vertex_count);
    Rect stored = image->layout.stored;
    for (int i = 0; i < mesh->vertex_count; i++)
        texels[i] = (Point){(float)(stored.left + mesh->uvs[i].x * rect_width(stored)),
                            (float)(stored.top + mesh->uvs[i].y * rect_height(stored))};
    return texels;
}

static bool has_area(const Point corners[3]) {
    float longest = 0;
    for (int i = 0; i < 3; i++) {
        float x = corners[i].x - corners[(i + 1) % 3].x, y = corners[i].y - corners[(i + 1) % 3].y;
        longest = max_float(longest, x * x + y * y);
    }
    return fabsf(triangle_turn(corners)) > THINNEST_TRIANGLE * max_float(sqrtf(longest), 1);
}

/* The run of a triangle's row from its first pixel of at least this alpha to its last. */
static PixelRun showing_run(const Image *image, const Point corners[3], int y, int least_alpha) {
    PixelRun run = triangle_row(corners, y, whole_of(image));
    const Rgba *row = row_of(image, y);
    while (run.first < run.end && row[run.first].a < least_alpha) run.first++;
    while (run.first < run.end && row[run.end - 1].a < least_alpha) run.end--;
    return run;
}

static Rect showing_bounds(const Image *image, const Point corners[3]) {
    Rect rows = triangle_bounds(corners, whole_of(image)), bounds = {0};
    for (int y = rows.top; y < rows.bottom; y++) {
        PixelRun run = showing_run(image, corners, y, 1);
        bounds = rect_union(bounds, (Rect){run.first, y, run.end, y + 1});
    }
    return bounds;
}

/* A sliver may hold no pixel's centre, and leaving it out would open a crack. */
static bool shows_at_middle(const Image *image, const Point corners[3]) {
    float x = (corners[0].x + corners[1].x + corners[2].x) / 3;
    float y = (corners[0].y + corners[1].y + corners[2].y) / 3;
    return x >= 0 && y >= 0 && x < (float)image->width && y < (float)image->height &&
           row_of(image, (int)y)[(int)x].a;
}

Triangles mesh_visible_triangles(Arena *arena, const Mesh *mesh, const Point *texels,
                                 const Image *image) {
    Triangles visible = {0};
    for (int i = 0; i < mesh->triangle_count; i++) {
        Point corners[3];
        triangle_corners(mesh->triangles[i], texels, corners);
        if (has_area(corners) &&
            (shows_at_middle(image, corners) || !rect_is_empty(showing_bounds(image, corners))))
            *PUSH(arena, &visible) = mesh->triangles[i];
    }
    return visible;
}

static size_t count_showing(const Image *image) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        count += image->pixels[i].a > 0;
    return count;
}

Image mesh_cut_out(Arena *arena, const Image *image, const Point *texels, const Triangle *triangles,
                   int count, Point *corner) {
    Point corners[3];
    Rect bounds = {0};
    for (int i = 0; i < count; i++) {
        triangle_corners(triangles[i], texels, corners);
        bounds = rect_union(bounds, showing_bounds(image, corners));
    }
    if (rect_is_empty(bounds)) { /* one clear pixel, where the slivers are */
        Point at = texels[triangles->corners[0]];
        *corner = (Point){floorf(at.x), floorf(at.y)};
        return image_create(arena, 1, 1);
    }
    Image cut = image_create(arena, rect_width(bounds), rect_height(bounds));
    for (int i = 0; i < count; i++) {
        triangle_corners(triangles[i], texels, corners);
        Rect rows = triangle_bounds(corners, bounds);
        for (int y = rows.top; y < rows.bottom; y++) {
            PixelRun run = triangle_row(corners, y, bounds);
            for (int x = run.first; x < run.end; x++)
                cut.pixels[(size_t)(y - bounds.top) * cut.width + x - bounds.left] =
                    row_of(image, y)[x];
        }
    }
    bool is_whole = count_showing(&cut) == count_showing(image);
    *corner = is_whole ? (Point){0, 0} : (Point){(float)bounds.left, (float)bounds.top};
    return is_whole ? *image : cut;
}

Points mesh_rim(Arena *arena, const Mesh *mesh, const ProjectImage *image, const Point *screen,
                int least_alpha) {
    const Point *texels = mesh_texels(arena, mesh, image);
    Points rim = {0};
    for (int i = 0; i < mesh->triangle_count; i++) {
        Point from[3], to[3];
        triangle_corners(mesh->triangles[i], texels, from);
        triangle_corners(mesh->triangles[i], screen, to);
        if (!has_area(from)) continue;
        Affine map = triangle_map(from, to);
        Rect rows = triangle_bounds(from, whole_of(&image->image));
        for (int y = rows.top; y < rows.bottom; y++) {
            PixelRun run = showing_run(&image->image, from, y, least_alpha);
            for (int k = 0; k < 4 && run.first < run.end; k++)
                *PUSH(arena, &rim) = affine_apply(
                    map, (Point){(float)(k & 1 ? run.end : run.first), (float)(y + (k >> 1))});
        }
    }
    return rim;
}
