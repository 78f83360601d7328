/* The planner: from a Problem and a Policy to a Plan. */
#ifndef PLAN_PLANNER_H
#define PLAN_PLANNER_H

#include "plan/solver.h"

/* Returns the best plan that keeps the budget or, failing that, one with a violation. All of its
 * memory is in `arena`. */
Plan planner_run(Arena *arena, const Problem *problem, const Policy *policy, PlanSizer *sizer);

#endif
