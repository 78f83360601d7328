/* The DS's sprite hardware in software. It sees only what the hardware sees. */
#ifndef PLAYBACK_OBJ_H
#define PLAYBACK_OBJ_H

#include "base/image.h"
#include "base/maths.h"
#include "hardware/ds.h"

#include <scml2spr/spr_player.h>

enum { BLENDED_ALPHA = 128, OAM_WIDTH = 512, OAM_HEIGHT = 256 };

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

/* An OAM entry, unpacked. */
typedef struct {
    int width, height, box_width, box_height;
    int pa, pb, pc, pd;
    int bias_u, bias_v; /* -1 on a flipped axis, which is then the matrix -1 moved by a texel */
    bool affine;
    bool deep; /* 8bpp */
    unsigned address;
    const uint16_t *colors;
    uint8_t alpha;
} Sprite;

/* `top` is as OAM has it, so a box that starts above the screen is near OAM_HEIGHT. */
typedef void ObjVisitor(void *context, const Sprite *sprite, int left, int top);
/* Visits the entries that draw something, from back to front. */
void obj_visit(const ObjMemory *memory, ObjVisitor *visit, void *context);

/* Draws the part `window` of the screen into `image`, with its corner at (x, y). Pixels with no
 * sprite are left as they were. Window and bitmap sprites, which the player never makes, are
 * not drawn. */
void obj_render(const ObjMemory *memory, Rect window, Image image, int x, int y);

#endif
