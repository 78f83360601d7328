/* The planner: the passes in order, for one set of concessions. */
#ifndef PLAN_PLANNER_H
#define PLAN_PLANNER_H

#include "plan/plan.h"

/* `plan` comes with its inputs set: everything down to `concessions`, and `fixed_bytes`. Returns
 * the limit that these concessions cannot keep, if any. */
Violation planner_run(Plan *plan);

#endif
