/* Selecting the frames that are shown, their parts, and each class's pictures. */
#ifndef PLAN_CHOOSE_SELECT_H
#define PLAN_CHOOSE_SELECT_H

#include "plan/choose/holds.h"
#include "plan/rate/allocation.h"

/* What every frame shows. */
typedef struct {
    const FrameChoice **frames; /* one for each of the problem's */
    Holds holds;
    const ClassEstimates *estimates; /* that they chose by; only from `select_among` */
    float **demands; /* for each class, the shares that its parts take in each mode */

    /* Estimates. */
    double command_bytes; /* before the solver's scale */
    double judder;
    double fixed_error;             /* that no picture changes */
    double sacrifices[TICK_LIMITS]; /* what keeping each limit on a tick cost */
    double excess;                  /* over the frames' allowances, in all */
} Choices;

typedef struct {
    Arena *arena; /* owns the rest */
    Choices choices;
    /* It spends a little too much, because dropping the least useful pictures afterwards does
     * better than stopping. */
    Allocation allocation;
    double error, lambda; /* if it did not */
} Selection;

/* Frames choose parts by what the pictures are estimated to cost, pictures are allocated for those
 * parts, and the estimates learn from that. Returns the best of a few such iterations: fewer
 * unless it `is_first`, since the estimates have then had time to settle. */
Selection select_parts(Arena *arena, Solver *solver, bool is_first);

/* Frames choose again among the pictures that a plan really has. */
Choices select_among(const Solver *solver, const Plan *plan, const Choices *foreseen);

#endif
