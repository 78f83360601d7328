/* Rounding matrices to the hardware's, and sharing them within a frame. */
#ifndef PLAN_ASSIGN_MATRICES_H
#define PLAN_ASSIGN_MATRICES_H

#include "plan/plan.h"

/* Shows a pose through the matrix that it asks for, rounded as coarsely as the picture's size
 * allows, so that near-equal matrices become equal. */
Assignment matrices_turn(const Plan *plan, const PartPose *pose, Picture *picture);

/* How many different matrices the frame uses. */
int matrices_count(const Frame *frame);

/* Merges the frame's matrices, or does without some, until they fit the budget. Returns how many
 * there are then: too many if those that remain are too far apart to merge. */
int matrices_share(const Plan *plan, Frame *frame);

#endif
