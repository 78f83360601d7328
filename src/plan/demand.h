/* What crowded shots ask of the next selection: a toll on scanline time, parts that take no matrix,
 * or a whole run baked. */
#ifndef PLAN_DEMAND_H
#define PLAN_DEMAND_H

#include "plan/menu.h"

/* Puts a toll on matrices in the shots whose area suggests that scanline time will be short, and
 * sets `plan->slot_copies`. */
void demand_foresee(Plan *plan, const Menu *menus);

/* Flags the sightings of each shot that is over a limit. Returns the overrun of a shot that has
 * nothing left to flag, if there is one. */
Overrun demand_more(const Plan *plan);

/* Sets `no_matrix` on enough parts to bring one shot within its limit, and lists their sightings.
 * Returns false if that cannot be enough. */
bool demand_stillness(const Plan *plan, const HeldFrame *shot, Sightings *stilled);

#endif
