#include "format/chunks.h"

#include "format/commands.h"
#include "hardware/ds.h"

#include <string.h>

/* Far more than any real file has. What lies beyond is stray. */
enum { MOST_CHUNKS = 100000 };

typedef struct {
    const char *tag;
    ChunkKind kind;
    uint32_t count_mask; /* of the payload's first word; 0 where only the size field says */
    size_t lead_bytes, item_bytes;
    int tile_set;
} Layout;

static const Layout layouts[] = {{"CMAP", CHUNK_PALETTE, 0xFFFF, 4, 2, 0},
                                 {"TILE", CHUNK_TILES, UINT32_MAX, 4, TILE_PIXELS, 0},
                                 {"VILE", CHUNK_TILES, UINT32_MAX, 4, TILE_PIXELS, 0},
                                 {"XILE", CHUNK_TILES, UINT32_MAX, 4, TILE_PIXELS, 1},
                                 {"YILE", CHUNK_TILES, UINT32_MAX, 4, TILE_PIXELS, 2},
                                 {"ZILE", CHUNK_TILES, UINT32_MAX, 4, TILE_PIXELS, 3},
                                 {"HUF8", CHUNK_COMPRESSED, 0, 4, 4, 0},
                                 {"HUF4", CHUNK_COMPRESSED, 0, 4, 4, 0},
                                 {"BLCK", CHUNK_PAGE, 0xFFFFFF, 8, 2, 0},
                                 {"FREE", CHUNK_FREE_LIST, 0xFFFFFF, 4, 2, 0},
                                 {"ANIM", CHUNK_ANIMATION, 0, 4, 4, 0},
                                 {"NAME", CHUNK_NAMES, 0, 0, 1, 0},
                                 {NULL, CHUNK_OTHER, 0, 0, 1, 0}};

static const Layout *layout_of(const uint8_t *tag) {
    const Layout *layout = layouts;
    while (layout->tag && memcmp(layout->tag, tag, 4) != 0) layout++;
    return layout;
}

static bool is_printable(uint8_t byte) {
    return byte >= ' ' && byte <= '~';
}

static bool has_printable_tag(Bytes rest) {
    return rest.size >= CHUNK_HEADER_BYTES && is_printable(rest.data[0]) &&
           is_printable(rest.data[1]) && is_printable(rest.data[2]) && is_printable(rest.data[3]);
}

static Bytes skip(Bytes bytes, size_t count) {
    return (Bytes){bytes.data + count, bytes.size - count};
}

static bool size_field_fits(Bytes rest) {
    return load_u32(rest.data + 4) <= rest.size - CHUNK_HEADER_BYTES;
}

static bool starts_a_chunk(Bytes rest) {
    if (rest.size < CHUNK_HEADER_BYTES) return false;
    return has_printable_tag(rest) || (load_u32(rest.data) && size_field_fits(rest));
}

/* Whether the file ends after `length` bytes of `rest`, or goes on with a likely chunk. */
static bool is_boundary(Bytes rest, uint64_t length) {
    if (length >= rest.size) return length == rest.size;
    Bytes next = skip(rest, (size_t)length);
    return has_printable_tag(next) && (layout_of(next.data)->tag || size_field_fits(next));
}

/* Sets the payload and the flaw. `rest` runs from the payload to the end of the file. */
static void measure(Arena *arena, const Layout *layout, Bytes rest, Chunk *chunk) {
    uint64_t length = chunk->declared;
    if (layout->count_mask && rest.size >= 4) {
        uint64_t count = load_u32(rest.data) & layout->count_mask;
        uint64_t counted = layout->lead_bytes + count * layout->item_bytes;
        if (counted != length && !is_boundary(rest, counted) && is_boundary(rest, length)) {
            chunk->flaw = arena_printf(arena, "its count asks for %ju bytes, which derails libgeds",
                                       (uintmax_t)counted);
        } else if (counted != length) {
            chunk->flaw = arena_printf(
                arena, "its size field says %ju bytes, which libgeds ignores", (uintmax_t)length);
            length = counted;
        }
    }
    if (length > rest.size) {
        chunk->flaw = arena_printf(arena, "it is cut short: the file ends %ju bytes too soon",
                                   (uintmax_t)(length - rest.size));
        length = rest.size;
    }
    chunk->payload = (Bytes){rest.data, (size_t)length};
}

