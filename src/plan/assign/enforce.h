/* Bringing one frame within the limits that hold on every tick. */
#ifndef PLAN_ASSIGN_ENFORCE_H
#define PLAN_ASSIGN_ENFORCE_H

#include "plan/solver.h"

/* Swaps parts for cheaper assignments among the pictures that there are. Returns what is still
 * over, and sets `frame->line`. */
Violation enforce_limits(const Solver *solver, Frame *frame);

#endif
