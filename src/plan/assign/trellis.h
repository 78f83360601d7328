/* Choosing a part's assignments along time, by Viterbi's algorithm.
 *
 * The states of a frame are its pose's best assignments, and those of the frame before carried on.
 * A path costs its errors, the shimmer of its changes, and the commands that they take. */
#ifndef PLAN_ASSIGN_TRELLIS_H
#define PLAN_ASSIGN_TRELLIS_H

#include "plan/plan.h"

typedef struct Trellis Trellis;

/* For one thread. `command_lambda` is the error that a byte of commands is worth. */
Trellis *trellis_create(Arena *arena, const Plan *plan, float command_lambda);

/* Sets the assignment and the plain picture of `first`, and of each placement after it. */
void trellis_assign(Trellis *trellis, Placement *first);

#endif
