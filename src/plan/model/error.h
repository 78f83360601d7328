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

/* The same, but growing more slowly for a limb that is far out, as the pixels' error does. */
float error_of_move(const ImageModel *art, const PartLimb *limb, Affine shown);

/* The picture as it is, or flipped, at the best whole pixel. An error above `limit` is only an
 * estimate. */
Assignment error_direct(const Plan *plan, const PartPose *pose, Picture *picture, float limit);

/* Adds to the work the errors of so many pairs of a class's poses and pictures. */
static inline void error_tally(const Plan *plan, const PartClass *cls, int64_t pairs) {
    work_add(plan->problem->work, WORK_MATCHING, pairs);
    work_add(plan->problem->work, WORK_LIMB_ERROR, pairs * cls->count);
}

/* The map from the picture to the screen that the pose asks for. */
Affine error_forward(const PartPose *pose, const Picture *picture);

/* The penalty on the scanline time that a matrix adds. */
float error_of_time(const PartPose *pose, const Picture *picture, Affine forward);

/* The picture through a matrix of unlimited precision, with that penalty. */
float error_turned(const Plan *plan, const PartPose *pose, const Picture *picture, float limit);

/* The picture through `matrix`, at the best position. */
Assignment error_through(const Plan *plan, const PartPose *pose, Picture *picture, Matrix matrix);

/* `assignment` just as it is, with its error for another pose. */
Assignment error_unmoved(const Plan *plan, const PartPose *pose, Assignment assignment);

/* The map from the picture to the screen, allowing for where its OBJs land. */
Affine assignment_place(const Assignment *assignment);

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
