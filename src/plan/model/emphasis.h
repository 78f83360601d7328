/* `--weight` and `--limb-weight`, as they enter the Problem. */
#ifndef PLAN_MODEL_EMPHASIS_H
#define PLAN_MODEL_EMPHASIS_H

#include "plan/problem.h"

/* Sets the `emphases` of each surveyed frame, and scales its energies by them. */
void emphasis_apply(Arena *arena, Problem *problem);

#endif
