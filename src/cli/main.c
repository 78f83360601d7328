#include "base/system.h"
#include "cli/help.h"
#include "cli/terminal.h"
#include "cli/watch.h"

#include <string.h>

enum { EXIT_DONE = 0, EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

typedef struct {
    Invocation call;
    char **words;
    int count;
} Program;

static bool asks_for_help(const char *word) {
    return !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
}

static bool run_program(void *context) {
    Program *program = context;
    Invocation *call = &program->call;
    system_arguments(call->arena, &program->count, &program->words);
    program->words++; /* past the program's name */
    if (--program->count < 1)
        return report_error(call->report, S2S_KIND_USAGE, NULL,
                            "a command is needed, as in: scml2spr %s",
                            command_table[0].examples[0].words);
    const char *first = program->words[0];
    Buffer text = {.arena = call->arena};
    if (!strcmp(first, "--version")) {
        buffer_puts(&text, "scml2spr " SCML2SPR_VERSION "\n");
    } else if (!strcmp(first, "--man")) {
        help_man_page(&text);
    } else if (asks_for_help(first) && program->count == 1) {
        help_overview(&text);
    } else {
        bool help = asks_for_help(first);
        call->command = command_named(call, help ? program->words[1] : first);
        if (!call->command) return false;
        if (!help && !command_parse(call, program->words + 1, program->count - 1)) return false;
        if (!help && !call->settings.help)
            return call->settings.watch ? watch_command(call) : call->command->run(call);
        help_command(&text, call->command);
    }
    return terminal_print_data(call, buffer_bytes(&text));
}

static int exit_status(Invocation *call, bool done) {
    terminal_print_messages(call);
    if (done) return EXIT_DONE;
    if (report_first_error(call->report) != S2S_KIND_USAGE) return EXIT_BAD_INPUT;
    system_print_to_stderr("See scml2spr %s%s--help.\n", call->command ? call->command->name : "",
                           call->command ? " " : "");
    return EXIT_BAD_USAGE;
}

int main(int argc, char **argv) {
    system_prepare_streams();
    Program program = {
        {.arena = arena_create(), .report = s2s_report_create(), .settings = settings_default()},
        argv,
        argc};
    Invocation *call = &program.call;
    int status = EXIT_BAD_INPUT;
    if (call->arena && call->report)
        status = exit_status(call, report_guard(call->report, run_program, &program));
    else
        system_print_to_stderr("scml2spr: error: out of memory\n");
    arena_destroy(call->arena);
    s2s_report_destroy(call->report);
    return status;
}
