/* Drawing a picture and cutting it into OBJs. */
#ifndef PLAN_PICTURE_PICTURE_H
#define PLAN_PICTURE_PICTURE_H

#include "plan/plan.h"

/* A picture of `pose`, not yet drawn, moved by whole pixels to lie around the origin. */
Picture *picture_propose(Arena *arena, const PartClass *cls, const PartLimb *limbs, float zoom);

/* Draws each look and covers it, allowing for the matrices in `reach` unless that is NULL. The
 * picture's pose may move by whole pixels. Returns false if nothing can cover it. */
bool picture_draw(Arena *arena, const Plan *plan, Picture *picture, const Reach *reach);

/* Covers a picture that was drawn for no matrices again, at the plan's present cost for an OBJ. */
void picture_cover_again(Arena *arena, const Plan *plan, Picture *picture);

#endif
