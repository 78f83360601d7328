/* The planner: from a Problem and a Policy to a Plan. */
#ifndef PLAN_PLANNER_H
#define PLAN_PLANNER_H

#include "plan/solver.h"

/* A plan with nothing decided. */
Plan plan_create(Arena *arena, const Problem *problem, const Policy *policy);

/* Returns a limit that could not be kept, if any. */
Violation planner_run(Plan *plan, PlanSizer *sizer);

#endif
