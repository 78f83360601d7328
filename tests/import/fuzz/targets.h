/* What the fuzzers do with an input. A test replays the seeds through the same functions. Each
 * returns whether the input was accepted, and aborts if a promise of the importer is broken. */
#ifndef TESTS_IMPORT_FUZZ_TARGETS_H
#define TESTS_IMPORT_FUZZ_TARGETS_H

#include "base/bytes.h"

/* A project of any format: reads it, samples it, describes it and builds its Scene. */
bool fuzz_project(Bytes input);
/* Reads an atlas of either kind, and cuts its frames from a sheet. */
bool fuzz_atlas(Bytes input);

#endif
