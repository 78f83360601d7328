/* Measuring each Art once, for the error model. */
#ifndef PLAN_MODEL_IMAGE_MODEL_H
#define PLAN_MODEL_IMAGE_MODEL_H

#include "plan/problem.h"

/* One for each Art. */
ImageModel *image_models_measure(Arena *arena, const Problem *problem, const Policy *policy);

/* The most that `place` lengthens either axis of what it places. */
float affine_stretch(Affine place);

#endif
