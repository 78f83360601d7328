#include "job/outputs.h"

#include <fcntl.h>
#include <sys/stat.h>

static bool spares_inputs(Arena *arena, const Outputs *outputs, const Names *inputs,
                          Report *report) {
    struct stat *read = NULL;
    for (int i = 0; i < outputs->count; i++) {
        struct stat written;
        if (stat(outputs->items[i].path, &written)) continue;
        if (!read) {
            read = NEW_ARRAY(arena, struct stat, inputs->count);
            for (int j = 0; j < inputs->count; j++)
                if (stat(inputs->items[j], &read[j])) read[j].st_ino = 0;
        }
        for (int j = 0; j < inputs->count; j++)
            if (read[j].st_ino == written.st_ino && read[j].st_dev == written.st_dev)
                return report_error(report, S2S_KIND_IO, &(Place){.file = outputs->items[i].path},
                                    "this output would replace the input %s; choose another path",
                                    inputs->items[j]);
    }
    return true;
}

bool outputs_write(Arena *arena, const Outputs *outputs, const Names *inputs, Report *report) {
    return spares_inputs(arena, outputs, inputs, report) &&
           file_write_all(arena, outputs->items, outputs->count, report);
}

bool outputs_write_fresh(Arena *arena, const Outputs *outputs, const Names *inputs,
                         Report *report) {
    if (!outputs_write(arena, outputs, inputs, report)) return false;
    for (int i = 0; i < outputs->count; i++) {
        struct stat status;
        const char *path = outputs->items[i].path;
        /* A failure here costs only a needless rerun. */
        if (!stat(path, &status) && S_ISREG(status.st_mode)) utimensat(AT_FDCWD, path, NULL, 0);
    }
    return true;
}
