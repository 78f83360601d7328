/* Reading from a Selection how hard its limits press, before any picture is drawn for it. */
#ifndef PLAN_CHOOSE_PRESSURE_H
#define PLAN_CHOOSE_PRESSURE_H

#include "plan/choose/select.h"

/* The limit that costs so much that other ways to divide the frames might do better, if any. */
Limit pressure_limit(const Solver *solver, const Selection *selection);
/* The same, going by the plan that a narrow search made. */
Limit pressure_on_plan(const Plan *plan);

/* Whether the pictures are so far from following the poses that no further round could help. */
bool pressure_is_hopeless(const Solver *solver, const Selection *selection);

/* From each stretch of frames, the one that is furthest over its allowance, if any is. */
Ticks pressure_ticks(Arena *arena, const Problem *problem, const Choices *choices);

#endif
