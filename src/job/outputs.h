/* The files that one command writes: all of them, or none. */
#ifndef JOB_OUTPUTS_H
#define JOB_OUTPUTS_H

#include "base/file.h"
#include "base/names.h"

typedef LIST(OutputFile) Outputs;

static inline void outputs_add(Arena *arena, Outputs *outputs, const char *path, Bytes contents) {
    *PUSH(arena, outputs) = (OutputFile){path, contents};
}

/* Refuses to replace any of `inputs`. A file that would not change is not rewritten. */
bool outputs_write(Arena *arena, const Outputs *outputs, const Names *inputs, Report *report);

/* The same, but every file ends up newer than its inputs. Make goes by the clock, so it would
 * otherwise run the command again and again. */
bool outputs_write_fresh(Arena *arena, const Outputs *outputs, const Names *inputs, Report *report);

#endif
