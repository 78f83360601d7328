/* Drawing the frames, to learn how much of each limb can be seen. */
#ifndef PLAN_MODEL_SURVEY_H
#define PLAN_MODEL_SURVEY_H

#include "plan/problem.h"

/* Fills each frame's energies. If the effort has no survey, every limb is taken to be in full view.
 * Otherwise, limbs that are never seen leave the frames' poses. */
void survey_frames(Arena *arena, Problem *problem, const Policy *policy);

#endif
