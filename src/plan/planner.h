/* The planner: from a Problem and a Policy to a Plan. */
#ifndef PLAN_PLANNER_H
#define PLAN_PLANNER_H

#include "plan/plan.h"

/* A plan with nothing decided. */
Plan plan_create(Arena *arena, const Problem *problem, const Policy *policy);

/* Returns a limit that could not be kept, if any. `fixed_bytes` is the size of a file that shows
 * nothing. */
Violation planner_run(Plan *plan, int fixed_bytes);

#endif
