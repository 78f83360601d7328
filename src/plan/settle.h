/* Making the selected pictures real: centring each on the poses that it serves, drawing it, and
 * dropping the least useful until their true costs fit. */
#ifndef PLAN_SETTLE_H
#define PLAN_SETTLE_H

#include "plan/menu.h"

/* Returns a menu for each kind that holds just its pictures. */
Menu *settle_pictures(Arena *arena, Plan *plan);

/* Drops pictures until they cost no more than `bytes`, or no more can go. Returns their cost. */
int64_t settle_trim(Plan *plan, Menu *bought, int bytes);

#endif
