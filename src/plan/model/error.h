/* The error model: what it costs to show a pose with a picture, without drawing anything.
 *
 * A limb that is slightly out of place is wrong by its gradient times its displacement, which is a
 * quadratic form in the difference between the two poses. A matrix adds the rounding of each OBJ's
 * centre to a pixel, and of each pixel to a texel. */
#ifndef PLAN_MODEL_ERROR_H
#define PLAN_MODEL_ERROR_H

#include "plan/plan.h"

/* The error, per unit of weight, of something that cannot be shown. */
#define IMPOSSIBLE 1e6F

/* The cost, per unit of weight, of showing a limb at `shown` that should be at `limb->place`. */
float error_of_place(const ImageModel *art, const PartLimb *limb, Affine shown);

/* The picture as it is, or flipped, at the best whole pixel. The sum stops once it passes `limit`.
 */
Assignment error_direct(const Plan *plan, const PartPose *pose, Picture *picture, float limit);

/* The map from the picture to the screen that the pose asks for. */
Affine error_forward(const PartPose *pose, const Picture *picture);

/* The picture through a matrix of unlimited precision. */
float error_turned(const Plan *plan, const PartPose *pose, const Picture *picture, float limit);

/* The picture through `matrix`, at the best position. */
Assignment error_through(const Plan *plan, const PartPose *pose, Picture *picture, Matrix matrix);

static inline bool assignment_is_possible(const PartPose *pose, Assignment assignment) {
    return assignment.picture && assignment.error < IMPOSSIBLE * pose->weight;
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

/* The pixel at the centre of a turned piece's box, exactly as the player finds it. */
static inline void piece_centre(const Piece *piece, const Assignment *assignment, int *x, int *y) {
    const int16_t *forward = assignment->matrix.forward;
    int u = piece->x + piece->cell.width / 2, v = piece->y + piece->cell.height / 2;
    const int unit = (1 << FORWARD_SHIFT) / SUBPIXELS;
    *x = (assignment->x * unit + forward[0] * u + forward[1] * v) >> FORWARD_SHIFT;
    *y = (assignment->y * unit + forward[2] * u + forward[3] * v) >> FORWARD_SHIFT;
}

#endif
