/* Bringing one shot within the limits that hold on every tick. */
#ifndef PLAN_RELIEVE_H
#define PLAN_RELIEVE_H

#include "plan/menu.h"

/* Puts a toll on matrices in the shots whose area suggests that scanline time will be short. */
void relieve_foresee(const Plan *plan, const Menu *menus);

/* Swaps parts for cheaper showings among the pictures that there are. Returns what is still over.
 */
Overrun relieve_shot(const Plan *plan, Shot *shot, int *line);

/* Flags sightings of a shot that is over, so that the next selection buys what it needs: pictures
 * that take no matrix, or else the whole run. Returns false if there is nothing left to flag. */
bool relieve_ask(const Plan *plan, Shot *shot, Overrun over, int line);

#endif
