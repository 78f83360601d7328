/* A beam search. The first uncovered pixel in reading order must be under some sprite, and nothing
 * is gained by that sprite starting on a higher row, so a step chooses only a size and a column.
 * Partial covers compete with those that have used as many tiles. */
#include "targets/geds/limbs/cover.h"

#include <limits.h>

enum {
    WORD_BITS = 32,
    MARGIN = 32, /* clear columns on each side of a mask, and clear rows below it */
    /* In a step's rank, where an uncovered pixel costs 1: a pixel of outline, and a sprite. */
    EDGE_COST = 2,
    SPRITE_COST = 30
};

typedef struct BeamStep {
    const struct BeamStep *before;
    int size, x, y; /* the sprite that this step adds, in the mask's columns */
    int pixels;     /* still uncovered */
    int rank;       /* lower is more promising */
    SizeMix spare;
    uint32_t *mask; /* a bit for each uncovered pixel; made only if the step is expanded */
} BeamStep;

typedef struct {
    BeamStep *steps; /* by rising rank */
    int count;
} Beam;

typedef struct {
    Arena *arena;
    int stride, rows, breadth;
    Beam *beams; /* by the tiles used */
} BeamSearch;

static int count_bits(uint64_t bits) {
    /* Baseline x86-64 has no instruction for it, and the compiler's fallback is a call. */
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* At least 33 pixels of a row, from column `x`. */
static uint64_t bits_from(const uint32_t *row, int x) {
    const uint32_t *at = row + (unsigned)x / WORD_BITS;
    return ((uint64_t)at[1] << WORD_BITS | at[0]) >> (unsigned)x % WORD_BITS;
}

static bool bit_at(const uint32_t *row, int x) {
    return row[(unsigned)x / WORD_BITS] >> (unsigned)x % WORD_BITS & 1;
}

static uint32_t *mask_of(const BeamSearch *search, Block bitmap, int *pixels) {
    uint32_t *mask = NEW_ARRAY(search->arena, uint32_t, search->stride * search->rows);
    for (int y = 0; y < bitmap.height; y++)
        for (int x = 0; x < bitmap.width; x++) {
            unsigned set = bitmap.pixels[y * bitmap.width + x] != 0;
            mask[y * search->stride + (x + MARGIN) / WORD_BITS] |= set << x % WORD_BITS;
            *pixels += (int)set;
        }
    return mask;
}

static uint32_t *mask_after(const BeamSearch *search, const BeamStep *step) {
    uint32_t *mask = arena_copy(search->arena, step->before->mask,
                                (size_t)search->stride * (size_t)search->rows, sizeof *mask);
    uint64_t covered = (((uint64_t)1 << stock_width(step->size)) - 1) << step->x % WORD_BITS;
    for (int y = step->y; y < step->y + stock_height(step->size); y++) {
        uint32_t *at = &mask[y * search->stride + step->x / WORD_BITS];
        at[0] &= ~(uint32_t)covered;
        at[1] &= ~(uint32_t)(covered >> WORD_BITS);
    }
    return mask;
}

/* Keeps the beam's best steps. Two that leave the same number of pixels nearly always leave the
 * same pixels, so only the better of them stays. */
static void beam_add(const BeamSearch *search, Beam *beam, const BeamStep *step) {
    if (!beam->steps) beam->steps = arena_alloc_raw(search->arena, search->breadth, sizeof *step);
    int at = 0;
    while (at < beam->count && beam->steps[at].pixels != step->pixels) at++;
    if (at == search->breadth) at--;
    if (at == beam->count)
        beam->count++;
    else if (beam->steps[at].rank <= step->rank)
        return;
    for (; at > 0 && beam->steps[at - 1].rank > step->rank; at--)
        beam->steps[at] = beam->steps[at - 1];
    beam->steps[at] = *step;
}

/* What is left costs tiles for its outline as well as its area, so a step is ranked by both. */
static void try_sprite(const BeamSearch *search, const BeamStep *from, int tiles, int size, int x,
                       int y) {
    int width = stock_width(size), taken = 0, outline = 0, cut = 0;
    uint64_t inside = ((uint64_t)1 << width) - 1, above = 0;
    const uint32_t *row = &from->mask[y * search->stride];
    for (int rows = stock_height(size); rows > 0; rows--, row += search->stride) {
        uint64_t seen = bits_from(row, x), bits = seen & inside;
        taken += count_bits(bits);
        outline += 2 * count_bits((bits & ~(bits << 1)) | (bits & ~above) << WORD_BITS);
        cut += (int)(bits & bit_at(row, x - 1)) + (int)(bits >> (width - 1) & seen >> width & 1);
        above = bits;
    }
    cut += count_bits(above & bits_from(row, x));
    BeamStep step = {from, size, x, y, from->pixels - taken, 0, from->spare, NULL};
    step.rank = from->rank - taken + EDGE_COST * (2 * cut - outline) + SPRITE_COST;
    if (!step.pixels) step.rank = INT_MIN;
    step.spare.count[size]--;
    beam_add(search, &search->beams[tiles + stock_tiles(size)], &step);
}

/* Tries the columns that leave a whole number of tiles to the left or the right end of the run,
 * and the one that takes in a stray pixel further left. The largest sprites also try a plain grid,
 * which is the only way to cover a character that needs all of them. */
static void try_size(const BeamSearch *search, const BeamStep *from, int tiles, int size, int x,
                     int y) {
    uint32_t before = 0, after = 0;
    for (int row = y; row < y + stock_height(size); row++) {
        before |= (uint32_t)bits_from(&from->mask[row * search->stride], x - WORD_BITS);
        after |= (uint32_t)bits_from(&from->mask[row * search->stride], x);
    }
    int left = x - (~before ? __builtin_clz(~before) : WORD_BITS);
    int right = x + (~after ? __builtin_ctz(~after) : WORD_BITS), width = stock_width(size);
    uint32_t in_reach = before >> (WORD_BITS - width) >> 1;
    int furthest = in_reach ? x - width + 1 + __builtin_ctz(in_reach) : x;
    for (int at = furthest; at <= x; at++) {
        bool from_left = (at - left) % TILE_SIDE == 0;
        bool from_right = (right - at) % TILE_SIDE == 0;
        bool aligned =
            (from_right && at + width <= right) || (from_left && at + width - TILE_SIDE < right);
        bool on_grid = size == STOCK_SIZES - 1 && at % width == 0;
        if (at == left || on_grid || (at < left ? at == furthest : aligned))
            try_sprite(search, from, tiles, size, at, y);
    }
}

static void expand(const BeamSearch *search, BeamStep *step, int tiles) {
    if (!step->mask) step->mask = mask_after(search, step);
    int word = step->y * search->stride;
    while (!step->mask[word]) word++;
    int x = word % search->stride * WORD_BITS + __builtin_ctz(step->mask[word]);
    for (int size = 0; size < STOCK_SIZES; size++)
        if (step->spare.count[size] > 0)
            try_size(search, step, tiles, size, x, word / search->stride);
}

static StockCover cover_ending_in(const BeamStep *step, int tiles) {
    StockCover cover = {.tiles = tiles};
    for (; step->before; step = step->before, cover.count++) {
        cover.sprites[cover.count].size = step->size;
        cover.sprites[cover.count].x = step->x - MARGIN;
        cover.sprites[cover.count].y = step->y;
    }
    return cover;
}

StockCover stock_cover(Arena *arena, Block bitmap, SizeMix allowed, int breadth) {
    BeamSearch search = {arena_child(arena), (bitmap.width + 2 * MARGIN) / WORD_BITS + 1,
                         bitmap.height + MARGIN, breadth, NULL};
    int most_tiles = size_mix_tiles(allowed);
    search.beams = NEW_ARRAY(search.arena, Beam, most_tiles + 1);
    BeamStep start = {.spare = allowed};
    start.mask = mask_of(&search, bitmap, &start.pixels);
    beam_add(&search, &search.beams[0], &start);

    StockCover cover = {.tiles = most_tiles, .uncovered = start.pixels};
    for (int tiles = 0; tiles <= most_tiles && cover.uncovered; tiles++) {
        Beam *beam = &search.beams[tiles];
        for (int i = 0; i < beam->count && cover.uncovered; i++) {
            cover.uncovered = min_int(cover.uncovered, beam->steps[i].pixels);
            if (cover.uncovered)
                expand(&search, &beam->steps[i], tiles);
            else
                cover = cover_ending_in(&beam->steps[i], tiles);
        }
    }
    arena_destroy(search.arena);
    return cover;
}

StockCover stock_cover_sparingly(Arena *arena, Block bitmap, SizeMix share, SizeMix allowed,
                                 int breadth) {
    StockCover cover = stock_cover(arena, bitmap, share, breadth);
    bool has_more = size_mix_tiles(share) < size_mix_tiles(allowed);
    return cover.uncovered && has_more ? stock_cover(arena, bitmap, allowed, breadth) : cover;
}
