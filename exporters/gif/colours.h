/* Colour tables for GIF frames: exact where 256 entries are enough, and otherwise reduced. */
#ifndef EXPORTERS_GIF_COLOURS_H
#define EXPORTERS_GIF_COLOURS_H

#include "base/image.h"

enum { GIF_COLOURS = 256 };

/* A pixel under half alpha is clear, and any other is solid. The clear entry has alpha 0. */
typedef struct {
    Rgba entries[GIF_COLOURS];
    int count;
} ColourTable;

/* Fills the table and an index for each pixel. Returns false if there are too many colours. */
bool colours_index_exactly(Arena *arena, Image image, ColourTable *table, uint8_t *indices);

typedef struct Reducer Reducer;

Reducer *reducer_create(Arena *arena);
/* Counts an image's colours. Every call must come before the first `reducer_index`. */
void reducer_learn(Reducer *reducer, Image image);
/* Gives every image the same table, so that still parts of an animation do not flicker. */
void reducer_index(Reducer *reducer, Image image, ColourTable *table, uint8_t *indices);

#endif
