#include "format/tile_chunk.h"

#include "format/shapes.h"
#include "format/tile_code.h"

#include <string.h>

const char *tile_chunk_tag(const Packed *packed) {
    static const char *const tags[][2] = {{"TILE", "TIL4"}, {"STR8", "STR4"}, {"HUF8", "HUF4"}};
    return tags[packed->code ? 2 : packed->streamed][packed->bpp == 4];
}

void block_write_tiles(Buffer *out, const Block *block, int bpp) {
    uint8_t *tiles = buffer_extend(out, block_bytes(block, bpp));
    for (int y = 0; y < block->height; y++)
        for (int left = 0; left < block->width; left += TILE_SIDE) {
            const uint8_t *row = block->pixels + y * block->width + left;
            uint8_t *to = tiles + tiled_offset(block->width, left, y) * bpp / 8;
            if (bpp == 8) memcpy(to, row, TILE_SIDE);
            for (int x = 0; bpp == 4 && x < TILE_SIDE; x += 2)
                to[x / 2] = (uint8_t)((row[x] & 15) | row[x + 1] << 4);
        }
}

void block_read_tiles(Block *block, const uint8_t *tiles, int bpp) {
    for (int y = 0; y < block->height; y++)
        for (int x = 0; x < block->width; x++) {
            int at = tiled_offset(block->width, x, y);
            block->pixels[y * block->width + x] =
                bpp == 8 ? tiles[at] : tiles[at / 2] >> at % 2 * 4 & 15;
        }
}

/* The blocks in the order that the file numbers them. */
static const Block **by_shape(Arena *arena, const Packed *packed) {
    const Block **order = NEW_ARRAY(arena, const Block *, packed->blocks.count), **next = order;
    for (int shape = 0; shape < SPR_SHAPES; shape++)
        for (const Block *block = packed->blocks.items; block < LIST_END(packed->blocks); block++)
            if (block->width == spr_shape_width(shape) && block->height == spr_shape_height(shape))
                *next++ = block;
    return order;
}

static void write_raw(Buffer *payload, const Packed *packed, const Block **order) {
    buffer_u32(payload, 0);
    for (int i = 0; i < packed->blocks.count; i++)
        block_write_tiles(payload, order[i], packed->bpp);
    store_u32(payload->data, (uint32_t)(payload->size - 4) / (TILE_PIXELS * packed->bpp / 8));
}

static void pad_to(Buffer *payload, size_t size) {
    if (payload->size < size) buffer_extend(payload, size - payload->size);
}

/* Returns the block's directory entry. */
static uint32_t write_block(Buffer *payload, const TileWriter *writer, const Block *block,
                            int bpp) {
    pad_to(payload, block_bytes(block, bpp));
    if (!block->is_raw) return (uint32_t)tile_writer_block(writer, block, bpp, payload);
    buffer_extend(payload, -payload->size % 4);
    uint32_t entry = (uint32_t)payload->size | SPR_BLOCK_IS_RAW;
    block_write_tiles(payload, block, bpp);
    return entry;
}

/* The player wants a block's raw size on either side of its start, so that no stream can lead it
 * out of the chunk. With the largest blocks first, that takes next to no padding. */
static void write_compressed(Buffer *payload, const Packed *packed, const Block **order) {
    int count = packed->blocks.count;
    const TileWriter *writer = tile_writer_create(payload->arena, packed->code);
    buffer_u32(payload, count);
    buffer_extend(payload, 4 * (size_t)count);
    size_t least = payload->size + 4 * SPR_CODE_TABLE_WORDS;
    tile_writer_tables(writer, payload);
    for (int area = LARGEST_BLOCK_PIXELS; area >= TILE_PIXELS; area /= 2)
        for (int i = 0; i < count; i++) {
            if (order[i]->width * order[i]->height != area) continue;
            uint32_t entry = write_block(payload, writer, order[i], packed->bpp);
            store_u32(payload->data + 4 + 4 * i, entry);
            size_t reach = entry + block_bytes(order[i], packed->bpp) + SPR_CODE_READ_AHEAD;
            if (reach > least) least = reach;
        }
    pad_to(payload, least);
    buffer_extend(payload, -payload->size % 4);
}

void tile_chunk_write(Buffer *out, const Packed *packed) {
    Buffer payload = {.arena = arena_child(out->arena)};
    (packed->code ? write_compressed : write_raw)(&payload, packed,
                                                  by_shape(payload.arena, packed));
    buffer_append(out, payload.data, payload.size);
    arena_destroy(payload.arena);
}

int tile_chunk_bytes(Arena *arena, const Packed *packed) {
    Buffer out = {.arena = arena_child(arena)};
    tile_chunk_write(&out, packed);
    arena_destroy(out.arena);
    return (int)out.size;
}

int tile_chunk_overhead(int block_count) {
    return 4 * (1 + block_count) + TILE_TABLE_BYTES;
}
