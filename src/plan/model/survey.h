/* Drawing the frames, to learn how much of each limb can be seen. */
#ifndef PLAN_MODEL_SURVEY_H
#define PLAN_MODEL_SURVEY_H

#include "plan/plan.h"

/* Fills each frame's energies. With `concessions.simple`, every limb is taken to be in full view.
 * Otherwise, limbs that are never seen leave the frames' poses. */
void survey_frames(Plan *plan);

/* The pixels that a pose can touch, with any skins. */
Rect pose_bounds(const Plan *plan, Pose pose);

#endif
