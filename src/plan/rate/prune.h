/* Dropping the least useful pictures until their true costs fit. */
#ifndef PLAN_RATE_PRUNE_H
#define PLAN_RATE_PRUNE_H

#include "plan/rate/realise.h"

/* Sets `plan->pictures` to those of `drawn` that best serve `demands` within `bytes`, or to the
 * fewest that can. Returns their cost. */
int64_t prune_pictures(Plan *plan, const Solver *solver, const Pictures *drawn,
                       float *const *demands, int bytes);

#endif
