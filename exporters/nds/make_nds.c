/* make-nds TITLE ICON.spr PROGRAM.bin OUT.nds: wraps a program from build-arm.sh as a ROM, whose
 * icon is the character in ICON.spr. */
#include "base/file.h"
#include "exporters/nds/nds.h"

#include <stdio.h>

typedef struct {
    Arena *arena;
    Report *report;
    const char *title, *icon_path, *program_path, *rom_path;
} Job;

static bool wrap(void *context) {
    const Job *job = context;
    Bytes spr, program, rom;
    if (!file_read(job->arena, job->icon_path, NDS_MAX_ARM9_BYTES, &spr, job->report)) return false;
    Playback *playback = playback_open(job->arena, spr, job->icon_path, job->report);
    if (!playback) return false;
    NdsBanner banner = {job->title, icon_from_character(job->arena, playback, 0)};
    return file_read(job->arena, job->program_path, NDS_MAX_ARM9_BYTES, &program, job->report) &&
           encode_nds(job->arena, &banner, program, NULL, 0, &rom, job->report) &&
           file_write(job->arena, job->rom_path, rom, job->report);
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("usage: make-nds TITLE ICON.spr PROGRAM.bin OUT.nds\n", stderr);
        return 2;
    }
    Job job = {arena_create(), s2s_report_create(), argv[1], argv[2], argv[3], argv[4]};
    bool done = job.arena && job.report && report_guard(job.report, wrap, &job);
    if (!done && job.report && s2s_report_count(job.report))
        fprintf(stderr, "make-nds: %s\n", s2s_report_message(job.report, 0)->text);
    s2s_report_destroy(job.report);
    arena_destroy(job.arena);
    return !done;
}
