/* Dividing the bytes among the classes, at one lambda. */
#ifndef PLAN_RATE_ALLOCATION_H
#define PLAN_RATE_ALLOCATION_H

#include "plan/rate/rd_curve.h"

typedef struct {
    ClassCurves *classes; /* one for each class */
    int count;
    double lambda; /* the error that the last byte removed */
    double error;
    int64_t bytes;
} Allocation;

/* Traces the curves for `demands`, which has each class's as `candidates_in_demand` takes it. */
Allocation allocation_trace(Arena *arena, const Solver *solver, float *const *demands);

/* Has each class take the pictures that are worth `lambda`. */
void allocation_at(Allocation *allocation, double lambda);

/* Allocates at the lowest lambda that keeps within `bytes`, or as near as there is. */
void allocation_fit(Allocation *allocation, int64_t bytes);

/* The bytes of the pictures without which some pose could not be shown, so that pruning leaves
 * them. */
int64_t allocation_least_bytes(const Allocation *allocation);

#endif
