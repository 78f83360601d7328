#include "format/graphics.h"

enum { DEFAULT_SIDE = 2, DEFAULT_TILES = DEFAULT_SIDE * DEFAULT_SIDE };

/* The engine draws a page from whichever set the script loaded, so a wrong set number is harmless
 * there. Here such a page gets the first set that the file has. */
static const Chunk *tiles_for(const SprGraphics *graphics, uint32_t set) {
    if (set < GRAPHICS_TILE_SETS && graphics->tile_sets[set]) return graphics->tile_sets[set];
    for (int i = 0; i < GRAPHICS_TILE_SETS; i++)
        if (graphics->tile_sets[i]) return graphics->tile_sets[i];
    return NULL;
}

SprGraphics *graphics_gather(Arena *arena, const ChunkFile *file) {
    SprGraphics *graphics = NEW(arena, SprGraphics);
    for (int i = 0; i < file->chunks.count; i++) {
        const Chunk *chunk = &file->chunks.items[i];
        if (chunk->kind == CHUNK_PALETTE) graphics->palettes[chunk->slot] = chunk;
        if (chunk->kind == CHUNK_TILES) graphics->tile_sets[chunk->slot] = chunk;
    }
    for (int i = 0; i < file->chunks.count; i++) {
        const Chunk *chunk = &file->chunks.items[i];
        if (chunk->page == NO_PAGE) continue;
        *PUSH(arena, &graphics->pages) = (SprPage){chunk, tiles_for(graphics, chunk->slot),
                                                   chunk->width, chunk->height, chunk->count};
    }
    if (!graphics->pages.count && tiles_for(graphics, 0))
        *PUSH(arena, &graphics->pages) = graphics_default_page(tiles_for(graphics, 0));
    return graphics;
}

SprPage graphics_default_page(const Chunk *tiles) {
    return (SprPage){NULL, tiles, DEFAULT_SIDE, DEFAULT_SIDE,
                     (tiles->count + DEFAULT_TILES - 1) / DEFAULT_TILES};
}

int page_first_tile(const SprPage *page, int block) {
    return page->chunk ? (int)load_u16(page->chunk->items.data + 2 * block) : block * DEFAULT_TILES;
}

bool page_has_tiles(const SprPage *page, int block) {
    return page->tiles &&
           page_first_tile(page, block) + (int64_t)page->width * page->height <= page->tiles->count;
}
