#include "inspect/inspect.h"

#include "base/file.h"
#include "format/words.h"
#include "inspect/chunk_folder.h"
#include "inspect/references.h"

typedef struct {
    Arena *arena;
    const char *folder;
    ChunkEntries entries;
    size_t *starts; /* of each entry in `joined` */
    Buffer joined;
    ChunkFile file;
} Merger;

static bool join(Merger *merger, Report *report) {
    const ChunkEntry *entries = merger->entries.items;
    if (!merger->entries.count)
        return report_error(report, S2S_KIND_INPUT, &(Place){.file = merger->folder},
                            "it has no chunk files, such as 000-CMAP%s; `split` writes them",
                            CHUNK_FILE_ENDING);
    merger->starts = NEW_ARRAY(merger->arena, size_t, merger->entries.count);
    for (int i = 0; i < merger->entries.count; i++) {
        const Place place = {.file = entries[i].path};
        if (i && entries[i].number == entries[i - 1].number)
            return report_error(report, S2S_KIND_INPUT, &place,
                                "%s has the same number; remove or renumber one of them",
                                entries[i - 1].name);
        Bytes contents;
        if (!file_read(merger->arena, entries[i].path, SPR_FILE_LIMIT - merger->joined.size,
                       &contents, report))
            return false;
        if (!contents.size) return report_error(report, S2S_KIND_INPUT, &place, "it is empty");
        merger->starts[i] = merger->joined.size;
        buffer_append(&merger->joined, contents.data, contents.size);
    }
    return chunks_read(merger->arena, entries[0].path, buffer_bytes(&merger->joined), &merger->file,
                       report);
}

static const char *path_at(const Merger *merger, size_t offset) {
    int entry = 0;
    while (entry + 1 < merger->entries.count && merger->starts[entry + 1] <= offset) entry++;
    return merger->entries.items[entry].path;
}

/* A file of the wrong length would swallow, or be taken for, the start of the next. */
static bool check_seams(const Merger *merger, Report *report) {
    const ChunkFile *file = &merger->file;
    for (int entry = 1, chunk = 0; entry < merger->entries.count; entry++) {
        size_t start = merger->starts[entry];
        while (chunk < file->chunks.count && file->chunks.items[chunk].offset < start) chunk++;
        size_t next = chunk < file->chunks.count ? file->chunks.items[chunk].offset
                                                 : file->size - file->stray.size;
        if (next != start)
            return report_error(report, S2S_KIND_INPUT,
                                &(Place){.file = path_at(merger, start - 1)},
                                "it is not a whole chunk: its length is not what its header says");
    }
    return true;
}

static const char *describe_word(Arena *arena, const Chunk *chunk, int word) {
    Buffer text = {.arena = arena};
    WordWalk walk = {.chunk = chunk};
    buffer_printf(&text, "word %d", word);
    while (words_next(&walk) && walk.word < word) continue;
    if (walk.command.word_count) {
        buffer_printf(&text, " (%08x, ", (unsigned)walk.command.word);
        command_print(&text, &walk.command);
        buffer_u8(&text, ')');
    }
    return buffer_text(&text);
}

static bool check_references(const Merger *merger, Report *report) {
    BadReference bad = references_check(merger->arena, &merger->file);
    if (!bad.cause) return true;
    Place place = {.file = bad.chunk ? path_at(merger, bad.chunk->offset) : merger->folder};
    if (bad.chunk && bad.word >= 0)
        place.detail = describe_word(merger->arena, bad.chunk, bad.word);
    if (bad.fatal) return report_error(report, S2S_KIND_INPUT, &place, "%s", bad.cause);
    report_warning(report, &place, "the player will not open the result: %s", bad.cause);
    return true;
}

static void warn_of_flaws(const Merger *merger, Report *report) {
    const ChunkFile *file = &merger->file;
    bool aligned = true;
    for (int i = 0; i < file->chunks.count; i++) {
        const Chunk *chunk = &file->chunks.items[i];
        const char *flaw = chunk->flaw;
        if (!flaw && aligned && file->named && chunk->whole.size % 4 &&
            i + 1 < file->chunks.count) {
            flaw = "its length is not a multiple of 4, so the player cannot read what follows";
            aligned = false;
        }
        if (flaw)
            report_warning(report, &(Place){.file = path_at(merger, chunk->offset)}, "%s", flaw);
    }
    if (file->stray.size)
        report_warning(report, &(Place){.file = path_at(merger, file->size - 1)},
                       "the last %zu bytes are not a chunk", file->stray.size);
}

bool inspect_merge(Arena *arena, const char *folder, Bytes *spr, Report *report) {
    Merger merger = {.arena = arena, .folder = folder, .joined = {.arena = arena}};
    if (!chunk_folder_list(arena, folder, &merger.entries, report) || !join(&merger, report) ||
        !check_seams(&merger, report) || !check_references(&merger, report))
        return false;
    warn_of_flaws(&merger, report);
    *spr = buffer_bytes(&merger.joined);
    return true;
}
