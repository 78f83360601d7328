/* Drawing the shots, to learn how much of each limb can be seen. */
#ifndef PLAN_SURVEY_H
#define PLAN_SURVEY_H

#include "plan/plan.h"

/* Fills each shot's energies. With `tactics.simple`, every limb is taken to be in full view.
 * Otherwise, limbs that are never seen leave the shots' poses. */
void survey_shots(Plan *plan);

/* The pixels that a pose can touch, with any skins. */
Rect pose_bounds(const Plan *plan, Pose pose);

#endif
