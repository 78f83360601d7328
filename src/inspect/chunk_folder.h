/* The folder that `split` fills: a file a chunk, named NUMBER-TAG[-NAME].chunk. */
#ifndef INSPECT_CHUNK_FOLDER_H
#define INSPECT_CHUNK_FOLDER_H

#include "base/bytes.h"
#include "base/report.h"

#define CHUNK_FILE_ENDING ".chunk"

typedef struct {
    unsigned long number;
    const char *name, *path;
} ChunkEntry;

typedef LIST(ChunkEntry) ChunkEntries;

/* The chunk files, by rising number. Other files are the user's, and are not listed. */
bool chunk_folder_list(Arena *arena, const char *folder, ChunkEntries *entries, Report *report);

#endif
