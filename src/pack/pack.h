/* From a Plan to a Packed: palette indices, blocks stored once, and tables of what is used. */
#ifndef PACK_PACK_H
#define PACK_PACK_H

#include "plan/plan.h"

/* The result is in `arena` and does not point into the plan. Each picture and piece of
 * the plan learns where it went. */
Packed pack_plan(Arena *arena, Plan *plan);

/* The same with every picture empty, which is enough to learn the size of the rest of the file. */
Packed pack_commands(Arena *arena, Plan *plan);

#endif
