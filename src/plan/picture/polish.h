/* Checking the error model's close calls against the pixels themselves. */
#ifndef PLAN_PICTURE_POLISH_H
#define PLAN_PICTURE_POLISH_H

#include "plan/plan.h"

/* Paints each moving part with the few assignments that the model rates nearly as well as its own,
 * and keeps the one that is nearest to the ideal within the budgets. `texels` is as for
 * `paint_frame`, and has the pictures that are in use. */
void polish_assignments(Plan *plan, const Pixel *texels);

#endif
