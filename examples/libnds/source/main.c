/* Fenn under libnds, from BlocksDS or devkitPro. Left and right walk, B walks backwards, A flashes
 * her, the stylus tilts her head, and Start quits. */
#include "fenn.h" /* written by `scml2spr convert --header` */

#define SPR_CHARACTER_ROOM FENN_ROOM_BYTES
#include "spr_player.h"

#include <nds.h>
#include <stdio.h>

#ifdef __BLOCKSDS__
#define pmMainLoop() true /* devkitPro's libnds has games call this, for the lid and for power */
#endif

enum { GROUND_Y = 160, WHITE = 0x7FFF, LOOK_A_PIXEL = 64 };

static SprStage stage;
static SprFile file;
static SprSheet sheet;
static SprCharacter fenn;

static SprError start(void) {
    videoSetMode(MODE_0_2D);
    vramSetBankA(VRAM_A_MAIN_SPRITE);
    vramSetBankF(VRAM_F_SPRITE_EXT_PALETTE);
    oamInit(&oamMain, SpriteMapping_1D_128, true);
    BG_PALETTE[0] = RGB15(21, 26, 30);
    REG_BLDCNT = BLEND_DST_BACKDROP;
    REG_BLDALPHA = 8 | 8 << 8;

    SprConfig config;
    spr_config_init(&config, SPR_MAIN_SCREEN);
    config.ext_slot_count = 16; /* a tint takes one of its own */
    SprError error = spr_stage_init(&stage, &config);
    if (!error) error = spr_open(&file, fenn_spr, fenn_spr_size);
    if (!error) error = spr_load(&stage, &sheet, &file);
    if (!error) error = spr_add(&sheet, &fenn);
    fenn.x = SCREEN_WIDTH / 2;
    fenn.y = GROUND_Y;
    fenn.motion = SPR_MOTION_DRIVEN;
    return error;
}

static void walk(unsigned held) {
    if (held & (KEY_LEFT | KEY_RIGHT)) fenn.mirrored = held & KEY_LEFT;
    fenn.speed = held & KEY_B ? -SPR_ONE : SPR_ONE;
    spr_play(&fenn, held & (KEY_LEFT | KEY_RIGHT | KEY_B) ? FENN_ANIM_WALK : FENN_ANIM_IDLE);
}

static void look(unsigned held) {
    touchPosition stylus;
    touchRead(&stylus);
    int rise = held & KEY_TOUCH ? SCREEN_HEIGHT / 2 - stylus.py : 0;
    spr_aim(&fenn, FENN_AIM_NECK, rise * LOOK_A_PIXEL);
}

int main(void) {
    consoleDemoInit();
    SprError error = start();
    puts(error ? spr_error_text(error) : "Left, right, B: walk\nA: flash\nStylus: look");
    for (int flash = 0; pmMainLoop(); flash -= flash > 0) {
        scanKeys();
        if (keysDown() & KEY_START) break;
        if (keysDown() & KEY_A) flash = SPR_FULL_TINT;
        spr_tint(&fenn, WHITE, flash);
        walk(keysHeld());
        look(keysHeld());
        spr_update(&stage);
        swiWaitForVBlank();
        spr_commit(&stage);
    }
    return 0;
}
