/* Giving each member of a group with a total its share: from the lock file where that still holds,
 * and otherwise by dividing. */
#ifndef BATCH_SHARES_H
#define BATCH_SHARES_H

#include "batch/task.h"

/* `tasks` has one for each asset, with its scale and palette settled. The members of a group that
 * cannot fit fail. Returns false if the lock file cannot be read or written. */
bool shares_settle(Arena *arena, const Batch *batch, Task *tasks, const BuildObserver *observer,
                   Report *report);

#endif
