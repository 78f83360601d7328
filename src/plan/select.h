/* Selecting which runs are baked whole, and which pictures each kind gets. */
#ifndef PLAN_SELECT_H
#define PLAN_SELECT_H

#include "plan/menu.h"

/* Sets the sightings' `baked` and `share`, the kinds' pictures and `plan->picture_bytes`. It spends
 * a little too much, because dropping the least useful afterwards does better than stopping. */
void select_pictures(Plan *plan, const Menu *menus);

/* What the pictures may cost once `command_bytes` of the file are spoken for. */
int select_room(const Plan *plan, int64_t command_bytes);

/* What showing a run's parts costs on each tick, beyond their own errors and over baking it. */
float select_parting_error(const Plan *plan, const HeldFrame *shot, const Run *run);

#endif
