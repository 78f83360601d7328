/* The outline of each OBJ's texels, which decides whether its box must be double size. */
#ifndef PLAN_OUTLINE_H
#define PLAN_OUTLINE_H

#include "plan/plan.h"

/* Whether a texel of this Opacity belongs to the cut's layer. */
static inline bool cut_shows(const Cut *cut, uint8_t opacity) {
    return opacity & (cut->half ? OPACITY_HALF : OPACITY_SOLID);
}

/* A quick bound on how far a matrix takes a cut's texels from the centre of its box. */
static inline Point cut_reach(const Cut *cut, Affine m) {
    return (Point){min_float(fabsf(m.a) * cut->extent.x + fabsf(m.b) * cut->extent.y,
                             sqrtf(m.a * m.a + m.b * m.b) * cut->radius),
                   min_float(fabsf(m.c) * cut->extent.x + fabsf(m.d) * cut->extent.y,
                             sqrtf(m.c * m.c + m.d * m.d) * cut->radius)};
}

/* Sets the hull of each cut. */
void outline_cuts(Arena *arena, Rendering *look);

/* The `doubled` bits for a picture under a matrix: set where any look would lose a corner, or touch
 * the first column of its box, which a mirror image has no room for. */
uint8_t outline_doubled(const Picture *picture, Matrix matrix);

static inline bool cut_is_doubled(const Showing *showing, int index) {
    return showing->turned && showing->doubled >> min_int(index, 7) & 1;
}

#endif
