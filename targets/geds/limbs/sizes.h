/* The five block sizes that libgeds sets up correctly, and what a page of each holds. */
#ifndef TARGETS_GEDS_LIMBS_SIZES_H
#define TARGETS_GEDS_LIMBS_SIZES_H

#include "hardware/ds.h"

enum { STOCK_SIZES = 5, STOCK_LARGEST_SIDE = 32, STOCK_PAGE_TILES = 192 };

/* Sizes are numbered by rising area. */
static inline int stock_width(int size) {
    static const int widths[STOCK_SIZES] = {8, 16, 8, 16, 32};
    return widths[size];
}

static inline int stock_height(int size) {
    static const int heights[STOCK_SIZES] = {8, 8, 16, 16, 32};
    return heights[size];
}

static inline int stock_tiles(int size) {
    return stock_width(size) * stock_height(size) / TILE_PIXELS;
}

static inline int stock_page_blocks(int size) {
    return STOCK_PAGE_TILES / stock_tiles(size);
}

/* The number of a size in pixels, or -1. */
static inline int stock_size_of(int width, int height) {
    for (int size = 0; size < STOCK_SIZES; size++)
        if (stock_width(size) == width && stock_height(size) == height) return size;
    return -1;
}

/* So many sprites of each size. */
typedef struct {
    int count[STOCK_SIZES];
} SizeMix;

/* The blocks that the mix's pages of one size hold, beside a clear block in each. */
static inline int size_mix_room(SizeMix mix, int size) {
    return mix.count[size] * (stock_page_blocks(size) - 1);
}

static inline int size_mix_tiles(SizeMix mix) {
    int tiles = 0;
    for (int size = 0; size < STOCK_SIZES; size++) tiles += mix.count[size] * stock_tiles(size);
    return tiles;
}

#endif
