/* Rounding alpha to what the hardware has: hidden, half or solid.
 *
 * Sprites blend only with the background. A half sprite over another one cuts a hole in it, so what
 * lies behind a limb decides which of the three is nearest. */
#ifndef PLAN_TRANSLUCENCY_H
#define PLAN_TRANSLUCENCY_H

#include "plan/plan.h"

#define NEARLY_OPAQUE 0.98F

/* The alpha of a part's most opaque limb. */
float placement_alpha(const HeldFrame *shot, const Placement *placement);

/* Sets the placement's opacity and rounding error. */
void translucency_round(const Plan *plan, const HeldFrame *shot, Placement *placement);

/* Sets each kind's `soft`. */
void translucency_find_soft_kinds(Plan *plan);

/* Lists where translucency was rounded or merged. */
void translucency_list(Arena *arena, const Plan *plan, Packed *packed);

#endif
