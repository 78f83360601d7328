/* Keeping parts that move together from sliding a pixel apart. */
#ifndef PLAN_STEADY_H
#define PLAN_STEADY_H

#include "plan/plan.h"

/* Where several parts have only slid since the shot before, all by the same amount, they keep their
 * pictures and take the same whole-pixel step. `before` holds each limb's placement in that shot,
 * or NULL. */
void steady_shot(const Plan *plan, HeldFrame *shot, Placement *const *before);

#endif
