/* Everything that the program prints. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "base/bytes.h"
#include "cli/command.h"

/* Writes to standard output. */
bool terminal_print_data(Invocation *call, Bytes data);

void terminal_print_message(const s2s_message *message, bool quiet);
/* Prints the messages of the call's report that have not been printed yet. */
void terminal_print_messages(Invocation *call);
/* Writes to standard error, unless --quiet was given. */
void terminal_print_summary(Invocation *call, const char *text);

/* Whether standard error is a terminal that can redraw a line. */
bool terminal_is_live(void);
/* Redraws the progress line. Printing a message removes it. */
void terminal_show_progress(const char *label, double fraction);
void terminal_clear_progress(void);

#endif
