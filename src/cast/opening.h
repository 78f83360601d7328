/* The first trials of an asset: one that fits for each way of storing its tiles that has a chance.
 */
#ifndef CAST_OPENING_H
#define CAST_OPENING_H

#include "cast/cast.h"
#include "cast/history.h"

typedef struct {
    const Cast *cast;
    const TrialRunner *runner;
    History *histories; /* for each asset, with their claims */
} Opening;

/* Leaves its history's `latest` NULL if none fits. Other assets may be opened at the same time. */
void opening_run(const Opening *opening, int asset);

#endif
