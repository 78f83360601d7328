#include "bench_main.h"

#include <stdio.h>
#include <stdlib.h>

int bench_main(int argc, char **argv, BenchTable *print_table) {
    Options options = options_default();
    options.scale = argc == 3 ? strtod(argv[2], NULL) : 0;
    if (argc != 2 && (argc != 3 || !isfinite(options.scale) || options.scale <= 0)) {
        fprintf(stderr, "usage: %s PROJECT [SCALE]\n", argv[0]);
        return 2;
    }
    Arena *arena = arena_create();
    Report *report = s2s_report_create();
    if (!arena || !report) return 1;
    const Project *project = project_load(arena, argv[1], &options, report);
    Character character;
    bool done = project && character_prepare(arena, project, &options, &character, report) &&
                print_table(arena, character, report);
    for (size_t i = 0; i < s2s_report_count(report); i++) {
        const s2s_message *message = s2s_report_message(report, i);
        if (message->severity != S2S_NOTE) fprintf(stderr, "%s\n", message->text);
    }
    s2s_report_destroy(report);
    arena_destroy(arena);
    return !done;
}
