#include "rom/ds.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot be bracketed */
#define REGISTER(type, address) (*(volatile type *)(uintptr_t)(address))

/* The sub screen's registers, palettes and OAM are the main screen's, a fixed step further on. */
#define DISPCNT(screen) REGISTER(uint32_t, 0x04000000 + (screen)*0x1000)
#define BGCNT(screen, layer) REGISTER(uint16_t, 0x04000008 + (screen)*0x1000 + (layer)*2)
#define BLDCNT(screen) REGISTER(uint16_t, 0x04000050 + (screen)*0x1000)
#define BLDALPHA(screen) REGISTER(uint16_t, 0x04000052 + (screen)*0x1000)
#define BLDY(screen) REGISTER(uint16_t, 0x04000054 + (screen)*0x1000)
#define MASTER_BRIGHT(screen) REGISTER(uint16_t, 0x0400006C + (screen)*0x1000)
#define BG_PALETTE(screen) (&REGISTER(uint16_t, 0x05000000 + (screen)*0x400))
#define OAM(screen) (&REGISTER(uint16_t, 0x07000000 + (screen)*0x400))
#define DISPSTAT REGISTER(uint16_t, 0x04000004)
#define BG3_MATRIX (&REGISTER(uint32_t, 0x04000030))
#define TIMER_COUNT(timer) REGISTER(uint16_t, 0x04000100 + (timer)*4)
#define TIMER_CONTROL(timer) REGISTER(uint16_t, 0x04000102 + (timer)*4)
#define KEYINPUT REGISTER(uint16_t, 0x04000130)
#define IME REGISTER(uint32_t, 0x04000208)
#define IE REGISTER(uint32_t, 0x04000210)
#define IF REGISTER(uint32_t, 0x04000214)
/* WRAMCNT lies between banks G and H. */
#define VRAMCNT(bank) REGISTER(uint8_t, 0x04000240 + (bank) - 'A' + ((bank) > 'G'))
#define POWCNT1 REGISTER(uint16_t, 0x04000304)
#define MAIN_BG_VRAM (&REGISTER(uint16_t, 0x06000000))
#define SUB_BG_TILES (&REGISTER(uint32_t, 0x06200000))
#define SUB_BG_MAP (&REGISTER(uint16_t, 0x06204000))

enum {
    POWER_2D_MAIN_ON_TOP = 0x8203,
    DISPLAY_BITMAP_MODE = 3,
    DISPLAY_1D_SPRITES = 1 << 4 | 1 << 12,
    DISPLAY_BG0 = 1 << 8,
    DISPLAY_BG3 = 1 << 11,
    DISPLAY_ON = 1 << 16,
    DISPLAY_BOUNDARY_SHIFT = 20,
    BG_BITMAP_AT_THE_BACK = 0x4083,
    BG_DIRECT_COLOR = 1 << 2,
    BG_MAP_AT_16_KB = 8 << 8,
    BLEND_OVER_BG3_AND_BACKDROP = 1 << 11 | 1 << 13,
    BLEND_HALF_AND_HALF = 8 | 8 << 8,
    OBJ_HIDDEN = 0x200,
    VBLANK_REQUEST = 1 << 3,
    VBLANK_INTERRUPT = 1,
    TIMER_ON = 0x80,
    TIMER_CASCADE = 0x04
};
static const uint32_t display_ext_palettes = 1U << 31;

void ds_sleep_until_interrupt(void); /* in start.S */

static void map_vram(void) {
    VRAMCNT('A') = 0x82; /* main sprites, and B after it */
    VRAMCNT('B') = 0x8A;
    VRAMCNT('C') = 0x84; /* sub backgrounds */
    VRAMCNT('D') = 0x84; /* sub sprites */
    VRAMCNT('E') = 0x81; /* main backgrounds */
    /* A loader may have laid the rest over those. The player maps F and I, for extended palettes.
     */
    for (int bank = 'F'; bank <= 'I'; bank++) VRAMCNT(bank) = 0;
}

