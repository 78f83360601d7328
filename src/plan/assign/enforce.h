/* Bringing one frame within the limits that hold on every tick. */
#ifndef PLAN_ASSIGN_ENFORCE_H
#define PLAN_ASSIGN_ENFORCE_H

#include "plan/plan.h"

/* Swaps parts for cheaper assignments among the pictures that there are. Returns what is still
 * over, and sets `frame->line`. */
Violation enforce_limits(const Plan *plan, HeldFrame *frame);

#endif
