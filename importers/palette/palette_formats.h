/* What the readers of palette files share. A reader that returns false has reported why. */
#ifndef IMPORTERS_PALETTE_PALETTE_FORMATS_H
#define IMPORTERS_PALETTE_PALETTE_FORMATS_H

#include "importers/palette/palette.h"

typedef struct {
    Arena *arena;
    Place place;
    PaletteFile *palette;
    Report *report;
} PaletteReader;

#define palette_refuse(reader, ...)                                                                \
    report_error((reader)->report, S2S_KIND_INPUT, &(reader)->place, __VA_ARGS__)

/* Refuses a file of another kind, which `name` describes, and lists the kinds that are read. */
bool palette_refuse_format(PaletteReader *reader, const char *name);
bool palette_add_rgb(PaletteReader *reader, uint8_t red, uint8_t green, uint8_t blue);

typedef bool PaletteFormat(PaletteReader *reader, Bytes contents);

/* The reader for a RIFF palette, Photoshop swatches, a BMP or a GIF; or NULL. */
PaletteFormat *palette_table_format(Bytes contents);

/* A Photoshop colour table has no signature, only a size. */
bool palette_has_act_size(Bytes contents);
bool palette_read_act(PaletteReader *reader, Bytes contents);

/* `text` is UTF-8. */
bool palette_is_text(Bytes text);
bool palette_read_text(PaletteReader *reader, Bytes text);

#endif
