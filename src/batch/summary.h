/* A build's closing table, for people and for scripts. */
#ifndef BATCH_SUMMARY_H
#define BATCH_SUMMARY_H

#include "base/bytes.h"
#include "batch/build.h"

int summary_count(const Batch *batch, const AssetResult *results, Outcome outcome);
const char *summary_outcome_name(Outcome outcome);

/* Warns of each group that the console cannot show at once. */
void summary_warn(Arena *arena, const Batch *batch, const AssetResult *results, Report *report);

void summary_text(Buffer *out, const Batch *batch, const AssetResult *results);
void summary_json(Buffer *out, const Batch *batch, const AssetResult *results);

#endif
