/* --watch: a command that runs again whenever something that it read changes. */
#ifndef CLI_WATCH_H
#define CLI_WATCH_H

#include "cli/command.h"

/* Returns only for what no edit of a file could mend: bad usage, or a want of memory or threads. */
bool watch_command(Invocation *call);

#endif
