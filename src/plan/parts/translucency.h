/* Rounding alpha to what the hardware has: hidden, half or solid.
 *
 * Sprites blend only with the background. A half sprite over another one cuts a hole in it, so
 * what lies behind a limb decides which of the three is nearest. */
#ifndef PLAN_PARTS_TRANSLUCENCY_H
#define PLAN_PARTS_TRANSLUCENCY_H

#include "plan/plan.h"

#define NEARLY_OPAQUE 0.98F

/* The alpha of a part's most opaque limb. */
float part_alpha(const Frame *frame, const Part *part);

/* Sets the part's opacity and rounding error. */
void translucency_round(const Plan *plan, const Frame *frame, Part *part);

/* Sets each class's `soft`. */
void translucency_find_soft_classes(Plan *plan);

/* Lists where translucency was rounded or merged. */
void translucency_list(Arena *arena, const Plan *plan, Packed *packed);

#endif
