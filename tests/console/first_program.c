/* The calls of the first program in docs/player.md. It is linked to be measured, and never run. */
#include <scml2spr/spr_player.h>

static SprStage stage;
static SprFile file;
static SprSheet sheet;
static SprCharacter hero;

int main(void) {
    SprConfig config;
    spr_config_init(&config, SPR_MAIN_SCREEN);
    if (spr_stage_init(&stage, &config) || spr_open(&file, NULL, 0) ||
        spr_load(&stage, &sheet, &file) || spr_add(&sheet, &hero))
        return 1;
    for (;;) {
        spr_play(&hero, 0);
        spr_update(&stage);
        spr_commit(&stage);
    }
}
