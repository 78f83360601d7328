#include "exporters/rom.h"

#include "exporters/nds.h"
#include "rom/viewer_image.h"

bool rom_check_available(Report *report) {
    if (viewer_image_size) return true;
    return report_error(report, S2S_KIND_LIMIT, NULL,
                        "this scml2spr was built without an ARM compiler, so it cannot write ROMs; "
                        "install clang and lld, or gcc-arm-none-eabi, and build it again");
}

bool encode_rom(Arena *arena, const RomRequest *request, Bytes *rom, Report *report) {
    return rom_check_available(report) &&
           encode_nds(arena, "SCML2SPR", (Bytes){viewer_image, viewer_image_size},
                      request->files[0].spr, rom, report);
}