static void read_items(const Layout *layout, Chunk *chunk) {
    chunk->items = (Bytes){chunk->payload.data, 0};
    if (chunk->payload.size < layout->lead_bytes) {
        if (!chunk->flaw) chunk->flaw = "it is too short for its own header";
        return;
    }
    uint32_t first = layout->lead_bytes ? load_u32(chunk->payload.data) : 0;
    size_t count = (chunk->payload.size - layout->lead_bytes) / layout->item_bytes;
    if (layout->count_mask && count > (first & layout->count_mask))
        count = first & layout->count_mask;
    if (layout->kind == CHUNK_COMPRESSED && count > first) count = first;
    chunk->items = (Bytes){chunk->payload.data + layout->lead_bytes, count * layout->item_bytes};
    chunk->count = (int)count;
    chunk->slot = layout->kind == CHUNK_TILES       ? (uint32_t)layout->tile_set
                  : layout->kind == CHUNK_ANIMATION ? first
                                                    : first >> 24;
    if (layout->kind == CHUNK_PAGE) {
        chunk->width = (int)load_u16(chunk->payload.data + 4);
        chunk->height = (int)load_u16(chunk->payload.data + 6);
    }
}

static Chunk read_chunk(Arena *arena, Bytes spr, size_t offset) {
    const uint8_t *start = spr.data + offset;
    const Layout *layout = layout_of(start);
    Chunk chunk = {.kind = layout->kind, .offset = offset, .declared = load_u32(start + 4)};
    for (int i = 0; i < 4; i++) chunk.tag[i] = (char)(is_printable(start[i]) ? start[i] : '?');
    measure(arena, layout, skip(spr, offset + CHUNK_HEADER_BYTES), &chunk);
    chunk.whole = (Bytes){start, CHUNK_HEADER_BYTES + chunk.payload.size};
    read_items(layout, &chunk);
    return chunk;
}

/* The entity's name comes first, and then the animations'. */
static void read_names(Arena *arena, Bytes payload, ChunkFile *file) {
    file->named = true;
    if (payload.size < SPR_NAME_TEXT) return;
    file->major = (int)load_u16(payload.data);
    file->minor = (int)load_u16(payload.data + 2);
    const uint8_t *counts = payload.data + SPR_NAME_COUNTS;
    unsigned before = load_u16(counts + 2 * SPR_NAME_ENTITY);
    unsigned last = before + load_u16(counts + 2 * SPR_NAME_ANIMATION);
    Bytes text = skip(payload, SPR_NAME_TEXT);
    for (unsigned i = 0; i < last; i++) {
        const uint8_t *end = memchr(text.data, 0, text.size);
        if (!end) return;
        if (i >= before) *PUSH(arena, &file->animation_names) = (const char *)text.data;
        text = skip(text, (size_t)(end + 1 - text.data));
    }
}

bool chunks_try_read(Arena *arena, Bytes spr, ChunkFile *file) {
    *file = (ChunkFile){.stray = spr, .size = spr.size};
    if (spr.size > SPR_FILE_LIMIT || !has_printable_tag(spr) ||
        (!layout_of(spr.data)->tag && !size_field_fits(spr)))
        return false;
    int pages = 0;
    while (file->chunks.count < MOST_CHUNKS && starts_a_chunk(file->stray)) {
        Chunk chunk = read_chunk(arena, spr, spr.size - file->stray.size);
        chunk.page = chunk.kind == CHUNK_PAGE && (chunk.count || chunk.slot) ? pages++ : NO_PAGE;
        if (chunk.kind == CHUNK_NAMES && !file->named) read_names(arena, chunk.payload, file);
        *PUSH(arena, &file->chunks) = chunk;
        file->stray = skip(file->stray, chunk.whole.size);
    }
    return true;
}

bool chunks_read(Arena *arena, const char *path, Bytes spr, ChunkFile *file, Report *report) {
    const Place place = {.file = path};
    if (spr.size > SPR_FILE_LIMIT)
        return report_error(report, S2S_KIND_LIMIT, &place, "it is larger than %d MB",
                            SPR_FILE_LIMIT >> 20);
    return chunks_try_read(arena, spr, file) ||
           report_error(report, S2S_KIND_INPUT, &place, "this is not a .spr: %s",
                        spr.size ? "it does not start with a chunk, such as CMAP" : "it is empty");
}

const Chunk *chunks_find(const ChunkFile *file, const char *tag) {
    for (int i = 0; i < file->chunks.count; i++)
        if (!strcmp(file->chunks.items[i].tag, tag)) return &file->chunks.items[i];
    return NULL;
}

const char *chunks_animation_name(const ChunkFile *file, const Chunk *animation) {
    if (animation->slot >= (uint32_t)file->animation_names.count) return NULL;
    const char *name = file->animation_names.items[animation->slot];
    return *name ? name : NULL;
}
