/* `info` for libgeds' own files. */
#include "inspect/inspect.h"

#include "exporters/json/json.h"
#include "format/graphics.h"
#include "format/words.h"
#include "targets/geds/limbs/sizes.h"

typedef struct {
    ChunkFile file;
    const SprGraphics *graphics;
    int tiles, unread_animations;
    Names flaws;
} ForeignFile;

static bool has_stock_chunk(const ChunkFile *file) {
    for (int i = 0; i < file->chunks.count; i++) {
        ChunkKind kind = file->chunks.items[i].kind;
        if (kind == CHUNK_PALETTE || kind == CHUNK_TILES || kind == CHUNK_PAGE) return true;
    }
    return false;
}

bool inspect_is_foreign(Arena *arena, Bytes spr) {
    ChunkFile file;
    if (!chunks_try_read(arena, spr, &file) || !has_stock_chunk(&file) || file.named ||
        chunks_find(&file, "HEAD"))
        return false;
    /* A stock file of ours still plays when its names have been taken out. */
    SprFile opened;
    return !chunks_find(&file, "ANIM") ||
           spr_open(&opened, arena_copy(arena, spr.data, spr.size, 1), spr.size) != SPR_OK;
}

static void find_page_flaws(Arena *arena, const SprPage *page, int number, Names *flaws) {
    int width = page->width * TILE_SIDE, height = page->height * TILE_SIDE;
    int size = stock_size_of(width, height), missing = 0;
    for (int block = 0; block < page->count; block++) missing += !page_has_tiles(page, block);
    if (missing)
        *PUSH(arena, flaws) =
            arena_printf(arena, "page %d: %d blocks lack some of their tiles", number, missing);
    if (size < 0)
        *PUSH(arena, flaws) =
            arena_printf(arena, "page %d: libgeds does not set up a %dx%d sprite as such", number,
                         width, height);
    else if (page->chunk && page->count > stock_page_blocks(size))
        *PUSH(arena, flaws) =
            arena_printf(arena, "page %d: libgeds refuses more than %d such blocks", number,
                         stock_page_blocks(size));
}

static void survey_file(Arena *arena, ForeignFile *survey) {
    survey->graphics = graphics_gather(arena, &survey->file);
    for (int set = 0; set < GRAPHICS_TILE_SETS; set++)
        if (survey->graphics->tile_sets[set])
            survey->tiles += survey->graphics->tile_sets[set]->count;
    for (int i = 0; i < survey->file.chunks.count; i++) {
        const Chunk *chunk = &survey->file.chunks.items[i];
        survey->unread_animations += chunk->kind == CHUNK_ANIMATION;
        if (chunk->flaw)
            *PUSH(arena, &survey->flaws) =
                arena_printf(arena, "%s at %zu: %s", chunk->tag, chunk->offset, chunk->flaw);
    }
    if (survey->file.stray.size)
        *PUSH(arena, &survey->flaws) =
            arena_printf(arena, "%zu stray bytes follow the last chunk", survey->file.stray.size);
    for (int i = 0; i < survey->graphics->pages.count; i++)
        find_page_flaws(arena, &survey->graphics->pages.items[i], i, &survey->flaws);
}

static void print_survey(Buffer *out, const ForeignFile *survey) {
    const SprGraphics *graphics = survey->graphics;
    buffer_printf(out, "A libgeds sprite set: %zu bytes, %d of them tiles\n", survey->file.size,
                  survey->tiles * TILE_PIXELS);
    for (int slot = 0; slot < GRAPHICS_PALETTES; slot++)
        if (graphics->palettes[slot])
            buffer_printf(out, "  palette %d: %d colours\n", slot, graphics->palettes[slot]->count);
    for (int set = 0; set < GRAPHICS_TILE_SETS; set++)
        if (graphics->tile_sets[set])
            buffer_printf(out, "  tile set %d (%s): %d tiles\n", set, graphics->tile_sets[set]->tag,
                          graphics->tile_sets[set]->count);
    for (int i = 0; i < graphics->pages.count; i++) {
        const SprPage *page = &graphics->pages.items[i];
        buffer_printf(out, "  page %d: %d blocks of %dx%d%s\n", i, page->count,
                      page->width * TILE_SIDE, page->height * TILE_SIDE,
                      page->chunk ? "" : " (the engine's default, since the file has no page)");
    }
    if (survey->unread_animations)
        buffer_printf(out, "  %d ANIM chunks that cannot be played; `dump` shows their words\n",
                      survey->unread_animations);
    else
        buffer_puts(out, "  no animations\n");
    for (int i = 0; i < survey->flaws.count; i++)
        buffer_printf(out, "  flaw: %s\n", survey->flaws.items[i]);
}

static void write_slots(Json *json, const char *key, const Chunk *const *slots, int count) {
    json_begin_array(json, key);
    for (int slot = 0; slot < count; slot++) {
        if (!slots[slot]) continue;
        json_begin_inline_object(json, NULL);
        json_int(json, "number", slot);
        json_string(json, "tag", slots[slot]->tag);
        json_int(json, "count", slots[slot]->count);
        json_end(json);
    }
    json_end(json);
}

static void write_page(Json *json, const SprPage *page) {
    json_begin_inline_object(json, NULL);
    json_int(json, "blocks", page->count);
    json_int(json, "width", page->width * TILE_SIDE);
    json_int(json, "height", page->height * TILE_SIDE);
    if (page->tiles) json_int(json, "tile_set", page->tiles->slot);
    json_bool(json, "default", !page->chunk);
    json_end(json);
}

static void write_survey(Buffer *out, const ForeignFile *survey) {
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_bool(&json, "foreign", true);
    json_int(&json, "file_bytes", (long long)survey->file.size);
    json_int(&json, "vram_bytes", survey->tiles * TILE_PIXELS);
    write_slots(&json, "palettes", survey->graphics->palettes, GRAPHICS_PALETTES);
    write_slots(&json, "tile_sets", survey->graphics->tile_sets, GRAPHICS_TILE_SETS);
    json_begin_array(&json, "pages");
    for (int i = 0; i < survey->graphics->pages.count; i++)
        write_page(&json, &survey->graphics->pages.items[i]);
    json_end(&json);
    json_names(&json, "animations", &(Names){0});
    json_int(&json, "unread_animations", survey->unread_animations);
    json_names(&json, "flaws", &survey->flaws);
    json_end(&json);
}

bool inspect_foreign_info(Arena *arena, const char *path, Bytes spr, bool json, Bytes *text,
                          Report *report) {
    ForeignFile survey = {0};
    if (!chunks_read(arena, path, spr, &survey.file, report)) return false;
    survey_file(arena, &survey);
    Buffer out = {.arena = arena};
    (json ? write_survey : print_survey)(&out, &survey);
    *text = buffer_bytes(&out);
    return true;
}
