/* Fitting each texel, by least squares, to the pixels of the ideal frames that it is shown on.
 *
 * That centres a picture on all of its uses, and smooths the edges between parts, which on/off
 * alpha cannot. It also blurs, so it goes only as far as keeps the frames as crisp as the ideal. A
 * texel takes the ideal's own colour, never a mix with a background, so there is no halo. */
#ifndef PLAN_PICTURE_FIT_H
#define PLAN_PICTURE_FIT_H

#include "plan/plan.h"

void fit_texels(Plan *plan);

#endif
