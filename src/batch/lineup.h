/* A built group as a Lineup: its files, and its characters placed on one screen. */
#ifndef BATCH_LINEUP_H
#define BATCH_LINEUP_H

#include "batch/build.h"

/* The group called `name`, or with NULL the first. A manifest with no groups gives one of all its
 * assets. Returns NULL with an error. */
const Group *lineup_choose_group(Arena *arena, const Batch *batch, const char *name,
                                 Report *report);

/* Reads the members' files, which `batch_build` must have made. */
bool lineup_create(Arena *arena, const Batch *batch, const AssetResult *results, const Group *group,
                   Lineup *lineup, Report *report);

#endif
