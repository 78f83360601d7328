/* Selecting which runs are baked whole, and which pictures each class gets. */
#ifndef PLAN_RATE_SELECT_H
#define PLAN_RATE_SELECT_H

#include "plan/rate/candidates.h"

/* Sets the poses' `baked` and `share`, the classes' pictures and `solver->picture_bytes`. It spends
 * a little too much, because dropping the least useful afterwards does better than stopping. */
void select_pictures(Solver *solver);

/* What the pictures may cost once `command_bytes` of the file are spoken for. */
int select_room(const Solver *solver, int64_t command_bytes);

/* What showing a run's parts costs on each tick, beyond their own errors and over baking it. */
float select_parting_error(const Plan *plan, const Frame *frame, const Run *run);

#endif
