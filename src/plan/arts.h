/* Measuring each Art once, for the error model. */
#ifndef PLAN_ARTS_H
#define PLAN_ARTS_H

#include "plan/plan.h"

/* Fills `plan->arts`. */
void arts_measure(Plan *plan);

/* The most that `place` lengthens either axis of what it places. */
float affine_stretch(Affine place);

#endif
