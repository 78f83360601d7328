/* The limits of one screen of the Nintendo DS. Programs for the console may include this too. */
#ifndef HARDWARE_DS_H
#define HARDWARE_DS_H

enum {
    KB = 1024,
    SCREEN_WIDTH = 256,
    SCREEN_HEIGHT = 192,
    TICKS_PER_SECOND = 60,
    BUS_CYCLES_PER_TICK = 560190,

    CONSOLE_OBJS = 128,
    CONSOLE_MATRICES = 32,
    CONSOLE_LINE_CYCLES = 2124, /* for drawing the OBJs of one scanline */
    CONSOLE_VRAM_KB = 256,
    CONSOLE_VRAM_BYTES = CONSOLE_VRAM_KB * KB,
    TILE_NUMBERS = 1024, /* an OBJ's address is one of this many steps of the tile boundary */
    SMALLEST_BOUNDARY = 32,
    LARGEST_BOUNDARY = 256,
    LARGEST_OBJ_SIDE = 64,
    TILE_SIDE = 8,
    TILE_PIXELS = TILE_SIDE * TILE_SIDE, /* and so its bytes at 8bpp */

    PALETTE_ENTRIES = 256,
    BANK_SIZE = 16, /* the entries that a 4bpp OBJ can use */
    BANKS = PALETTE_ENTRIES / BANK_SIZE,
    EXT_PALETTES = 16,

    /* What is safe to copy between two frames. An emulator that times the bus tears from 80 KB. */
    VBLANK_UPLOAD_BYTES = 64 * KB,
    /* What is safe even while the player moves colours as it copies, which takes twice as long. */
    REBASED_UPLOAD_BYTES = VBLANK_UPLOAD_BYTES / 2
};

/* The time that an OBJ under a matrix takes on each line of its box. A plain one takes its width.
 */
static inline int affine_obj_cycles(int box_width) {
    return 10 + 2 * box_width;
}

/* Timer ticks as a whole percentage of a frame, rounded up; and the most that a percentage holds.
 */
static inline int frame_percent_up(int timer_ticks) {
    return (int)(((long long)timer_ticks * 100 + BUS_CYCLES_PER_TICK - 1) / BUS_CYCLES_PER_TICK);
}

static inline int frame_percent_ticks(int percent) {
    return BUS_CYCLES_PER_TICK * percent / 100;
}

/* Where (x, y) is among the pixels of an OBJ, which are stored tile by tile. */
static inline int tiled_offset(int width, int x, int y) {
    int tile = y / TILE_SIDE * (width / TILE_SIDE) + x / TILE_SIDE;
    return tile * TILE_PIXELS + y % TILE_SIDE * TILE_SIDE + x % TILE_SIDE;
}

#endif
