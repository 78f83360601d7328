/* One round of planning: making a Selection real, within the bytes that there are. */
#ifndef PLAN_ROUND_H
#define PLAN_ROUND_H

#include "plan/choose/select.h"

/* Draws the pictures and assigns the parts. The plan is in the selection's arena. The frames choose
 * again, among the real pictures. The solver learns
 * what the commands really take. */
Plan round_realise(Solver *solver, Selection *selection);

#endif
