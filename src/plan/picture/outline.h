/* The outline of each OBJ's texels, which decides whether its box must be double size. */
#ifndef PLAN_PICTURE_OUTLINE_H
#define PLAN_PICTURE_OUTLINE_H

#include "plan/plan.h"

/* Whether a texel of this Opacity belongs to the piece's layer. */
static inline bool piece_shows(const Piece *piece, uint8_t opacity) {
    return opacity & (piece->half ? OPACITY_HALF : OPACITY_SOLID);
}

/* A quick bound on how far a matrix takes a piece's texels from the centre of its box. */
static inline Point piece_reach(const Piece *piece, Affine m) {
    return (Point){min_float(fabsf(m.a) * piece->extent.x + fabsf(m.b) * piece->extent.y,
                             sqrtf(m.a * m.a + m.b * m.b) * piece->radius),
                   min_float(fabsf(m.c) * piece->extent.x + fabsf(m.d) * piece->extent.y,
                             sqrtf(m.c * m.c + m.d * m.d) * piece->radius)};
}

/* The `doubled` bits of one look, going by that bound. It is quicker than `outline_doubled`, and
 * never leaves out a bit that the look needs. */
uint8_t outline_likely_doubled(const Look *look, Affine forward);

/* 2 for a piece whose box is double size, and otherwise 1. The eighth bit is for all the rest. */
static inline int box_scale(uint8_t doubled, int index) {
    return 1 + (doubled >> min_int(index, 7) & 1);
}

/* The most that `m` lengthens any direction. */
static inline float greatest_stretch(Affine m) {
    float turn = sqrtf((m.a + m.d) * (m.a + m.d) + (m.c - m.b) * (m.c - m.b));
    return (turn + sqrtf((m.a - m.d) * (m.a - m.d) + (m.c + m.b) * (m.c + m.b))) / 2;
}

/* Whether a box `scale` times the piece's size holds its texels, however it is turned after `m`. */
static inline bool piece_can_spin(const Piece *piece, Affine m, int scale) {
    const float rounding = 1.01F; /* of a matrix that the player has turned */
    return 2 * greatest_stretch(m) * piece->radius * rounding <
           (float)(scale * min_int(piece->cell.width, piece->cell.height));
}

/* The centre of its OBJ, in the picture. */
static inline Point piece_middle(const Piece *piece) {
    return (Point){piece->x + piece->cell.width / 2.0F, piece->y + piece->cell.height / 2.0F};
}

/* Sets the hull of each piece. */
void outline_pieces(Arena *arena, Look *look);

/* The `doubled` bits for a picture under a matrix: set where any look would lose a corner, or touch
 * the first column of its box, which a mirror image has no room for. */
uint8_t outline_doubled(const Picture *picture, Matrix matrix);

static inline bool piece_is_doubled(const Assignment *assignment, int index) {
    return assignment->turned && box_scale(assignment->doubled, index) == 2;
}

#endif
