/* Proposing the pictures that are made to be shown through matrices. */
#ifndef PLAN_TURNABLES_H
#define PLAN_TURNABLES_H

#include "plan/menu.h"

/* Offers the kind upright, at several sizes. `copies` is how many times over the budget holds one
 * picture of each kind. With `tactics.simple` there is one offer: the largest size that is shown.
 */
void turnables_offer(const Plan *plan, Menu *menu, float copies);

#endif
