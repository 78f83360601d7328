/* `--blend dither`: translucency as an ordered pattern of solid and clear texels. */
#ifndef PLAN_PICTURE_DITHER_H
#define PLAN_PICTURE_DITHER_H

#include "plan/plan.h"

enum { DITHER_LEVELS = 16 };
#define FAINTEST_DITHER (0.5F / DITHER_LEVELS) /* nothing shows of a lower alpha */

/* As `ideal_draw_pose`, but faded limbs and soft areas are dithered, while the rims of solid shapes
 * stay smooth. Each limb is dithered by itself, so it looks the same whichever limbs share its
 * picture. Sets the look's `dithered`, and returns its grain: the squared error that the dither
 * leaves, in screen pixels that are wholly wrong. */
float dither_draw_pose(Arena *arena, const Problem *problem, const Picture *picture, Look *look,
                       Canvas *canvas, Pose pose);

#endif
