/* Making the allocated pictures real: centring each on the poses that it serves, and drawing it. */
#ifndef PLAN_RATE_REALISE_H
#define PLAN_RATE_REALISE_H

#include "plan/rate/allocation.h"

/* Returns each class's pictures. They take their candidates' places, so that a later round knows
 * their true costs and need not draw them again. */
Pictures *realise_pictures(Arena *arena, const Solver *solver, const Allocation *allocation);

#endif
