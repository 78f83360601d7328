/* What assets settle between them: a pack's scale and a group's palette. */
#ifndef BATCH_SHARING_H
#define BATCH_SHARING_H

#include "batch/task.h"

/* `tasks` has one for each asset of the batch, all surveyed. Failed ones take no part. */
void share_scale(const Batch *batch, Task *tasks, int pack);
bool share_palette(Arena *arena, const Batch *batch, Task *tasks, int group, Report *report);

#endif
