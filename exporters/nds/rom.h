/* A .nds that holds the viewer and some .spr files. */
#ifndef EXPORTERS_NDS_ROM_H
#define EXPORTERS_NDS_ROM_H

#include "playback/ensemble.h"

typedef struct {
    const char *name; /* its path or its name, for errors; the ROM shows the last component */
    Bytes spr;
} RomFile;

/* All zero for plain grey. */
typedef struct {
    Rgba colour;
    Image picture; /* over the colour, from the screen's top-left corner */
} RomBackground;

typedef struct {
    const RomFile *files;
    int file_count;
    const char *animation; /* of the first file: a name, else an index; NULL for its first */
    bool has_origin;       /* otherwise the viewer centres each character */
    int origin_x, origin_y;
    bool plain; /* only the first file's character, with no text and no buttons */
    RomBackground background;
} RomRequest;

/* False, with an error that says what to install, when this build has no viewer. `encode_rom` asks
 * too; ask first to fail before a long conversion. */
bool rom_check_available(Report *report);

bool encode_rom(Arena *arena, const RomRequest *request, Bytes *rom, Report *report);

/* Everyone in `lineup` at once. `ensemble_open` tells whether they will load. */
bool encode_group_rom(Arena *arena, const Lineup *lineup, const RomBackground *background,
                      bool plain, Bytes *rom, Report *report);

#endif
