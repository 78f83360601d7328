/* A game's own palette, for `--palette`. The contents decide the format. */
#ifndef IMPORTERS_PALETTE_PALETTE_H
#define IMPORTERS_PALETTE_PALETTE_H

#include "base/bytes.h"
#include "base/report.h"
#include "hardware/ds.h"

enum { PALETTE_MAX_COLORS = PALETTE_ENTRIES };

/* RGB555 by index. Entry 0 is transparent, whatever its colour. */
typedef struct {
    uint16_t colors[PALETTE_MAX_COLORS];
    int count;
} PaletteFile;

/* Colours keep the indices that they have in the file, except that a PNG with no colour table is a
 * swatch: its distinct opaque colours, in reading order, take the indices from 1.
 * docs/command-line.md lists the formats. */
bool palette_load(Arena *arena, const char *path, PaletteFile *palette, Report *report);

#endif
