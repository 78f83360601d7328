#include "inspect/chunk_folder.h"

#include "base/paths.h"

#include <stdlib.h>
#include <string.h>

static bool is_chunk_name(const char *name) {
    size_t digits = strspn(name, "0123456789");
    const char *ending = strrchr(name, '.');
    return digits && name[digits] == '-' && ending && !strcmp(ending, CHUNK_FILE_ENDING);
}

static int compare_entries(const void *first, const void *second) {
    const ChunkEntry *a = first, *b = second;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    return strcmp(a->name, b->name);
}

bool chunk_folder_list(Arena *arena, const char *folder, ChunkEntries *entries, Report *report) {
    *entries = (ChunkEntries){0};
    Names names;
    const char *cause = path_list_folder(arena, folder, &names);
    if (cause)
        return report_error(report, S2S_KIND_IO, &(Place){.file = folder},
                            "cannot read the folder: %s", cause);
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (is_chunk_name(name))
            *PUSH(arena, entries) =
                (ChunkEntry){strtoul(name, NULL, 10), name, path_join(arena, folder, name)};
    }
    if (entries->count)
        qsort(entries->items, (size_t)entries->count, sizeof *entries->items, compare_entries);
    return true;
}
