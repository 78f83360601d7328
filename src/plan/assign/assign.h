/* Giving every part of every frame its picture, matrix and position. */
#ifndef PLAN_ASSIGN_ASSIGN_H
#define PLAN_ASSIGN_ASSIGN_H

#include "plan/solver.h"

/* Fills each frame's `shown`, its assignments and its `violation`, and counts each picture's uses.
 * Unless it starts `afresh`, a pose keeps its last assignment if that picture is still there.
 * Returns the worst violation. */
Violation assign_parts(Solver *solver, bool afresh);

/* Counts the uses again, after assignments have been changed. */
void assign_count_uses(Plan *plan);

#endif
