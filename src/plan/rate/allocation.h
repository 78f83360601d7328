/* Dividing the budget among the classes, at one lambda for a byte. */
#ifndef PLAN_RATE_ALLOCATION_H
#define PLAN_RATE_ALLOCATION_H

#include "plan/rate/rd_curve.h"

/* One class's ways to spend: a curve from each candidate that can start one. */
typedef struct {
    const CandidateSet *set;
    LIST(RdCurve) options; /* none if no frame shows the class */
    const RdCurve *chosen;
    int length; /* along the chosen curve */
} ClassCurves;

typedef struct {
    ClassCurves *classes; /* one for each class */
    int count;
    double lambda; /* the error that the last byte removed */
    double error;
    int64_t bytes;
} Allocation;

/* Traces the curves, counting each pose by its `share`. */
Allocation allocation_trace(Arena *arena, const Solver *solver);

/* Has each class take the pictures that are worth `lambda`. */
void allocation_at(Allocation *allocation, double lambda);

/* Allocates at the lowest lambda that keeps within `bytes`, or as near as there is. */
void allocation_fit(Allocation *allocation, int64_t bytes);

#endif
