/* A .nds that holds the viewer and some .spr files. */
#ifndef EXPORTERS_NDS_ROM_H
#define EXPORTERS_NDS_ROM_H

#include "base/bytes.h"
#include "base/report.h"

typedef struct {
    const char *name; /* its path or its name, for errors; the ROM shows the last component */
    Bytes spr;
} RomFile;

typedef struct {
    const RomFile *files;
    int file_count;
    const char *animation; /* of the first file: a name, else an index; NULL for its first */
    bool has_origin;       /* otherwise the viewer centres each character */
    int origin_x, origin_y;
    bool plain; /* only the first file's character, on grey, with no text and no buttons */
} RomRequest;

/* False, with an error that says what to install, when this build has no viewer. `encode_rom` asks
 * too; ask first to fail before a long conversion. */
bool rom_check_available(Report *report);

bool encode_rom(Arena *arena, const RomRequest *request, Bytes *rom, Report *report);

#endif
