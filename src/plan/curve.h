/* Buying a kind's pictures greedily, the best gain for its bytes first. */
#ifndef PLAN_CURVE_H
#define PLAN_CURVE_H

#include "plan/menu.h"

typedef struct {
    int offer;
    int64_t bytes; /* of this and all earlier purchases */
    double error;  /* that remains after it */
} Purchase;

typedef LIST(Purchase) Curve;

typedef struct {
    int first;           /* the offer to begin with, or -1 for whichever is best */
    const float *shares; /* how much each sighting counts */
    float *errors;       /* each sighting's error before any purchase; left as it is after them */
    double price;        /* stop when a byte gains less than this */
    int64_t most_bytes;  /* or when this much is spent */
} Shopping;

Curve curve_trace(Arena *arena, const Menu *menu, Shopping shopping);

/* The sum of a row of errors, each times its share. */
double curve_total(const float *errors, const float *shares, int stride);

#endif
