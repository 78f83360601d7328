/* Giving every part of every shot its picture, matrix and position. */
#ifndef PLAN_ASSIGN_H
#define PLAN_ASSIGN_H

#include "plan/plan.h"

/* Fills each shot's `shown`, its showings and its `over`, and counts each picture's uses. Unless it
 * starts `afresh`, a sighting keeps its last showing if that picture is still there. Returns the
 * worst overrun. */
Overrun assign_showings(Plan *plan, bool afresh);

/* Counts the uses again, after showings have been changed. */
void assign_count_uses(Plan *plan);

#endif
