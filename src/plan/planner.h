/* The planner: from a Problem and a Policy to a Plan. */
#ifndef PLAN_PLANNER_H
#define PLAN_PLANNER_H

#include "plan/solver.h"

/* Both searches give the best plan that keeps the budget or, failing that, one with a violation.
 * All of its memory is in `arena`. */

typedef struct {
    Plan plan;        /* all zero if the search stopped early, to be widened */
    Limit pressing;   /* the limit that a wide search should do better under, if any */
    Ticks overloaded; /* a few of those that it saw no way to fit */
} NarrowPlan;

/* The quick search, with few ways to divide a frame. Most budgets need no other. */
NarrowPlan planner_narrow(Arena *arena, const PlanTask *task);

/* The search with every way. It returns `narrow` if that is better, and frees it otherwise. */
Plan planner_widen(Arena *arena, const PlanTask *task, Plan narrow);

/* False for a plan that keeps its budget only by showing the wrong poses. */
bool planner_is_recognisable(const Plan *plan);

#endif
