/* Setting what each frame's parts may take of the limits on a tick. */
#ifndef PLAN_CHOOSE_ALLOWANCES_H
#define PLAN_CHOOSE_ALLOWANCES_H

#include "plan/choose/select.h"

/* Gives every frame the budget. Puts a penalty on matrices in those whose area suggests that
 * scanline time will be short, and sets `solver->slot_copies`. The typical pictures must be drawn.
 */
void allowances_foresee(Solver *solver);

/* Lowers the allowance of each frame that turned out to be over a limit, and raises that of one
 * which gave something up and then had room to spare. A frame that had no good way to keep its
 * limits starts again from the budget, but strictly. */
void allowances_calibrate(Solver *solver, const Choices *choices, const Plan *plan);

#endif
