/* Trellis quantisation: moving a block's pixels to other palette entries, where the bits that this
 * saves in the tile code are worth the error. */
#ifndef TILES_TRELLIS_H
#define TILES_TRELLIS_H

#include "format/tile_code.h"

typedef struct {
    const TileWriter *writer;
    int bpp;
    float left_bits[RANKS]; /* what a left rank costs, on average over the right ones */
    float channels[3][PALETTE_ENTRIES];
} Trellis;

/* `colors` is the whole palette, in RGB555. */
void trellis_init(Trellis *trellis, const TileWriter *writer, const uint16_t *colors, int bpp);

/* Fills `pixels` with what minimises the block's weighted squared error plus `lambda` times its
 * bits. Clear pixels stay clear, and no others become so. */
void trellis_choose(const Trellis *trellis, const Block *block, float lambda, uint8_t *pixels);

#endif
