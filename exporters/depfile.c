#include "exporters/depfile.h"

#include <string.h>

static void write_path(Buffer *out, const char *path) {
    int backslashes = 0;
    for (; *path; path++) {
        /* Backslashes stand for themselves, except in a run that ends at an escaped character. */
        if (strchr(" #:", *path))
            for (int i = 0; i <= backslashes; i++) buffer_u8(out, '\\');
        if (*path == '$') buffer_u8(out, '$');
        buffer_u8(out, (unsigned char)*path);
        backslashes = *path == '\\' ? backslashes + 1 : 0;
    }
}

static bool check_path(const char *path, Report *report) {
    return !strpbrk(path, "\n\r\t") ||
           report_error(report, S2S_KIND_INPUT, &(Place){.file = path},
                        "a depfile cannot hold a path with a tab or a line break; rename it");
}

bool encode_depfile(Arena *arena, const char *target, const Names *inputs, Bytes *depfile,
                    Report *report) {
    Buffer out = {.arena = arena};
    if (!check_path(target, report)) return false;
    write_path(&out, target);
    buffer_puts(&out, ":");
    for (int i = 0; i < inputs->count; i++) {
        if (!check_path(inputs->items[i], report)) return false;
        buffer_puts(&out, " \\\n  ");
        write_path(&out, inputs->items[i]);
    }
    buffer_puts(&out, "\n\n");
    for (int i = 0; i < inputs->count; i++) {
        /* Make would read these as an assignment or a pattern. */
        if (strpbrk(inputs->items[i], "=%")) continue;
        write_path(&out, inputs->items[i]);
        buffer_puts(&out, ":\n");
    }
    *depfile = buffer_bytes(&out);
    return true;
}
