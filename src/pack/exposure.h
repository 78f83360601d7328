/* How much each texel of a plan is seen. Colours and bits are spent in proportion. */
#ifndef PACK_EXPOSURE_H
#define PACK_EXPOSURE_H

#include "plan/plan.h"

/* For each texel, the pixels of the screen that it fills over all the ticks, times their
 * `--weight`. None is 0. A look's texels start at its `first_texel`, which this sets. */
const float *exposure_measure(Arena *arena, Plan *plan);

#endif
