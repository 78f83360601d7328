/* Dividing each shot into runs and parts, and sorting those into kinds and sightings. */
#ifndef PLAN_GROUP_H
#define PLAN_GROUP_H

#include "plan/plan.h"

/* Fills the shots' runs, and `plan->kinds`.
 *
 * A part that barely moves for a while becomes one sighting, in its mean pose. Everything later is
 * decided for each sighting, so such a part cannot shimmer. */
void group_shots(Plan *plan);

#endif
