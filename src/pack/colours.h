/* Giving the planned pictures their palette. */
#ifndef PACK_COLOURS_H
#define PACK_COLOURS_H

#include "plan/plan.h"
#include "tiles/palette.h"

typedef struct {
    Palette palette;
    LIST(ColourGroup) groups;
    const float *exposures; /* see pack/exposure.h; NULL where colours and bits are not scarce */
    uint8_t *
        *nearest; /* for each section and colour: its palette index, or 0 until it is asked for */
} Colouring;

/* Chooses the palette for the pictures in use, sets each piece's `group`, and fills in the colours
 * and recolours of `packed`. */
Colouring colours_choose(Arena *arena, Plan *plan, Packed *packed);

/* The palette index for a texel of `cut`. */
static inline int colours_index(const Colouring *colouring, const Piece *piece, Rgba texel) {
    int number = colouring->groups.items[piece->group].section;
    uint16_t colour = rgb555_from_rgba(texel);
    uint8_t *index = &colouring->nearest[number][colour];
    const PaletteSection *section = &colouring->palette.sections.items[number];
    if (!*index)
        *index = (uint8_t)(section->first + entries_nearest(&section->entries, colour, NULL));
    return *index;
}

#endif
