/* Small arithmetic, rectangles and affine maps. */
#ifndef BASE_MATHS_H
#define BASE_MATHS_H

#include <math.h>
#include <stdbool.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

/* Unlike fminf and fmaxf, these compile to one instruction. */
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

/* `value` must fit an int. Baseline x86-64 has no rounding instruction, so floorf is a call. */
static inline int floor_int(float value) {
    int whole = (int)value;
    return whole - (value < (float)whole);
}

static inline int ceil_int(float value) {
    return -floor_int(-value);
}

static inline int round_int(float value) {
    return floor_int(value + 0.5F);
}

static inline int round_up(int value, int step) {
    return (value + step - 1) / step * step;
}

/* Pixels from (left, top) up to but not including (right, bottom). */
typedef struct {
    int left, top, right, bottom;
} Rect;

static inline int rect_width(Rect rect) {
    return rect.right - rect.left;
}

static inline int rect_height(Rect rect) {
    return rect.bottom - rect.top;
}

static inline bool rect_is_empty(Rect rect) {
    return rect.right <= rect.left || rect.bottom <= rect.top;
}

static inline Rect rect_union(Rect a, Rect b) {
    if (rect_is_empty(a)) return b;
    if (rect_is_empty(b)) return a;
    return (Rect){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                  max_int(a.bottom, b.bottom)};
}

static inline Rect rect_intersection(Rect a, Rect b) {
    return (Rect){max_int(a.left, b.left), max_int(a.top, b.top), min_int(a.right, b.right),
                  min_int(a.bottom, b.bottom)};
}

static inline Rect rect_grown(Rect rect, int margin) {
    return (Rect){rect.left - margin, rect.top - margin, rect.right + margin, rect.bottom + margin};
}

static inline Rect rect_moved(Rect rect, int x, int y) {
    return (Rect){rect.left + x, rect.top + y, rect.right + x, rect.bottom + y};
}

typedef struct {
    float x, y;
} Point;

/* Adds the next point down one side of a convex hull. `side` is 1 for the left, -1 for the right.
 */
static inline void hull_extend(Point *chain, int *count, Point next, float side) {
    for (; *count >= 2; --*count) {
        Point a = chain[*count - 2], b = chain[*count - 1];
        if (side * ((b.x - a.x) * (next.y - a.y) - (b.y - a.y) * (next.x - a.x)) < 0) break;
    }
    chain[(*count)++] = next;
}

/* Sends (u, v) to (a u + b v + x, c u + d v + y). */
typedef struct {
    float a, b, c, d, x, y;
} Affine;

static inline Point affine_apply(Affine m, Point p) {
    return (Point){m.a * p.x + m.b * p.y + m.x, m.c * p.x + m.d * p.y + m.y};
}

/* `inner` first, then `outer`. */
static inline Affine affine_compose(Affine outer, Affine inner) {
    Point origin = affine_apply(outer, (Point){inner.x, inner.y});
    return (Affine){.a = outer.a * inner.a + outer.b * inner.c,
                    .b = outer.a * inner.b + outer.b * inner.d,
                    .c = outer.c * inner.a + outer.d * inner.c,
                    .d = outer.c * inner.b + outer.d * inner.d,
                    .x = origin.x,
                    .y = origin.y};
}

/* `from`, moved entry by entry a `share` of the way to `to`. */
static inline Affine affine_mix(Affine from, Affine to, float share) {
    return (Affine){from.a + (to.a - from.a) * share, from.b + (to.b - from.b) * share,
                    from.c + (to.c - from.c) * share, from.d + (to.d - from.d) * share,
                    from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline float affine_determinant(Affine m) {
    return m.a * m.d - m.b * m.c;
}

/* The determinant must not be zero. */
static inline Affine affine_inverse(Affine m) {
    float k = 1 / affine_determinant(m);
    Affine inverse = {m.d * k, -m.b * k, -m.c * k, m.a * k, 0, 0};
    Point origin = affine_apply(inverse, (Point){-m.x, -m.y});
    inverse.x = origin.x;
    inverse.y = origin.y;
    return inverse;
}

#endif
