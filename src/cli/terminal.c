#include "cli/terminal.h"

#include "base/maths.h"
#include "base/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BAR_WIDTH = 24, LABEL_WIDTH = 40 };

static bool progress_is_showing;

bool terminal_print_data(Invocation *call, Bytes data) {
    terminal_print_messages(call);
    bool written = !data.size || fwrite(data.data, 1, data.size, stdout) == data.size;
    if (written && !fflush(stdout)) return true;
    return report_error(call->report, S2S_KIND_IO, NULL, "cannot write to standard output: %s",
                        strerror(errno));
}

void terminal_print_message(const s2s_message *message, bool quiet) {
    static const char *const severities[] = {"note", "warning", "error"};
    if (quiet && message->severity == S2S_NOTE) return;
    terminal_clear_progress();
    system_print_to_stderr("scml2spr: %s: %s\n", severities[message->severity], message->text);
}

void terminal_print_messages(Invocation *call) {
    terminal_clear_progress();
    while (call->messages_printed < s2s_report_count(call->report))
        terminal_print_message(s2s_report_message(call->report, call->messages_printed++),
                               call->settings.quiet);
}

bool terminal_is_live(void) {
    const char *kind = getenv("TERM");
    return system_stderr_is_terminal() && !(kind && !strcmp(kind, "dumb"));
}

void terminal_show_progress(const char *label, double fraction) {
    char bar[BAR_WIDTH + 1] = {0};
    int percent = clamp_int((int)(fraction * 100), 0, 100);
    for (int i = 0; i < BAR_WIDTH; i++) bar[i] = i < percent * BAR_WIDTH / 100 ? '#' : '.';
    system_print_to_stderr("\r[%s] %3d%% %.*s\033[K", bar, percent, LABEL_WIDTH, label);
    progress_is_showing = true;
}

void terminal_clear_progress(void) {
    if (progress_is_showing) system_print_to_stderr("\r\033[K");
    progress_is_showing = false;
}

void terminal_print_summary(Invocation *call, const char *text) {
    terminal_print_messages(call);
    if (!call->settings.quiet) system_print_to_stderr("%s", text);
}
