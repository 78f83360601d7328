/* Dividing each frame into runs and parts, and sorting those into classes and poses. */
#ifndef PLAN_PARTS_GROUP_H
#define PLAN_PARTS_GROUP_H

#include "plan/plan.h"

/* Fills the frames' runs, and `plan->classes`.
 *
 * A part that barely moves for a while becomes one pose, in its mean pose. Everything later is
 * decided for each pose, so such a part cannot shimmer. */
void group_parts(Plan *plan);

#endif
