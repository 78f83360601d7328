/* Random characters that keep every rule in pack/packed.h. */
#ifndef TESTS_FORMAT_RANDOM_PACKED_H
#define TESTS_FORMAT_RANDOM_PACKED_H

#include "format/packed.h"

enum { RANDOM_SKINS = 4 };

/* From `low` to `high`, both included. */
static inline int random_between(uint64_t *state, int low, int high) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return high <= low ? low : low + (int)((*state >> 33) % (uint64_t)(high - low + 1));
}

typedef enum {
    RANDOM_ANY,
    RANDOM_MIRRORABLE, /* no texel can fall in the first column of an affine box */
    RANDOM_SMALL       /* a few KB */
} RandomKind;

/* The seed's two low bits choose 4bpp and streaming. */
Packed random_packed(Arena *arena, uint64_t seed, RandomKind kind);
/* Gives a streamed character a tile code that suits it, and leaves every fifth block raw. */
void compress_exactly(Arena *arena, Packed *packed);
Matrix matrix_for(double angle, double scale_x, double scale_y);

#endif
