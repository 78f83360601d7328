/* The blocks that a file stores, as a list and as a picture. */
#include "format/graphics.h"
#include "format/shapes.h"
#include "format/tile_chunk.h"
#include "playback/machine.h"

enum { ATLAS_GAP = 1, NARROWEST_ATLAS = 260 };

/* Stock pages repeat a block for each animation that uses it. */
static StoredBlocks stock_blocks(Arena *arena, const Playback *playback) {
    StoredBlocks blocks = {0};
    int tile_count = (int)playback->file.tables[SPR_TABLE_TILES].count;
    uint16_t *shapes_at = NEW_ARRAY(arena, uint16_t, tile_count);
    const SprGraphics *graphics = graphics_gather(arena, &playback->chunks);
    for (const SprPage *page = graphics->pages.items; page < LIST_END(graphics->pages); page++) {
        int shape = spr_shape_of(TILE_SIDE * page->width, TILE_SIDE * page->height);
        for (int i = 0; page->chunk && shape >= 0 && i < page->count; i++)
            if (page_first_tile(page, i) + spr_shape_tiles(shape) <= tile_count)
                shapes_at[page_first_tile(page, i)] |= 1U << shape;
    }
    for (int shape = 0; shape < SPR_SHAPES; shape++)
        for (int tile = 0; tile < tile_count; tile++)
            if (shapes_at[tile] >> shape & 1)
                *PUSH(arena, &blocks) = (StoredBlock){shape, .number = tile};
    return blocks;
}

StoredBlocks machine_blocks(Arena *arena, const Playback *playback) {
    const SprFile *file = &playback->file;
    if (file->stock) return stock_blocks(arena, playback);
    StoredBlocks blocks = {0};
    int first_of_shape[SPR_SHAPES];
    for (int shape = 0; shape < SPR_SHAPES; shape++) {
        first_of_shape[shape] = blocks.count;
        for (int i = 0; i < (int)file->block_count[shape]; i++)
            *PUSH(arena, &blocks) = (StoredBlock){shape, .number = i};
    }
    const SprTable *pieces = &file->tables[SPR_TABLE_PIECES];
    for (size_t i = pieces->count / 2; blocks.count && file->bpp == 4 && i-- > 0;) {
        uint32_t info = pieces->words[2 * i + 1];
        int block = first_of_shape[info >> SPR_PIECE_SHAPE_SHIFT & 15] + (int)(info & 0xFFFF);
        blocks.items[block].bank = (int)(info >> SPR_PIECE_BANK_SHIFT & 15);
    }
    return blocks;
}

Block machine_read_block(const Playback *playback, StoredBlock stored, uint8_t *pixels) {
    const SprFile *file = &playback->file;
    const uint32_t *table = file->tables[SPR_TABLE_TILES].words, *tiles;
    uint32_t decoded[LARGEST_BLOCK_PIXELS / 4];
    Block block = {spr_shape_width(stored.shape), spr_shape_height(stored.shape), .pixels = pixels};
    if (file->compressed) {
        spr_decode_block(file, stored.shape, stored.number, decoded);
        tiles = decoded;
        block.is_raw = table[file->first_tile[stored.shape] + stored.number] & SPR_BLOCK_IS_RAW;
    } else {
        size_t tile = file->stock ? (size_t)stored.number
                                  : file->first_tile[stored.shape] +
                                        (size_t)stored.number * spr_shape_tiles(stored.shape);
        tiles = table + tile * TILE_PIXELS * file->bpp / 32;
    }
    block_read_tiles(&block, (const uint8_t *)tiles, file->bpp);
    return block;
}

static void draw_block(const Playback *playback, StoredBlock stored, Image image, int left,
                       int top) {
    const SprTable *colors = &playback->file.tables[SPR_TABLE_COLORS];
    uint8_t pixels[LARGEST_BLOCK_PIXELS];
    Block block = machine_read_block(playback, stored, pixels);
    for (int y = 0; y < block.height; y++) {
        for (int x = 0; x < block.width; x++) {
            size_t index = pixels[y * block.width + x];
            size_t entry = index + (size_t)stored.bank * BANK_SIZE;
            if (index && entry < colors->count)
                image.pixels[(size_t)(top + y) * image.width + left + x] =
                    rgba_from_rgb555(load_u16((const uint8_t *)colors->words + 2 * entry));
        }
    }
}

/* Lays the blocks out in rows and returns their height. Draws them if the image has pixels. */
static int lay_out(const Playback *playback, StoredBlocks blocks, Image image) {
    int x = 0, top = 0, bottom = 0;
    for (int i = 0; i < blocks.count; i++) {
        int shape = blocks.items[i].shape;
        if (x + spr_shape_width(shape) > image.width) {
            x = 0;
            top = bottom + ATLAS_GAP;
        }
        if (image.pixels) draw_block(playback, blocks.items[i], image, x, top);
        x += spr_shape_width(shape) + ATLAS_GAP;
        bottom = max_int(bottom, top + spr_shape_height(shape));
    }
    return bottom;
}

Image playback_atlas(Arena *arena, Playback *playback) {
    StoredBlocks blocks = machine_blocks(arena, playback);
    Image image = {.width = NARROWEST_ATLAS};
    while ((image.height = lay_out(playback, blocks, image)) > 2 * image.width) image.width *= 2;
    image = image_create(arena, image.width, max_int(image.height, 1));
    lay_out(playback, blocks, image);
    return image;
}
