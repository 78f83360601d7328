/* The casts of a Batch: its groups with totals, joined where they have a member in common. */
#ifndef BATCH_CASTS_H
#define BATCH_CASTS_H

#include "batch/task.h"
#include "cast/cast.h"

enum { NO_CAST = -1 };

/* For each group, the number of its cast, which is that of the cast's first group; or NO_CAST. */
const int *casts_link(Arena *arena, const Batch *batch);

typedef struct {
    Cast cast;
    LIST(Task *) tasks; /* for each of its assets */
} BatchCast;

/* `tasks` has one for each asset of the batch, and each member's gets its terms. Those that have
 * failed are left out. */
BatchCast casts_gather(Arena *arena, const Batch *batch, Task *tasks, const int *links, int number);

/* Loads each group with a total on the player, which also finds given palettes that clash. */
bool casts_check(Arena *arena, const Batch *batch, const AssetResult *results, Report *report);

#endif
