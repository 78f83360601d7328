/* The error model: what it costs to show a sighting with a picture, without drawing anything.
 *
 * A limb that is slightly out of place is wrong by its gradient times its displacement, which is a
 * quadratic form in the difference between the two poses. A matrix adds the rounding of each OBJ's
 * centre to a pixel, and of each pixel to a texel. */
#ifndef PLAN_ERROR_H
#define PLAN_ERROR_H

#include "plan/plan.h"

/* The error, per unit of weight, of something that cannot be shown. */
#define IMPOSSIBLE 1e6F

/* The cost, per unit of weight, of showing a limb at `shown` that should be at `member->place`. */
float error_of_place(const ArtModel *art, const Member *member, Affine shown);

/* The picture as it is, or flipped, at the best whole pixel. The sum stops once it passes `limit`.
 */
Showing error_direct(const Plan *plan, const Sighting *sighting, Picture *picture, float limit);

/* The map from the picture to the screen that the sighting asks for. */
Affine error_forward(const Sighting *sighting, const Picture *picture);

/* The picture through a matrix of unlimited precision. */
float error_turned(const Plan *plan, const Sighting *sighting, const Picture *picture, float limit);

/* The picture through `matrix`, at the best position. */
Showing error_through(const Plan *plan, const Sighting *sighting, Picture *picture, Matrix matrix);

static inline bool showing_is_possible(const Sighting *sighting, Showing showing) {
    return showing.picture && showing.error < IMPOSSIBLE * sighting->weight;
}

static inline Affine matrix_forward(Matrix matrix) {
    const float unit = 1.0F / (1 << FORWARD_SHIFT);
    return (Affine){matrix.forward[0] * unit,
                    matrix.forward[1] * unit,
                    matrix.forward[2] * unit,
                    matrix.forward[3] * unit,
                    0,
                    0};
}

/* The pixel at the centre of a turned cut's box, exactly as the player finds it. */
static inline void cut_centre(const Cut *cut, const Showing *showing, int *x, int *y) {
    const int16_t *forward = showing->matrix.forward;
    int u = cut->x + cut->cell.width / 2, v = cut->y + cut->cell.height / 2;
    const int unit = (1 << FORWARD_SHIFT) / SUBPIXELS;
    *x = (showing->x * unit + forward[0] * u + forward[1] * v) >> FORWARD_SHIFT;
    *y = (showing->y * unit + forward[2] * u + forward[3] * v) >> FORWARD_SHIFT;
}

#endif
