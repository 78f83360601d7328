/* Measuring each Art once, for the error model. */
#ifndef PLAN_MODEL_IMAGE_MODEL_H
#define PLAN_MODEL_IMAGE_MODEL_H

#include "plan/plan.h"

/* Fills `plan->models`. */
void image_models_measure(Plan *plan);

/* The most that `place` lengthens either axis of what it places. */
float affine_stretch(Affine place);

#endif
