#include "format/tile_code.h"

#include <assert.h>

enum { FIRST_SUCCESSOR_PAGE = 2 * CODE_SLOTS / BYTE_VALUES };

/* The decoder's time in sixteenths of a timer tick, fitted to the emulator's. The console test
 * `decoding` holds them to it. */
enum {
    TIME_UNIT = 16,
    TIME_A_BLOCK = 6400,
    TIME_A_WORD = 37,
    TIME_A_STRIP = 400,
    TIME_A_ROW = 320,
    TIME_A_RAW_WORD = 108
};

static int pair_bits(const TileCode *code, int left, int right) {
    int literals = (left == RANK_LITERAL) + (right == RANK_LITERAL);
    return code->lengths[left][right] ? code->lengths[left][right] + literals * LITERAL_BITS
                                      : UINT8_MAX;
}

static RankPair cheapest_pair(const TileCode *code, int left, int right) {
    RankPair best = {.bits = UINT8_MAX};
    for (int as_literal = 0; as_literal < 4; as_literal++) {
        int l = as_literal & 1 ? RANK_LITERAL : left, r = as_literal & 2 ? RANK_LITERAL : right;
        if (pair_bits(code, l, r) < best.bits)
            best = (RankPair){(uint8_t)l, (uint8_t)r, (uint8_t)pair_bits(code, l, r)};
    }
    return best;
}

/* Shorter codes come first, so that each starts at a multiple of its slots in the table. */
static void assign_prefixes(TileWriter *writer) {
    int slot = 0;
    for (int length = 1; length <= LONGEST_CODE; length++)
        for (int left = 0; left < RANKS; left++)
            for (int right = 0; right < RANKS; right++) {
                if (writer->code->lengths[left][right] != length) continue;
                writer->prefixes[left][right] = (uint16_t)(slot >> (LONGEST_CODE - length));
                slot += CODE_SLOTS >> length;
            }
    assert(slot <= CODE_SLOTS && writer->code->lengths[RANK_LITERAL][RANK_LITERAL]);
}

TileWriter *tile_writer_create(Arena *arena, const TileCode *code) {
    TileWriter *writer = NEW(arena, TileWriter);
    writer->code = code;
    for (int above = 0; above < BYTE_VALUES; above++)
        for (int rank = RANKS - 1; rank > RANK_LITERAL; rank--)
            writer->rank_of[above][code->successors[above][rank]] = (uint8_t)rank;
    for (int left = 0; left < RANKS; left++)
        for (int right = 0; right < RANKS; right++)
            writer->cheapest[left][right] = cheapest_pair(code, left, right);
    assign_prefixes(writer);
    return writer;
}

static unsigned page_of(int rank) {
    return rank == RANK_LITERAL ? 0 : FIRST_SUCCESSOR_PAGE + rank - 1;
}

void tile_writer_tables(const TileWriter *writer, Buffer *out) {
    uint8_t *tables = buffer_extend(out, TILE_TABLE_BYTES);
    for (int left = 0; left < RANKS; left++)
        for (int right = 0; right < RANKS; right++) {
            int length = writer->code->lengths[left][right];
            int slots = length ? CODE_SLOTS >> length : 0;
            for (int i = 0; i < slots; i++)
                store_u16(tables + 2 * (writer->prefixes[left][right] * slots + i),
                          length | page_of(left) << 8 | page_of(right) << 12);
        }
    for (int rank = RANK_LITERAL + 1; rank < RANKS; rank++)
        for (int above = 0; above < BYTE_VALUES; above++)
            tables[page_of(rank) * BYTE_VALUES + above] = writer->code->successors[above][rank];
}

static bool row_is_clear(const Block *block, int bpp, int column, int y) {
    return !(block_byte(block, bpp, column, y) | block_byte(block, bpp, column + 1, y));
}

StripSpan block_strip_span(const Block *block, int bpp, int column) {
    StripSpan span = {0, block->height};
    while (span.end > 0 && row_is_clear(block, bpp, column, span.end - 1)) span.end--;
    while (span.first < span.end && row_is_clear(block, bpp, column, span.first)) span.first++;
    return span;
}

/* The two streams of one block. Literals are read backwards, so they fill their array that way. */
typedef struct {
    uint8_t literals[LARGEST_BLOCK_PIXELS], codes[LARGEST_BLOCK_PIXELS];
    int literal_count, code_bytes;
    uint32_t pending;
    int pending_bits;
} Streams;

static void put_bits(Streams *streams, unsigned value, int bits) {
    streams->pending = streams->pending << bits | value;
    streams->pending_bits += bits;
    if (streams->pending_bits < 16) return;
    streams->pending_bits -= 16;
    store_u16(streams->codes + streams->code_bytes, streams->pending >> streams->pending_bits);
    streams->code_bytes += 2;
}

static void put_literal(Streams *streams, int byte) {
    streams->literals[LARGEST_BLOCK_PIXELS - ++streams->literal_count] = (uint8_t)byte;
}

static void put_strip(const TileWriter *writer, const Block *block, int bpp, int column,
                      Streams *streams) {
    StripSpan span = block_strip_span(block, bpp, column);
    int row_bits = __builtin_ctz(block->height);
    put_bits(streams, span.end ? span.first : 1, row_bits);
    put_bits(streams, span.end ? span.end - 1 : 0, row_bits);
    for (int y = span.first, above_left = 0, above_right = 0; y < span.end; y++) {
        int left = block_byte(block, bpp, column, y), right = block_byte(block, bpp, column + 1, y);
        RankPair pair =
            writer
                ->cheapest[writer->rank_of[above_left][left]][writer->rank_of[above_right][right]];
        put_bits(streams, writer->prefixes[pair.left][pair.right],
                 writer->code->lengths[pair.left][pair.right]);
        if (pair.left == RANK_LITERAL) put_literal(streams, left);
        if (pair.right == RANK_LITERAL) put_literal(streams, right);
        above_left = left;
        above_right = right;
    }
}

size_t tile_writer_block(const TileWriter *writer, const Block *block, int bpp, Buffer *out) {
    Streams streams;
    streams.literal_count = streams.code_bytes = streams.pending_bits = 0;
    streams.pending = 0;
    for (int column = 0; column < block_row_bytes(block, bpp); column += STRIP_BYTES)
        put_strip(writer, block, bpp, column, &streams);
    put_bits(&streams, 0, 15);
    buffer_extend(out, (out->size + streams.literal_count) % 2);
    buffer_append(out, streams.literals + LARGEST_BLOCK_PIXELS - streams.literal_count,
                  streams.literal_count);
    size_t start = out->size;
    buffer_append(out, streams.codes, streams.code_bytes);
    return start;
}

int block_decode_time(const Block *block, int bpp) {
    int words = block_bytes(block, bpp) / 4;
    int time = TIME_A_BLOCK + words * (block->is_raw ? TIME_A_RAW_WORD : TIME_A_WORD);
    for (int column = 0; !block->is_raw && column < block_row_bytes(block, bpp);
         column += STRIP_BYTES) {
        StripSpan span = block_strip_span(block, bpp, column);
        time += TIME_A_STRIP + (span.end - span.first) * TIME_A_ROW;
    }
    return (time + TIME_UNIT - 1) / TIME_UNIT;
}
