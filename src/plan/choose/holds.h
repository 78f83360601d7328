/* Choosing where one frame stands in for its neighbours, which saves their commands. */
#ifndef PLAN_CHOOSE_HOLDS_H
#define PLAN_CHOOSE_HOLDS_H

#include "plan/choose/frame_choice.h"

/* Frames of the problem that all show the same one. */
typedef struct {
    int first, count, shown;
    int ticks;
    float judder; /* the error of showing that frame in place of the others */
} Hold;

typedef LIST(Hold) Holds;

/* The error, on one tick, of showing one pose where another is wanted. */
float holds_pose_error(const Plan *plan, const HeldFrame *shown, const HeldFrame *wanted);

/* Measures what every possible hold would cost. */
Judder *holds_measure(Arena *arena, const Plan *plan);

/* The cheapest holds that cover every frame, in order of time. With no `solver->judder`, or no cost
 * on commands, each frame has its own. `choices` has one for each frame. */
Holds holds_choose(Arena *arena, const Solver *solver, const FrameChoice *const *choices,
                   Lambdas lambdas);

#endif
