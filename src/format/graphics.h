/* The palettes, tile sets and pages of a .spr, as libgeds' loader would number them. */
#ifndef FORMAT_GRAPHICS_H
#define FORMAT_GRAPHICS_H

#include "format/chunks.h"

enum { GRAPHICS_PALETTES = 256, GRAPHICS_TILE_SETS = 4 };

typedef struct {
    const Chunk *chunk; /* NULL for the page that the engine makes up when a file has none */
    const Chunk *tiles; /* or NULL */
    int width, height;  /* of a block, in tiles */
    int count;
} SprPage;

typedef struct {
    /* The last chunk for each slot and set, or NULL. */
    const Chunk *palettes[GRAPHICS_PALETTES], *tile_sets[GRAPHICS_TILE_SETS];
    LIST(SprPage) pages;
} SprGraphics;

SprGraphics *graphics_gather(Arena *arena, const ChunkFile *file);

/* A 16x16 block for every four tiles. */
SprPage graphics_default_page(const Chunk *tiles);
int page_first_tile(const SprPage *page, int block);
/* Whether the file has all of the block's tiles. */
bool page_has_tiles(const SprPage *page, int block);

#endif