/* A loader's menu may leave its fade, and its layers' scrolling, windows, mosaic and blending. */
static void reset_video(int screen) {
    DISPCNT(screen) = 0;
    for (volatile uint16_t *at = &BGCNT(screen, 0); at <= &BLDY(screen); at++) *at = 0;
    MASTER_BRIGHT(screen) = 0;
}

void ds_init(void) {
    POWCNT1 = POWER_2D_MAIN_ON_TOP;
    map_vram();
    for (int screen = SPR_MAIN_SCREEN; screen <= SPR_SUB_SCREEN; screen++) {
        reset_video(screen);
        BG_PALETTE(screen)[0] = 0;
        BLDCNT(screen) = BLEND_OVER_BG3_AND_BACKDROP;
        BLDALPHA(screen) = BLEND_HALF_AND_HALF;
        for (int entry = 0; entry < SPR_OAM_ENTRIES; entry++) OAM(screen)[entry * 4] = OBJ_HIDDEN;
    }
    TIMER_CONTROL(1) = TIMER_ON | TIMER_CASCADE;
    TIMER_CONTROL(0) = TIMER_ON;

    /* start.S masks interrupts in the processor, so this one only ends a sleep. */
    DISPSTAT = VBLANK_REQUEST;
    IE = VBLANK_INTERRUPT;
    IME = 1;
}

void ds_show(void) {
    DISPCNT(SPR_MAIN_SCREEN) |= DISPLAY_ON;
    DISPCNT(SPR_SUB_SCREEN) |= DISPLAY_ON;
}

void ds_sprites(SprScreen screen, int boundary, bool ext_palettes, SprConfig *config) {
    uint32_t display = DISPCNT(screen) & ~(3U << DISPLAY_BOUNDARY_SHIFT | display_ext_palettes);
    for (int step = SMALLEST_BOUNDARY; step < boundary; step *= 2)
        display += 1 << DISPLAY_BOUNDARY_SHIFT;
    DISPCNT(screen) = display | DISPLAY_1D_SPRITES | (ext_palettes ? display_ext_palettes : 0);

    spr_config_init(config, screen);
    config->boundary = boundary;
    config->vram_bytes = screen == SPR_MAIN_SCREEN ? CONSOLE_VRAM_BYTES : CONSOLE_VRAM_BYTES / 2;
    config->ext_slot_count = ext_palettes ? EXT_PALETTES : 0;
}

void ds_set_background_color(SprScreen screen, int index, unsigned color) {
    BG_PALETTE(screen)[index] = (uint16_t)color;
}

volatile uint16_t *ds_bitmap(void) {
    static const uint32_t identity_at_the_origin[] = {0x100, 0x100 << 16, 0, 0};
    for (int i = 0; i < 4; i++) BG3_MATRIX[i] = identity_at_the_origin[i];
    BGCNT(SPR_MAIN_SCREEN, 3) = BG_BITMAP_AT_THE_BACK;
    DISPCNT(SPR_MAIN_SCREEN) |= DISPLAY_BITMAP_MODE | DISPLAY_BG3;
    return MAIN_BG_VRAM;
}

volatile uint16_t *ds_direct_bitmap(void) {
    VRAMCNT('E') = 0; /* too small */
    VRAMCNT('D') = 0x81;
    volatile uint16_t *bitmap = ds_bitmap();
    BGCNT(SPR_MAIN_SCREEN, 3) |= BG_DIRECT_COLOR;
    return bitmap;
}

void ds_tile_layer(volatile uint32_t **tiles, volatile uint16_t **map) {
    BGCNT(SPR_SUB_SCREEN, 0) = BG_MAP_AT_16_KB;
    DISPCNT(SPR_SUB_SCREEN) |= DISPLAY_BG0;
    *tiles = SUB_BG_TILES;
    *map = SUB_BG_MAP;
}

unsigned ds_wait_for_vblank(void) {
    IF = VBLANK_INTERRUPT;
    ds_sleep_until_interrupt();
    return ~KEYINPUT & ALL_BUTTONS;
}

uint32_t ds_clock(void) {
    uint32_t high, low;
    do {
        high = TIMER_COUNT(1);
        low = TIMER_COUNT(0);
    } while (high != TIMER_COUNT(1));
    return high << 16 | low;
}
