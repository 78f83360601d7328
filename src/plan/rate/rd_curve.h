/* A class's rate-distortion curve: its pictures added greedily, the best gain for its bytes first.
 */
#ifndef PLAN_RATE_RD_CURVE_H
#define PLAN_RATE_RD_CURVE_H

#include "plan/rate/candidates.h"

typedef struct {
    int candidate;
    int64_t bytes; /* of this and all earlier pictures */
    double error;  /* that remains after it */
} RdPoint;

typedef LIST(RdPoint) RdCurve;

typedef struct {
    int first;           /* the candidate to begin with, or -1 for whichever is best */
    const float *shares; /* how much each pose counts */
    float *errors;       /* each pose's error before any picture; left as it is after them */
    double lambda;       /* stop when a byte gains less than this */
    int64_t most_bytes;  /* or when this much is spent */
} CurveRequest;

RdCurve rd_curve_trace(Arena *arena, const CandidateSet *set, CurveRequest request);

/* The sum of a row of errors, each times its share. */
double row_total(const float *errors, const float *shares, int stride);

#endif
