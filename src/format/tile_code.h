/* The code that compressed files store their blocks in. docs/spr-format.md gives the bits.
 *
 * A block is read as strips two bytes wide, each from its first row that is not clear to its last.
 * A byte is given by its rank among the likely successors of the byte above it, or as a literal.
 * One prefix code gives the two ranks of a row. */
#ifndef FORMAT_TILE_CODE_H
#define FORMAT_TILE_CODE_H

#include "base/bytes.h"
#include "format/packed.h"

enum {
    BYTE_VALUES = 256,
    RANK_LITERAL = 0,
    RANKS = 12, /* the literal, and as many successors as leave the tables within the data cache */
    LITERAL_BITS = 8,
    LONGEST_CODE = 9,
    CODE_SLOTS = 1 << LONGEST_CODE, /* in the decoder's table */
    TILE_TABLE_BYTES = 2 * CODE_SLOTS + (RANKS - 1) * BYTE_VALUES,
    STRIP_BYTES = 2
};

struct TileCode {
    uint8_t successors[BYTE_VALUES][RANKS]; /* by the byte above; nothing at RANK_LITERAL */
    /* By the left and the right rank. 0 for a pair with no code, which two literals never are. */
    uint8_t lengths[RANKS][RANKS];
};

typedef struct {
    uint8_t left, right;
    uint8_t bits; /* with the literals' */
} RankPair;

/* A TileCode, turned round for writing. */
typedef struct {
    const TileCode *code;
    uint8_t rank_of[BYTE_VALUES][BYTE_VALUES]; /* by the byte above, and the byte */
    uint16_t prefixes[RANKS][RANKS];
    RankPair cheapest[RANKS][RANKS]; /* the pair itself, or one with literals in its place */
} TileWriter;

TileWriter *tile_writer_create(Arena *arena, const TileCode *code);
/* Appends the tables that the decoder reads. */
void tile_writer_tables(const TileWriter *writer, Buffer *out);
/* Appends a block, and returns the place in `out` that its directory entry points to. */
size_t tile_writer_block(const TileWriter *writer, const Block *block, int bpp, Buffer *out);

/* Rows from `first` up to but not including `end`. */
typedef struct {
    int first, end;
} StripSpan;

static inline int block_row_bytes(const Block *block, int bpp) {
    return block->width * bpp / 8;
}

static inline int block_bytes(const Block *block, int bpp) {
    return block_row_bytes(block, bpp) * block->height;
}

/* Byte `column` of row `y`, as VRAM will hold it. */
static inline int block_byte(const Block *block, int bpp, int column, int y) {
    const uint8_t *row = block->pixels + y * block->width;
    return bpp == 8 ? row[column] : (row[2 * column] & 15) | (row[2 * column + 1] & 15) << 4;
}

/* The rows that are stored of the strip whose left byte is `column`. */
StripSpan block_strip_span(const Block *block, int bpp, int column);

/* The timer ticks that any tick's decoding takes besides, to bring the tables into the cache. */
enum { DECODE_START_TIME = 1500 };

/* The timer ticks that the player takes to decode the block, or to fetch it if it `is_raw`. */
int block_decode_time(const Block *block, int bpp);

#endif
