/* Laying out the palette: which entries there are, and which of them each picture may use. */
#ifndef TILES_PALETTE_H
#define TILES_PALETTE_H

#include "options/options.h"
#include "tiles/quantise.h"

/* Texels that must all draw on one section of the palette. */
typedef struct {
    Histogram histogram;
    uint32_t recolours; /* the skins that recolour them: such texels share entries with no others */
    int section;        /* set by `palette_choose` */
} ColourGroup;

/* Consecutive entries: a bank at 4bpp. */
typedef struct {
    int first;
    Entries entries;
} PaletteSection;

typedef struct {
    LIST(PaletteSection) sections;
    uint16_t colors[PALETTE_ENTRIES];
    int first_color, color_count; /* as in Packed */
} Palette;

/* How many different values of `recolours` the options leave room for. */
int palette_most_classes(const Options *options);

Palette palette_choose(Arena *arena, const Options *options, int refinements, ColourGroup *groups,
                       int count);

#endif
