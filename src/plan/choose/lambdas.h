/* Finding the lambdas at which the frames' choices just fill the budget. */
#ifndef PLAN_CHOOSE_LAMBDAS_H
#define PLAN_CHOOSE_LAMBDAS_H

#include "plan/choose/holds.h"

/* The first are searched for on a sample of the frames, and later ones move towards the lambda at
 * which the pictures really fitted. Leaves `estimates` at the result. */
Lambdas lambdas_next(Arena *arena, const Solver *solver, ClassEstimates *estimates);

#endif
