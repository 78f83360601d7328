/* Building a Batch: its assets in parallel, each only if it has changed. */
#ifndef BATCH_BUILD_H
#define BATCH_BUILD_H

#include "base/progress.h"
#include "batch/batch.h"
#include "cast/usage.h"
#include "job/scores.h"
#include "options/budget.h"

typedef enum { OUTCOME_PENDING, OUTCOME_BUILT, OUTCOME_UNCHANGED, OUTCOME_FAILED } Outcome;

typedef struct {
    double scale;
    Usage usage;
    Budget budget;  /* what it was held to */
    bool has_share; /* it is in a group with a total, so `share` is set */
    Amounts share;  /* what it was allowed, in the units of `usage` */
    bool scored;    /* `--score` was given, so `score` is set */
    ScoreFigures score;
} AssetCost;

typedef struct {
    Outcome outcome;
    AssetCost cost;    /* unless it failed */
    Messages messages; /* if it is unchanged, the warnings of the build that made it */
    Bytes treatments;  /* saved, if its asset keeps them */
} AssetResult;

/* Calls come from any thread, one at a time, and must not allocate from an arena. Any function
 * may be NULL. */
typedef struct {
    /* An asset has been converted or has failed: the `done`th of `total` that needed work. */
    void (*finished)(void *context, const Asset *asset, const AssetResult *result, int done,
                     int total);
    /* Another build is using the output folder, and this one is about to wait for it. */
    void (*waiting)(void *context, const char *folder);
    /* A group's total is about to be divided, which takes a while. */
    void (*dividing)(void *context, const char *group);
    void *context;
    Progress *progress; /* of the whole build, moved only by the thread that began it; or NULL */
} BuildObserver;

/* Returns a result for each asset, or NULL if none could be tried. An asset's messages are in its
 * result, not in `report`. */
const AssetResult *batch_build(Arena *arena, const Batch *batch, const BuildObserver *observer,
                               Report *report);

/* Whether none of its members failed. */
bool batch_group_is_whole(const Group *group, const AssetResult *results);
GroupUsage batch_group_usage(Arena *arena, const Group *group, const AssetResult *results);

#endif
