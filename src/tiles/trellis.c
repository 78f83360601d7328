/* Each column of bytes is a chain in which a byte's cost depends on the one above. A beam search
 * goes down the left column of a strip, and then down the right one, given the left's ranks. */
#include "tiles/trellis.h"

#include "base/logarithms.h"

#include <string.h>

enum { BEAM = 3 /* paths; one is 4% larger, and more gain under 1% */ };
/* A path that is this many bits behind the best seldom catches up. */
#define HOPELESS_BITS 5.0F
#define FORBIDDEN 1e30F

typedef struct {
    float cost;
    uint8_t byte, rank, parent;
} Path;

/* The paths that reach one row, cheapest first, each with another byte. */
typedef struct {
    Path paths[BEAM];
    int count;
} Beam;

/* One block's search. Errors are in bits. */
typedef struct {
    const Trellis *trellis;
    const Block *block;
    float per_error; /* the bits that a unit of weighted error is worth */
    float scale;     /* the same, times the weight of the pixel in hand */
    uint8_t left_ranks[LARGEST_OBJ_SIDE];
    float errors[2][BANK_SIZE]; /* at 4bpp: of each entry, for the two pixels of the byte in hand */
    Rgba wanted;                /* at 8bpp: that byte's colour */
} Chooser;

void trellis_init(Trellis *trellis, const TileWriter *writer, const uint16_t *colors, int bpp) {
    *trellis = (Trellis){.writer = writer, .bpp = bpp};
    for (int left = 0; left < RANKS; left++) {
        float chance = 0;
        for (int right = 0; right < RANKS; right++)
            chance += ldexpf(1, -writer->cheapest[left][right].bits +
                                    (right == RANK_LITERAL) * LITERAL_BITS);
        trellis->left_bits[left] = -(float)portable_log2(chance);
    }
    for (int i = 0; i < PALETTE_ENTRIES; i++) {
        Rgba colour = rgba_from_rgb555(colors[i]);
        trellis->channels[0][i] = colour.r;
        trellis->channels[1][i] = colour.g;
        trellis->channels[2][i] = colour.b;
    }
}

static inline float entry_error(const Chooser *chooser, Rgba wanted, int entry) {
    const Trellis *trellis = chooser->trellis;
    float r = trellis->channels[0][entry] - (float)wanted.r;
    float g = trellis->channels[1][entry] - (float)wanted.g;
    float b = trellis->channels[2][entry] - (float)wanted.b;
    return (r * r + g * g + b * b) * chooser->scale;
}

static void weigh_bank(Chooser *chooser, int at, float *restrict errors) {
    const BlockSource *source = &chooser->block->source;
    int bank = source->first_entry - 1;
    bool is_clear = !chooser->block->pixels[at];
    Rgba wanted = source->colours[at];
    chooser->scale = chooser->per_error * source->weights[at];
    for (int i = 0; i < BANK_SIZE; i++) errors[i] = entry_error(chooser, wanted, bank + i);
    for (int i = is_clear ? 1 : source->entry_count + 1; i < BANK_SIZE; i++) errors[i] = FORBIDDEN;
    errors[0] = is_clear ? 0 : FORBIDDEN;
}

static void take_byte(Chooser *chooser, int column, int y) {
    int row = y * chooser->block->width;
    if (chooser->trellis->bpp == 8) {
        chooser->wanted = chooser->block->source.colours[row + column];
        chooser->scale = chooser->per_error * chooser->block->source.weights[row + column];
        return;
    }
    for (int i = 0; i < 2; i++) weigh_bank(chooser, row + 2 * column + i, chooser->errors[i]);
}

static inline float byte_error(const Chooser *chooser, int byte) {
    if (chooser->trellis->bpp == 4)
        return chooser->errors[0][byte & 15] + chooser->errors[1][byte >> 4];
    const BlockSource *source = &chooser->block->source;
    return (unsigned)(byte - source->first_entry) < (unsigned)source->entry_count
               ? entry_error(chooser, chooser->wanted, byte)
               : FORBIDDEN;
}

