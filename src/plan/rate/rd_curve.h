/* A class's rate-distortion curves: its pictures added greedily, the best gain for its bytes first.
 */
#ifndef PLAN_RATE_RD_CURVE_H
#define PLAN_RATE_RD_CURVE_H

#include "plan/rate/candidates.h"

typedef struct {
    int candidate;
    int64_t bytes; /* of this and all earlier pictures */
    double error;  /* that remains after it */
} RdPoint;

typedef struct {
    LIST(RdPoint) points;
    int shortest; /* the fewest points that show every column */
} RdCurve;

/* A curve from each candidate that can start one, and a place on one of them. */
typedef struct {
    ErrorTable table;
    LIST(RdCurve) curves; /* none if the table has no columns */
    const RdPoint *points;
    int length, least, most; /* of those points: how many are taken, must be, and could be */
} ClassCurves;

/* The curves end at `lowest_lambda`, or well below the solver's if it has one yet. */
ClassCurves rd_curves_trace(Arena *arena, const Solver *solver, ErrorTable table,
                            double lowest_lambda);

/* Moves to the place where error plus `lambda` times bytes is least, and returns its point. */
RdPoint rd_curves_seek(ClassCurves *curves, double lambda);

#endif
