/* Choosing one frame's parts, and a mode for each, at the least cost that keeps its allowance.
 *
 * A cost is an error plus lambda times bytes. The cheapest division of the limbs is a shortest
 * path. While that is over the allowance, the change that relieves it most for its cost is made: a
 * part takes another mode, or several merge. Then any change that is cheaper and still fits is
 * made. */
#ifndef PLAN_CHOOSE_FRAME_CHOICE_H
#define PLAN_CHOOSE_FRAME_CHOICE_H

#include "plan/choose/load.h"

typedef struct {
    const Part *part;
    int mode;          /* in its class's CandidateSet */
    Estimate estimate; /* with no picture if there is no estimate, or the part cannot be seen */
} Pick;

/* Its figures are estimates, for all the frame's ticks. */
typedef struct {
    Pick *picks; /* back to front; they have every limb once */
    int count;
    float error, picture_bytes, command_bytes;
    float fixed_error; /* the share of `error` that no picture changes */
    Load load;
    Limit binding;   /* the limit that the cheapest parts broke most, if any */
    float sacrifice; /* what keeping the limits added to the cost */
} FrameChoice;

typedef struct FrameChooser FrameChooser;

/* For one thread. The choices are made in `arena`. */
FrameChooser *frame_chooser_create(Arena *arena, const Solver *solver,
                                   const ClassEstimates *estimates, Lambdas lambdas);

/* `before` is the choice for the frame before, or NULL. Changing from it has a cost, as it shows.
 * `hint` is an earlier choice for this frame, or NULL.
 * The error is infinite if some limb has no picture, which can be so in a frame that is not shown.
 */
FrameChoice frame_choose(FrameChooser *chooser, int frame, const FrameChoice *before,
                         const FrameChoice *hint);

/* The finest parts with no mode, and no estimates. */
FrameChoice frame_choose_finest(Arena *arena, const Solver *solver, int frame);

#endif
