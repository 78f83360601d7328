/* On the console: performs the Script in part 0 of the payload with the files that follow it. */
#include "script.h"

#include "rom/ds.h"
#include "rom/payload.h"

int main(void) {
    static Performance performance;
    const Script *script = payload_part(0);
    SprConfig config;
    ds_init();
    ds_set_background_color(script->screen, 0, SCRIPT_BACKDROP);
    ds_sprites(script->screen, script->boundary, script->ext_palettes, &config);
    performance_start(&performance, script, config);
    for (int i = 0; i < script->file_count; i++)
        performance_load(&performance, i, payload_part(1 + i), rom_payload.parts[1 + i].size);
    for (;;) {
        performance_frame(&performance);
        ds_wait_for_vblank();
        spr_commit(&performance.stage);
        ds_show();
    }
}
