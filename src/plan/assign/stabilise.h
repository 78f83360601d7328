/* Keeping parts that move together from sliding a pixel apart. */
#ifndef PLAN_ASSIGN_STABILISE_H
#define PLAN_ASSIGN_STABILISE_H

#include "plan/plan.h"

/* Where several parts have only slid since the frame before, all by the same amount, they keep
 * their pictures and take the same whole-pixel step. */
void stabilise_frame(const Plan *plan, Frame *frame);

#endif
