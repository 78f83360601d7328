/* From a Plan to a Packed: palette indices, blocks stored once, and tables of what is used. */
#ifndef PACK_PACK_H
#define PACK_PACK_H

#include "plan/plan.h"

/* The result is in `arena` and does not point into the plan. Each picture and piece of
 * the plan learns where it went. */
Packed pack_plan(Arena *arena, Plan *plan);

/* A Packed with the scene's animations and nothing to show in them. */
Packed pack_empty(Arena *arena, const Scene *scene, const Options *options, const Budget *budget);

#endif
