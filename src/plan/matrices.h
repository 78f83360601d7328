/* Rounding matrices to the hardware's, and sharing them within a shot. */
#ifndef PLAN_MATRICES_H
#define PLAN_MATRICES_H

#include "plan/plan.h"

/* Shows a sighting through the matrix that it asks for, rounded as coarsely as the picture's size
 * allows, so that near-equal matrices become equal. */
Showing matrices_turn(const Plan *plan, const Sighting *sighting, Picture *picture);

/* How many different matrices the shot uses. */
int matrices_count(const HeldFrame *shot);

/* Merges the shot's matrices, or does without some, until they fit the budget. Returns how many
 * there are then: too many if those that remain are too far apart to merge. */
int matrices_share(const Plan *plan, HeldFrame *shot);

#endif
