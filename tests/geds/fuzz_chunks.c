#include "fuzz_chunks.h"

#include "inspect/inspect.h"
#include "inspect/references.h"
#include "targets/geds/geds.h"

#include <cJSON.h>
#include <stdlib.h>

static void require(bool promise) {
    if (!promise) abort();
}

static void require_json(Bytes text) {
    cJSON *parsed = cJSON_ParseWithLength((const char *)text.data, text.size);
    require(parsed);
    cJSON_Delete(parsed);
}

/* This is what lets `split` and `merge` keep every byte. */
static void require_no_gap(const ChunkFile *file, Bytes spr) {
    const uint8_t *next = spr.data;
    for (int i = 0; i < file->chunks.count; i++) {
        const Chunk *chunk = &file->chunks.items[i];
        require(chunk->whole.data == next);
        next += chunk->whole.size;
        require(chunk->items.data + chunk->items.size <= next);
    }
    require(next == file->stray.data && next + file->stray.size == spr.data + spr.size);
}

static void use_every_tool(Arena *arena, Bytes spr, const ChunkFile *file, Report *report) {
    Bytes text;
    PagePictures pictures;
    require_no_gap(file, spr);
    for (int json = 0; json < 2; json++) {
        require(inspect_dump(arena, "f.spr", spr, json, &text, report));
        if (json) require_json(text);
        require(inspect_foreign_info(arena, "f.spr", spr, json, &text, report));
        if (json) require_json(text);
    }
    references_check(arena, file);
    encode_geds_script(arena, spr, "f.spr", &text, report);
    if (inspect_is_foreign(arena, spr) &&
        inspect_draw_pages(arena, "f.spr", spr, &pictures, report))
        require(pictures.sheet.width > 0 && pictures.sheet.height > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_create();
    Report *report = s2s_report_create();
    Bytes spr = {data, size};
    ChunkFile file;
    if (chunks_read(arena, "f.spr", spr, &file, report))
        use_every_tool(arena, spr, &file, report);
    else
        require(report_first_error(report) == S2S_KIND_INPUT);
    s2s_report_destroy(report);
    arena_destroy(arena);
    return 0;
}
