#include "options/group.h"

#include "hardware/ds.h"

enum { MAIN_RAM_KB = 4096, LARGEST_SIZE_KB = 65536, VBLANK_KB = VBLANK_UPLOAD_BYTES / KB };
enum { PERCENT_TICKS = (BUS_CYCLES_PER_TICK + 99) / 100, USUAL_DECODE_PERCENT = 30 };

const ResourceSpec resource_table[RESOURCE_COUNT] = {
    [RESOURCE_OBJS] = {"objs", "objs", "OBJs", "", 1, 1, CONSOLE_OBJS, CONSOLE_OBJS, CONSOLE_OBJS},
    [RESOURCE_MATRICES] = {"matrices", "matrices", "matrices", "", 1, 0, CONSOLE_MATRICES,
                           CONSOLE_MATRICES, CONSOLE_MATRICES},
    [RESOURCE_LINE_CYCLES] = {"line-cycles", "line_cycles", "scanline time", " cycles", 1,
                              TILE_SIDE, CONSOLE_LINE_CYCLES, CONSOLE_LINE_CYCLES,
                              CONSOLE_LINE_CYCLES},
    /* The usual total leaves the game a quarter of vblank. */
    [RESOURCE_UPLOAD] = {"upload", "upload_bytes", "upload time", " KB", KB, 0, VBLANK_KB * 3 / 4,
                         VBLANK_KB, VBLANK_KB},
    [RESOURCE_DECODE] = {"decode", "decode_time", "decoding time", "% of a frame", PERCENT_TICKS, 0,
                         USUAL_DECODE_PERCENT, 100, 100},
    [RESOURCE_VRAM] = {"vram", "vram_bytes", "VRAM", " KB", KB, 1, CONSOLE_VRAM_KB / 2,
                       CONSOLE_VRAM_KB, CONSOLE_VRAM_KB},
    [RESOURCE_SIZE] = {"size", "file_bytes", "file bytes", " KB", KB, 1, MAIN_RAM_KB / 2,
                       LARGEST_SIZE_KB, MAIN_RAM_KB},
    [RESOURCE_COLORS] = {"colors", "colors", "palette room", " colours", 1, BANK_SIZE,
                         PALETTE_ENTRIES, PALETTE_ENTRIES, PALETTE_ENTRIES},
    [RESOURCE_EXT_SLOTS] = {"extended-palettes", "ext_slots", "extended palettes", "", 1, 0,
                            EXT_PALETTES, EXT_PALETTES, EXT_PALETTES},
};

Group group_create(const char *name) {
    Group group = {.name = name, .settings = settings_default()};
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        group.total.of[resource] = resource_table[resource].console;
    return group;
}
