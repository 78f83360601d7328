/* Limiting how many different pictures one animation shows, for an engine with small pages. */
#ifndef PLAN_ASSIGN_CAP_H
#define PLAN_ASSIGN_CAP_H

#include "plan/plan.h"

/* Withdraws the pictures that the animation misses least, until it has `most` or each is the last
 * of its class. No part may be turned. */
void cap_pictures(Arena *arena, Plan *plan, int animation, int most);

#endif
