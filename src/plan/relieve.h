/* Bringing one shot within the limits that hold on every tick. */
#ifndef PLAN_RELIEVE_H
#define PLAN_RELIEVE_H

#include "plan/plan.h"

/* Swaps parts for cheaper showings among the pictures that there are. Returns what is still over,
 * and sets `shot->line`. */
Overrun relieve_shot(const Plan *plan, HeldFrame *shot);

#endif
