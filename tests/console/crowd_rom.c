/* On the console: plays the crowd in the payload. */
#include "crowd.h"

#include "rom/ds.h"
#include "rom/payload.h"

int main(void) {
    static Crowd crowd;
    const CrowdPlan *plan = payload_part(CROWD_PART_PLAN);
    SprConfig config;
    ds_init();
    ds_set_background_color(SPR_MAIN_SCREEN, 0, CROWD_BACKDROP);
    ds_sprites(SPR_MAIN_SCREEN, plan->room.boundary, plan->room.ext_slot_count, &config);
    crowd_start(&crowd, plan, config, (void *)payload_part(CROWD_PART_DECODED));
    for (int i = 0; i < plan->file_count; i++)
        crowd_load(&crowd, i, payload_part(CROWD_PART_FILES + i),
                   rom_payload.parts[CROWD_PART_FILES + i].size);
    crowd_enter(&crowd);
    for (;;) {
        crowd_frame(&crowd);
        ds_wait_for_vblank();
        spr_commit(&crowd.stage);
        ds_show();
    }
}
