/* Repairing the few frames that are still over a limit, or that keep it only by looking wrong. It
 * uses the pictures that the plan has. */
#ifndef PLAN_ASSIGN_REPAIR_H
#define PLAN_ASSIGN_REPAIR_H

#include "plan/choose/select.h"

/* Such a frame chooses again with a lower allowance, which it keeps for later rounds. */
void repair_by_choosing(Plan *plan, const Solver *solver, const Choices *choices,
                        const Choices *foreseen);

/* The last resort: it shows a neighbour, where that has less error. One that `foreseen` had no way
 * to fit is refused, and not hidden. Returns the worst violation that is left. */
Violation repair_by_holding(Plan *plan, const Solver *solver, const Choices *choices,
                            const Choices *foreseen);

#endif
