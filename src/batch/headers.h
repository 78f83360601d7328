/* The C header of each group. */
#ifndef BATCH_HEADERS_H
#define BATCH_HEADERS_H

#include "batch/build.h"

/* Gives each group that wants a header a path that works from here. */
void headers_choose_paths(Arena *arena, Batch *batch);

/* A group that has a failed member keeps its old header. */
bool headers_write(Arena *arena, const Batch *batch, const AssetResult *results, Report *report);

#endif
