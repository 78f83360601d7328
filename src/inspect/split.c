#include "inspect/inspect.h"

#include "base/file.h"
#include "base/paths.h"
#include "format/chunks.h"
#include "inspect/chunk_folder.h"

#include <errno.h>
#include <string.h>

enum { LONGEST_LABEL = 40 };

typedef LIST(OutputFile) OutputFiles;

/* Tags and names come from the file, so only letters and digits reach a path. */
static void append_label(Buffer *name, const char *label) {
    buffer_u8(name, '-');
    for (int i = 0; i < LONGEST_LABEL && label[i]; i++) {
        char c = label[i];
        bool plain = (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
        buffer_u8(name, plain ? (unsigned)c : '_');
    }
}

static void add_file(Arena *arena, OutputFiles *files, const char *folder, const char *tag,
                     const char *label, Bytes contents) {
    Buffer name = {.arena = arena};
    buffer_printf(&name, "%03d", files->count);
    append_label(&name, tag);
    if (label) append_label(&name, label);
    buffer_puts(&name, CHUNK_FILE_ENDING);
    const char *path = path_join(arena, folder, buffer_text(&name));
    *PUSH(arena, files) = (OutputFile){path, contents};
}

static bool is_same_split(Arena *arena, const ChunkEntries *older, const OutputFiles *files) {
    if (older->count != files->count) return false;
    for (int i = 0; i < files->count; i++)
        if (strcmp(older->items[i].path, files->items[i].path) != 0 ||
            !file_holds(arena, files->items[i].path, files->items[i].contents))
            return false;
    return true;
}

/* Older chunk files would be merged with the new ones, and may hold the user's edits. */
static bool set_aside(Arena *arena, const char *folder, const ChunkEntries *older, Report *report) {
    const char *aside = NULL;
    for (int number = 1, error = EEXIST; error; number++) {
        aside = path_join(arena, folder, arena_printf(arena, "older-%d", number));
        error = system_make_folder(aside);
        if (error && error != EEXIST)
            return report_error(report, S2S_KIND_IO, &(Place){.file = aside},
                                "cannot make a folder for the older split: %s",
                                system_error_text(error));
    }
    for (const ChunkEntry *entry = older->items; entry < older->items + older->count; entry++) {
        int error = system_rename(entry->path, path_join(arena, aside, entry->name));
        if (error)
            return report_error(report, S2S_KIND_IO, &(Place){.file = entry->path},
                                "cannot move it to the rest of the older split, in %s: %s", aside,
                                system_error_text(error));
    }
    report_note(report, &(Place){.file = folder}, "it held another split, which is now in %s",
                aside);
    return true;
}

bool inspect_split(Arena *arena, const char *path, Bytes spr, const char *folder, Report *report) {
    ChunkFile file;
    if (!chunks_read(arena, path, spr, &file, report)) return false;
    OutputFiles files = {0};
    for (int i = 0; i < file.chunks.count; i++) {
        const Chunk *chunk = &file.chunks.items[i];
        const char *label =
            chunk->kind == CHUNK_ANIMATION ? chunks_animation_name(&file, chunk) : NULL;
        add_file(arena, &files, folder, chunk->tag, label, chunk->whole);
    }
    if (file.stray.size) add_file(arena, &files, folder, "stray", NULL, file.stray);

    ChunkEntries older;
    if (!file_make_folder(arena, folder, report) ||
        !chunk_folder_list(arena, folder, &older, report))
        return false;
    if (older.count && !is_same_split(arena, &older, &files) &&
        !set_aside(arena, folder, &older, report))
        return false;
    return file_write_all(arena, files.items, files.count, report);
}
