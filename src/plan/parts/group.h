/* Finding the parts that each frame could show, and sorting those into classes and poses. */
#ifndef PLAN_PARTS_GROUP_H
#define PLAN_PARTS_GROUP_H

#include "plan/plan.h"

/* A narrow grouping has rigid parts and whole runs. A wide one also has the tiers between them, and
 * a hardened twin of each soft class.
 *
 * A part that barely moves for a while becomes one pose, in its mean pose. Everything later is
 * decided for each pose, so such a part cannot shimmer. */
Grouping group_parts(const Plan *plan, bool is_wide);

#endif
