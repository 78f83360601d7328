/* Choosing a few RGB555 colours to stand for many. */
#ifndef TILES_QUANTISE_H
#define TILES_QUANTISE_H

#include "base/arena.h"
#include "base/image.h"
#include "hardware/ds.h"

#include <stdint.h>

enum { RGB555_COLOURS = 1 << 15 };

/* Squared, between the colours alone. */
static inline int rgba_distance(Rgba a, Rgba b) {
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

typedef struct {
    uint16_t colour;
    float weight;
} Swatch;

/* Distinct colours, with how much each is seen. */
typedef LIST(Swatch) Histogram;

/* Adds to one histogram at a time. */
typedef struct {
    Arena *arena;
    uint16_t *positions; /* for each colour, its place in the histogram plus one */
    Histogram histogram;
} Tally;

Tally tally_create(Arena *arena);
/* Hands over the histogram, and starts an empty one. */
Histogram tally_take(Tally *tally);

static inline void tally_add(Tally *tally, uint16_t colour, float weight) {
    if (!tally->positions[colour]) {
        PUSH(tally->arena, &tally->histogram)->colour = colour;
        tally->positions[colour] = (uint16_t)tally->histogram.count;
    }
    tally->histogram.items[tally->positions[colour] - 1].weight += weight;
}

/* Colours laid out for a vectorised search. */
typedef struct {
    int count;
    int16_t channels[3][PALETTE_ENTRIES];
} Entries;

void entries_add(Entries *entries, uint16_t colour);
uint16_t entries_colour(const Entries *entries, int index);
/* The index of the nearest entry; there must be one. `distance` may be NULL. */
int entries_nearest(const Entries *entries, uint16_t colour, int *distance);

/* At most `most` entries, no two alike. A histogram that has no more colours keeps them exactly.
 * Each of the `refinements` is a step of k-means. */
Entries quantise(Arena *arena, const Histogram *histogram, int most, int refinements);

/* Makes the entries suit the histogram at least as well as they do, with up to `most` of them. */
void entries_improve(Arena *arena, Entries *entries, const Histogram *histogram, int most);

#endif
