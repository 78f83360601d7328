/* Bringing one frame within the limits that hold on every tick. */
#ifndef PLAN_ASSIGN_ENFORCE_H
#define PLAN_ASSIGN_ENFORCE_H

#include "plan/plan.h"

/* Swaps parts for cheaper assignments among the pictures that there are, the least harmful first.
 * Sets the frame's `relieved`, `harm` and `violation`. */
void enforce_limits(Arena *arena, const Plan *plan, Frame *frame);

#endif
