/* Tidying the rim of a fitted picture, where stray texels blink as it moves. */
#ifndef PLAN_PICTURE_RIM_H
#define PLAN_PICTURE_RIM_H

#include "plan/plan.h"

/* Undoes each change of the fit's that left a burr or a pinhole in the outline. */
void rim_remove_specks(Look *look);

/* For a picture that is stored `zoom` times too large. The screen samples its outermost pixel at
 * any depth, so a dark line that is thinner than that would break into dots. This evens out the
 * colours across that depth. */
void rim_filter(Arena *scratch, Look *look, float zoom);

#endif
