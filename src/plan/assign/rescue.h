/* Raising the worst ticks.
 *
 * Pictures are allocated for the least error in all, which can leave a limb plainly wrong on a few
 * ticks. So the last bytes go to pictures of those limbs' own poses, the worst ticks first. */
#ifndef PLAN_ASSIGN_RESCUE_H
#define PLAN_ASSIGN_RESCUE_H

#include "plan/choose/select.h"

/* The share of the pictures' bytes to keep for it. Limbs go astray mostly where a tick is short of
 * something, so there is none if the frames' choices have room to spare. */
double rescue_share(const Plan *plan, const Choices *choices);

/* Spends up to `bytes`. A frame that keeps its limits still does afterwards. The pictures'
 * uses are left for the caller to count again. */
void rescue_frames(Plan *plan, int64_t bytes);

#endif
