#include "job/outputs.h"

static bool spares_inputs(Arena *arena, const Outputs *outputs, const Names *inputs,
                          Report *report) {
    FileStatus *read = NEW_ARRAY(arena, FileStatus, inputs->count);
    for (int i = 0; i < inputs->count; i++) read[i] = system_status(inputs->items[i]);
    for (int i = 0; i < outputs->count; i++) {
        FileStatus written = system_status(outputs->items[i].path);
        for (int j = 0; j < inputs->count; j++)
            if (file_is_same(read[j], written))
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
    /* A failure here costs only a needless rerun. */
    for (int i = 0; i < outputs->count; i++)
        if (system_status(outputs->items[i].path).is_regular) system_touch(outputs->items[i].path);
    return true;
}
