/* The payload of a .spr's chunk of tiles, raw or compressed. */
#ifndef FORMAT_TILE_CHUNK_H
#define FORMAT_TILE_CHUNK_H

#include "base/bytes.h"
#include "format/packed.h"

const char *tile_chunk_tag(const Packed *packed);
/* Appends the payload. Blocks go shape by shape, and within a shape in their own order. */
void tile_chunk_write(Buffer *out, const Packed *packed);
int tile_chunk_bytes(Arena *arena, const Packed *packed);
/* The bytes of a compressed payload that belong to no block. */
int tile_chunk_overhead(int block_count);

/* Appends a block's pixels as 8x8 tiles. */
void block_write_tiles(Buffer *out, const Block *block, int bpp);
/* The reverse: fills in `block->pixels`. */
void block_read_tiles(Block *block, const uint8_t *tiles, int bpp);

#endif
