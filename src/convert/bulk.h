/* Refusing at once what is far too large, which is usually a forgotten `--scale`. Trying every
 * fallback on it would take minutes. */
#ifndef CONVERT_BULK_H
#define CONVERT_BULK_H

#include "plan/plan.h"

/* Sets `base->bulk` from the pose that spreads furthest. */
void bulk_measure(Plan *base);

/* Fails if that pose spreads over more than the planner draws. */
bool bulk_is_drawable(const Plan *base, Report *report);

/* An overrun if that pose alone could not be in VRAM with pictures of that `shrink`. */
Overrun bulk_overrun(const Plan *base, Budget budget, float shrink);

#endif
