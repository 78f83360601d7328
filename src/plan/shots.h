/* Cutting the animations into shots. */
#ifndef PLAN_SHOTS_H
#define PLAN_SHOTS_H

#include "plan/plan.h"

/* Fills `plan->shots` and `plan->first_shots`, holding poses as `--fps` and the tactics ask. */
void shots_cut(Plan *plan);

/* Whether `place` sends whole pixels to whole pixels, apart from its position. */
bool affine_is_aligned(Affine place);

#endif
