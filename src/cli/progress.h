/* A build, with its progress and its assets' messages on the terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "batch/build.h"
#include "cli/command.h"

/* As `batch_build`. */
const AssetResult *progress_build(Invocation *call, const Batch *batch);

#endif
