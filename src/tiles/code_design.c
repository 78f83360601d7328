#include "tiles/code_design.h"

#include <stdlib.h>

enum {
    BITS_SAVED_BY_A_CODE = 5 /* about what a pair with no code loses by taking a literal */
};

typedef struct {
    uint32_t under[BYTE_VALUES][BYTE_VALUES]; /* by the byte above, and the byte */
    uint32_t pairs[RANKS][RANKS];
    uint8_t rank_of[BYTE_VALUES][BYTE_VALUES];
} Counts;

/* Adds to `under`, and to `pairs` by the ranks as they stand. */
static void count_block(Counts *counts, const Block *block, int bpp) {
    for (int column = 0; column < block_row_bytes(block, bpp); column += STRIP_BYTES) {
        StripSpan span = block_strip_span(block, bpp, column);
        for (int y = span.first, above_left = 0, above_right = 0; y < span.end; y++) {
            int left = block_byte(block, bpp, column, y);
            int right = block_byte(block, bpp, column + 1, y);
            counts->under[above_left][left]++;
            counts->under[above_right][right]++;
            counts->pairs[counts->rank_of[above_left][left]][counts->rank_of[above_right][right]]++;
            above_left = left;
            above_right = right;
        }
    }
}

/* Of bytes that are as common, the nearest in value comes first: the palette is sorted. */
static void rank_successors(TileCode *code, Counts *counts, int above) {
    int64_t merits[BYTE_VALUES];
    for (int byte = 0; byte < BYTE_VALUES; byte++)
        merits[byte] = (int64_t)counts->under[above][byte] * BYTE_VALUES -
                       abs(byte % 16 - above % 16) - abs(byte / 16 - above / 16);
    for (int rank = RANK_LITERAL + 1; rank < RANKS; rank++) {
        int best = 0;
        for (int byte = 1; byte < BYTE_VALUES; byte++)
            if (merits[byte] > merits[best]) best = byte;
        code->successors[above][rank] = (uint8_t)best;
        counts->rank_of[above][best] = (uint8_t)rank;
        merits[best] = INT64_MIN;
    }
}

/* Gives the decoder's table away greedily: a pair's first slot earns it a code, and each doubling
 * of its slots saves it a bit. Huffman's method can neither limit lengths nor leave a pair out. */
static void choose_lengths(TileCode *code, const Counts *counts) {
    const uint32_t *uses = (const uint32_t *)counts->pairs;
    uint8_t *lengths = (uint8_t *)code->lengths;
    code->lengths[RANK_LITERAL][RANK_LITERAL] = LONGEST_CODE;
    for (int spare = CODE_SLOTS - 1;;) {
        int best = -1, best_slots = 0;
        int64_t best_gain = 0;
        for (int pair = 0; pair < RANKS * RANKS; pair++) {
            int slots = lengths[pair] ? CODE_SLOTS >> lengths[pair] : 1;
            int64_t gain = (int64_t)uses[pair] * (lengths[pair] ? 1 : BITS_SAVED_BY_A_CODE) *
                           (CODE_SLOTS / slots);
            if (slots > spare || lengths[pair] == 1 || gain <= best_gain) continue;
            best = pair;
            best_slots = slots;
            best_gain = gain;
        }
        if (best < 0) return;
        lengths[best] = lengths[best] ? lengths[best] - 1 : LONGEST_CODE;
        spare -= best_slots;
    }
}

TileCode *code_design(Arena *arena, const Block *blocks, int count, int bpp) {
    TileCode *code = NEW(arena, TileCode);
    Arena *scratch = arena_child(arena);
    Counts *counts = NEW(scratch, Counts);
    for (int i = 0; i < count; i++) count_block(counts, &blocks[i], bpp);
    for (int above = 0; above < BYTE_VALUES; above++) rank_successors(code, counts, above);
    counts->pairs[RANK_LITERAL][RANK_LITERAL] = 0; /* where the first pass put every row */
    for (int i = 0; i < count; i++) count_block(counts, &blocks[i], bpp);
    choose_lengths(code, counts);
    arena_destroy(scratch);
    return code;
}