/* Returns what a path must now cost less than, to be worth offering. */
static float offer(Beam *beam, Path path) {
    int place = 0;
    while (place < beam->count && beam->paths[place].byte != path.byte) place++;
    if (place == beam->count && place < BEAM) beam->paths[beam->count++].cost = FORBIDDEN;
    place = min_int(place, BEAM - 1);
    if (path.cost < beam->paths[place].cost) {
        for (; place && beam->paths[place - 1].cost > path.cost; place--)
            beam->paths[place] = beam->paths[place - 1];
        beam->paths[place] = path;
    }
    return min_float(beam->paths[0].cost + HOPELESS_BITS,
                     beam->count == BEAM ? beam->paths[BEAM - 1].cost : FORBIDDEN);
}

/* `nearest` is the byte with the least error: the only one that is worth a literal. */
static void extend(const Chooser *chooser, const Beam *above, const float *rank_bits, int nearest,
                   Beam *beam) {
    const TileWriter *writer = chooser->trellis->writer;
    float least_error = nearest ? byte_error(chooser, nearest) : 0, bar = FORBIDDEN;
    beam->count = 0;
    for (int parent = 0; parent < above->count; parent++) {
        Path from = above->paths[parent];
        int rank = writer->rank_of[from.byte][nearest];
        Path exact = {from.cost + least_error + rank_bits[rank], (uint8_t)nearest, (uint8_t)rank,
                      (uint8_t)parent};
        if (exact.cost < bar) bar = offer(beam, exact);
        const uint8_t *successors = writer->code->successors[from.byte];
        for (rank = RANK_LITERAL + 1; nearest && rank < RANKS; rank++) {
            float cost = from.cost + rank_bits[rank] + byte_error(chooser, successors[rank]);
            if (cost < bar && successors[rank] != nearest)
                bar = offer(beam, (Path){cost, successors[rank], (uint8_t)rank, (uint8_t)parent});
        }
    }
    while (beam->paths[beam->count - 1].cost > bar) beam->count--;
}

static void store_byte(const Chooser *chooser, uint8_t *pixels, int column, int y, int byte) {
    uint8_t *row = pixels + y * chooser->block->width;
    if (chooser->trellis->bpp == 8) {
        row[column] = (uint8_t)byte;
    } else {
        row[2 * column] = byte & 15;
        row[2 * column + 1] = (uint8_t)(byte >> 4);
    }
}

static void choose_column(Chooser *chooser, int column, StripSpan span, uint8_t *pixels) {
    const Trellis *trellis = chooser->trellis;
    bool is_right = column % STRIP_BYTES;
    Beam beams[LARGEST_OBJ_SIDE + 1];
    beams[span.first] = (Beam){.count = 1};
    for (int y = span.first; y < span.end; y++) {
        float right_bits[RANKS];
        for (int rank = 0; is_right && rank < RANKS; rank++)
            right_bits[rank] = trellis->writer->cheapest[chooser->left_ranks[y]][rank].bits;
        int nearest = block_byte(chooser->block, trellis->bpp, column, y);
        if (nearest) take_byte(chooser, column, y);
        extend(chooser, &beams[y], is_right ? right_bits : trellis->left_bits, nearest,
               &beams[y + 1]);
    }
    for (int y = span.end - 1, place = 0; y >= span.first; y--) {
        Path path = beams[y + 1].paths[place];
        store_byte(chooser, pixels, column, y, path.byte);
        chooser->left_ranks[y] = path.rank;
        place = path.parent;
    }
}

void trellis_choose(const Trellis *trellis, const Block *block, float lambda, uint8_t *pixels) {
    memcpy(pixels, block->pixels, (size_t)block->width * block->height);
    if (!block->source.colours) return;
    Chooser chooser = {trellis, block, .per_error = 1 / lambda};
    for (int column = 0; column < block_row_bytes(block, trellis->bpp); column += STRIP_BYTES) {
        StripSpan span = block_strip_span(block, trellis->bpp, column);
        choose_column(&chooser, column, span, pixels);
        choose_column(&chooser, column + 1, span, pixels);
    }
}
