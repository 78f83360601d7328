/* Making the selected pictures real: centring each on the poses that it serves, drawing it, and
 * dropping the least useful until their true costs fit. */
#ifndef PLAN_RATE_PRUNE_H
#define PLAN_RATE_PRUNE_H

#include "plan/rate/candidates.h"

/* Returns a candidate set for each class that holds just its pictures. */
CandidateSet *prune_prepare(Arena *arena, Plan *plan);

/* Drops pictures until they cost no more than `bytes`, or no more can go. Returns their cost. */
int64_t prune_pictures(Plan *plan, CandidateSet *chosen, int bytes);

#endif
