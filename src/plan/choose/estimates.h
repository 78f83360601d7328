/* What each pose would cost, in error and in bytes, in each mode of its class.
 *
 * A picture's bytes are a fixed charge that all its users share, so a pose's part of them depends
 * on what the other frames choose. It is estimated from what they chose before, which is known as
 * slope scaling: a class that few frames take grows dear, until they leave it or prove that they
 * need it. */
#ifndef PLAN_CHOOSE_ESTIMATES_H
#define PLAN_CHOOSE_ESTIMATES_H

#include "plan/rate/rd_curve.h"

/* For a column's pose, over all of its ticks. */
typedef struct {
    Picture *picture; /* NULL if the mode cannot show it */
    bool turned;
    float error, bytes;
} Estimate;

typedef struct {
    Estimate *columns[MOST_MODES];
    /* What those are made from. */
    ClassCurves curves[MOST_MODES];
    Estimate *shared[MOST_MODES]; /* with the best picture on the curve */
    Estimate *own;                /* with the best of all without a matrix, and paying all of it */
} ClassEstimates;

/* Traces the curves of every class in each mode, for the shares that it expects. */
ClassEstimates *estimates_trace(Arena *arena, const Solver *solver);

/* Fills in the estimates, with the pictures that are worth `lambda`. */
void estimates_at(Arena *arena, const Solver *solver, ClassEstimates *estimates, double lambda);

/* The estimates when the plan's pictures are all that there is, and are already paid for. */
ClassEstimates *estimates_for_plan(Arena *arena, const Solver *solver, const Plan *plan);

/* Moves what a class expects towards what the frames have just asked of it. */
void estimates_learn(CandidateSet *set, const float *demand);

#endif
