/* Reading whole files, and replacing them so that a failure leaves the old one whole. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/report.h"
#include "base/system.h"

/* Reads a regular file of at most `limit` bytes. A zero byte follows the contents, which are
 * aligned for any type. Returns NULL, or the cause of the failure; safe on any thread. */
const char *file_try_read(Arena *arena, const char *path, size_t limit, Bytes *contents);
bool file_read(Arena *arena, const char *path, size_t limit, Bytes *contents, Report *report);
bool file_holds(Arena *arena, const char *path, Bytes contents);

typedef struct {
    const char *path;
    Bytes contents;
} OutputFile;

/* Writes each file beside its path and renames them once all are written. Links are followed, and a
 * replaced file keeps its permissions. One that already holds these bytes is left alone. A device,
 * a pipe or an open descriptor such as /dev/stdout is written in place. */
bool file_write_all(Arena *arena, const OutputFile *files, int count, Report *report);
bool file_write(Arena *arena, const char *path, Bytes contents, Report *report);
/* Deletes the temporary files that a killed process left in `folder`. */
void file_sweep(Arena *arena, const char *folder);

/* Makes a folder and its parents. */
bool file_make_folder(Arena *arena, const char *path, Report *report);
/* Whether both exist and are one file, through links too. */
bool file_is_same(FileStatus a, FileStatus b);

#endif
