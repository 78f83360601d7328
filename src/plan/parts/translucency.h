/* Rounding alpha to what the hardware has: hidden, half or solid.
 *
 * Sprites blend only with the background. A half sprite over another one cuts a hole in it, so
 * what lies behind a limb decides which of the three is nearest. */
#ifndef PLAN_PARTS_TRANSLUCENCY_H
#define PLAN_PARTS_TRANSLUCENCY_H

#include "plan/plan.h"

#define NEARLY_OPAQUE 0.98F

/* The alpha that is left out of a part's picture, for its Opacity to stand for: that of its most
 * opaque limb, or 1 where a dither shows it all. */
float part_alpha(const Plan *plan, const HeldFrame *frame, const Part *part);

/* Sets the part's opacity, and adds what that costs to its fixed error. */
void translucency_round(const Plan *plan, const HeldFrame *frame, Part *part);

/* Sets each class's `soft`. */
void translucency_find_soft_classes(const Plan *plan, Grouping *grouping);

/* Gives each soft class a hardened twin, and each of its parts one. */
void translucency_add_hardened(const Plan *plan, Grouping *grouping);

/* Lists where translucency was rounded or merged. */
void translucency_list(Arena *arena, const Plan *plan, Packed *packed);

#endif
