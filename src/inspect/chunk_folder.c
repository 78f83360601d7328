#include "inspect/chunk_folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const char *folder;
    DIR *open;
    ChunkEntries *entries;
} Listing;

const char *chunk_folder_path(Arena *arena, const char *folder, const char *name) {
    size_t length = strlen(folder);
    return arena_printf(arena, "%s%s%s", folder, length && folder[length - 1] == '/' ? "" : "/",
                        name);
}

static bool is_chunk_name(const char *name) {
    size_t digits = strspn(name, "0123456789");
    const char *ending = strrchr(name, '.');
    return digits && name[digits] == '-' && ending && !strcmp(ending, CHUNK_FILE_ENDING);
}

static void read_entries(void *context) {
    const Listing *listing = context;
    for (const struct dirent *entry; (entry = readdir(listing->open));) {
        if (!is_chunk_name(entry->d_name)) continue;
        const char *name = arena_strdup(listing->arena, entry->d_name);
        const char *path = chunk_folder_path(listing->arena, listing->folder, name);
        *PUSH(listing->arena, listing->entries) = (ChunkEntry){strtoul(name, NULL, 10), name, path};
    }
}

static int compare_entries(const void *first, const void *second) {
    const ChunkEntry *a = first, *b = second;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    return strcmp(a->name, b->name);
}

bool chunk_folder_list(Arena *arena, const char *folder, ChunkEntries *entries, Report *report) {
    *entries = (ChunkEntries){0};
    Listing listing = {arena, folder, opendir(folder), entries};
    if (!listing.open)
        return report_error(report, S2S_KIND_IO, &(Place){.file = folder},
                            "cannot read the folder: %s", strerror(errno));
    bool had_memory = arena_guard(read_entries, &listing);
    closedir(listing.open);
    if (!had_memory) arena_exhausted();
    if (entries->count)
        qsort(entries->items, (size_t)entries->count, sizeof *entries->items, compare_entries);
    return true;
}
