/* Cutting the animations into frames. */
#ifndef PLAN_MODEL_FRAMES_H
#define PLAN_MODEL_FRAMES_H

#include "plan/plan.h"

/* Fills `plan->frames` and `plan->first_frames`, holding poses as `--fps` and the concessions ask.
 */
void frames_cut(Plan *plan);

/* Whether `place` sends whole pixels to whole pixels, apart from its position. */
bool affine_is_aligned(Affine place);

#endif
