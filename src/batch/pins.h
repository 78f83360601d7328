/* Which of a lock file's shares still hold for a Batch, and the lock file that it leaves. */
#ifndef BATCH_PINS_H
#define BATCH_PINS_H

#include "batch/casts.h"
#include "cast/lock.h"

/* Pins each asset whose terms are as they were, unless a total or a weight has changed. */
void pins_from_lock(Arena *arena, const LockFile *lock, Cast *cast);

/* `tasks` has one for each asset of the batch, and `links` is from `casts_link`. */
LockFile pins_to_lock(Arena *arena, const Batch *batch, const Task *tasks, const int *links,
                      const LockFile *old);

#endif
