/* A History: the trials that one asset has had in a division. */
#ifndef CAST_HISTORY_H
#define CAST_HISTORY_H

#include "cast/trial.h"

/* Calls for different assets may come from different threads at once. */
typedef struct {
    Trial (*run)(void *context, int asset, const Share *share);
    double (*bulk)(void *context, int asset); /* as `trials_bulk` */
    void *context;
    int threads;
} TrialRunner;

enum {
    MOST_OPENING_TRIES = 5,
    MOST_ROUNDS = 16,
    MOST_TRIALS = STORAGES * MOST_OPENING_TRIES + MOST_ROUNDS
};

typedef struct {
    Trial trials[MOST_TRIALS];
    int count;
    double claim; /* its part of the bytes, before any trial, relative to the others' */
    const Trial *latest,
        *best; /* that fitted: in the last round, and in the best division so far */
} History;

/* The share's amounts are the trial's limits. One that has been tried is not run again. */
const Trial *history_run(History *history, const TrialRunner *runner, int asset, Share share);

/* Whether the asset would be visibly better than its `best` with more. */
bool history_is_cramped(const History *history);

#endif
