/* `--help` and the man page, both made from the tables of commands and options. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "base/bytes.h"
#include "cli/command.h"

void help_overview(Buffer *out);
void help_command(Buffer *out, const Command *command);
void help_man_page(Buffer *out);

#endif
