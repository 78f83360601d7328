/* Triangles on a grid of pixels. */
#ifndef SCENE_TRIANGLE_H
#define SCENE_TRIANGLE_H

#include "base/maths.h"

/* Columns from `first` up to but not including `end`. */
typedef struct {
    int first, end;
} PixelRun;

/* Twice the area; positive if the corners run clockwise on the screen. */
static inline float triangle_turn(const Point corners[3]) {
    return (corners[1].x - corners[0].x) * (corners[2].y - corners[0].y) -
           (corners[1].y - corners[0].y) * (corners[2].x - corners[0].x);
}

/* The first pixel whose centre is at or after `edge`, kept within `low` and `high`. */
static inline int first_centre_from(float edge, int low, int high) {
    return ceil_int(min_float(max_float(edge - 0.5F, (float)low), (float)high));
}

/* The part of `within` that holds every pixel whose centre is in the triangle. */
static inline Rect triangle_bounds(const Point corners[3], Rect within) {
    Point low = corners[0], high = corners[0];
    for (int i = 1; i < 3; i++) {
        low = (Point){min_float(low.x, corners[i].x), min_float(low.y, corners[i].y)};
        high = (Point){max_float(high.x, corners[i].x), max_float(high.y, corners[i].y)};
    }
    return (Rect){first_centre_from(low.x, within.left, within.right),
                  first_centre_from(low.y, within.top, within.bottom),
                  first_centre_from(high.x, within.left, within.right),
                  first_centre_from(high.y, within.top, within.bottom)};
}

/* The pixels of row `y` of `within` whose centres are in the triangle. Two triangles that share an
 * edge work it out alike, so each pixel along it goes to exactly one of them. */
static inline PixelRun triangle_row(const Point corners[3], int y, Rect within) {
    float centre = (float)y + 0.5F, left = INFINITY, right = -INFINITY;
    for (int i = 0; i < 3; i++) {
        Point p = corners[i], q = corners[(i + 1) % 3];
        Point top = p.y < q.y ? p : q, bottom = p.y < q.y ? q : p;
        if (centre < top.y || centre >= bottom.y) continue;
        float x = top.x + (centre - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
        left = min_float(left, x);
        right = max_float(right, x);
    }
    return (PixelRun){first_centre_from(left, within.left, within.right),
                      first_centre_from(right, within.left, within.right)};
}

/* The map that takes each corner of `from`, which must have an area, to that of `to`. */
static inline Affine triangle_map(const Point from[3], const Point to[3]) {
    Affine source = {from[1].x - from[0].x,
                     from[2].x - from[0].x,
                     from[1].y - from[0].y,
                     from[2].y - from[0].y,
                     from[0].x,
                     from[0].y};
    Affine target = {to[1].x - to[0].x, to[2].x - to[0].x, to[1].y - to[0].y,
                     to[2].y - to[0].y, to[0].x,           to[0].y};
    return affine_compose(target, affine_inverse(source));
}

#endif
