/* The DS's sprite hardware in software. It sees only what the hardware sees. */
#ifndef PLAYBACK_OBJ_H
#define PLAYBACK_OBJ_H

#include "base/image.h"
#include "base/maths.h"
#include "hardware/ds.h"

#include <scml2spr/spr_player.h>

enum { BLENDED_ALPHA = 128 };

/* One engine's sprite memory, with 1D mapping. */
typedef struct {
    uint16_t oam[CONSOLE_OBJS * 4];
    uint16_t palette[PALETTE_ENTRIES];
    uint16_t ext_palettes[EXT_PALETTES * PALETTE_ENTRIES];
    uint32_t vram[CONSOLE_VRAM_BYTES / 4];
    int boundary;
    bool ext_palettes_on;
} ObjMemory;

/* Fills in a configuration that gives the player all of `memory`. */
void obj_configure(ObjMemory *memory, int boundary, int ext_slot_count, SprConfig *config);

/* Draws the part `window` of the screen into `image`, with its corner at (x, y). Pixels with no
 * sprite are left as they were. Window and bitmap sprites, which the player never makes, are
 * not drawn. */
void obj_render(const ObjMemory *memory, Rect window, Image image, int x, int y);

#endif
