/* make-nds TITLE PROGRAM.bin OUT.nds: wraps a program from build-arm.sh as a ROM. */
#include "base/file.h"
#include "exporters/nds.h"

#include <stdio.h>

typedef struct {
    Arena *arena;
    Report *report;
    const char *title, *program_path, *rom_path;
} Job;

static bool wrap(void *context) {
    const Job *job = context;
    Bytes program, rom;
    return file_read(job->arena, job->program_path, NDS_MAX_ARM9_BYTES, &program, job->report) &&
           encode_nds(job->arena, job->title, program, NULL, 0, &rom, job->report) &&
           file_write(job->arena, job->rom_path, rom, job->report);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: make-nds TITLE PROGRAM.bin OUT.nds\n", stderr);
        return 2;
    }
    Job job = {arena_create(), s2s_report_create(), argv[1], argv[2], argv[3]};
    bool done = job.arena && job.report && report_guard(job.report, wrap, &job);
    if (!done && job.report && s2s_report_count(job.report))
        fprintf(stderr, "make-nds: %s\n", s2s_report_message(job.report, 0)->text);
    s2s_report_destroy(job.report);
    arena_destroy(job.arena);
    return !done;
}
