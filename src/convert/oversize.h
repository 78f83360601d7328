/* Refusing at once what is far too large, which is usually a forgotten `--scale`. Trying every
 * fallback on it would take minutes. */
#ifndef CONVERT_OVERSIZE_H
#define CONVERT_OVERSIZE_H

#include "plan/plan.h"

/* Sets `base->bulk` from the pose that spreads furthest. */
void oversize_measure(Plan *base);

/* Fails if that pose spreads over more than the planner draws. */
bool oversize_check(const Plan *base, Report *report);

/* An violation if that pose alone could not be in VRAM with pictures of that `shrink`. */
Violation oversize_violation(const Plan *base, Budget budget, float shrink);

#endif
