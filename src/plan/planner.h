/* The planner: the passes in order, for one set of tactics. */
#ifndef PLAN_PLANNER_H
#define PLAN_PLANNER_H

#include "plan/plan.h"

/* `plan` comes with its inputs set: everything down to `tactics`, and `fixed_bytes`. Returns the
 * limit that these tactics cannot keep, if any. */
Overrun planner_run(Plan *plan);

#endif
