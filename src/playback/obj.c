#include "playback/obj.h"

#include "format/shapes.h"

enum { PRIORITIES = 4, MODE_BLENDED = 1, ENTRY_OFF = 0x200 };

void obj_configure(ObjMemory *memory, int boundary, int ext_slot_count, SprConfig *config) {
    /* The player leaves alone the entries that a narrower configuration keeps from it. */
    for (int entry = 0; entry < SPR_OAM_ENTRIES; entry++) memory->oam[entry * 4] = ENTRY_OFF;
    spr_config_init(config, SPR_MAIN_SCREEN);
    config->oam = memory->oam;
    config->vram = memory->vram;
    config->vram_bytes = sizeof memory->vram;
    config->boundary = memory->boundary = boundary;
    config->palette = memory->palette;
    config->ext_palettes = memory->ext_palettes;
    config->ext_control = NULL;
    config->ext_slot_count = ext_slot_count;
    memory->ext_palettes_on = ext_slot_count > 0;
}

/* False for an entry that draws nothing. */
static bool unpack(const ObjMemory *memory, const uint16_t *entry, Sprite *sprite) {
    bool affine = entry[0] >> 8 & 1, doubled = entry[0] >> 9 & 1, deep = entry[0] >> 13 & 1;
    int mode = entry[0] >> 10 & 3, shape = (entry[0] >> 14) * 4 + (entry[1] >> 14);
    if ((doubled && !affine) || mode > MODE_BLENDED || shape >= SPR_SHAPES) return false;
    int width = spr_shape_width(shape), height = spr_shape_height(shape), bank = entry[2] >> 12;
    *sprite = (Sprite){.width = width,
                       .height = height,
                       .box_width = width << doubled,
                       .box_height = height << doubled,
                       .affine = affine,
                       .deep = deep,
                       .address = (unsigned)(entry[2] % TILE_NUMBERS) * memory->boundary,
                       .colors = memory->palette + (deep ? 0 : bank * BANK_SIZE),
                       .alpha = mode == MODE_BLENDED ? BLENDED_ALPHA : 255};
    if (deep && memory->ext_palettes_on)
        sprite->colors = memory->ext_palettes + bank * PALETTE_ENTRIES;
    if (affine) {
        const uint16_t *matrix = memory->oam + (entry[1] >> 9 & 31) * 16 + 3;
        sprite->pa = (int16_t)matrix[0];
        sprite->pb = (int16_t)matrix[4];
        sprite->pc = (int16_t)matrix[8];
        sprite->pd = (int16_t)matrix[12];
    } else {
        sprite->bias_u = -(entry[1] >> 12 & 1);
        sprite->bias_v = -(entry[1] >> 13 & 1);
        sprite->pa = sprite->bias_u ? -256 : 256;
        sprite->pd = sprite->bias_v ? -256 : 256;
    }
    return true;
}

static unsigned texel(const ObjMemory *memory, const Sprite *sprite, int u, int v) {
    const uint8_t *vram = (const uint8_t *)memory->vram;
    unsigned pixel = (unsigned)tiled_offset(sprite->width, u, v);
    if (sprite->deep) return vram[(sprite->address + pixel) % CONSOLE_VRAM_BYTES];
    return vram[(sprite->address + pixel / 2) % CONSOLE_VRAM_BYTES] >> pixel % 2 * 4 & 15;
}

/* `row` is the image's pixel for the window's left edge, on the line of the box's row j. */
static void draw_line(const ObjMemory *memory, const Sprite *sprite, int left, int j, Rect window,
                      Rgba *row) {
    int dy = j - sprite->box_height / 2;
    int end = min_int(window.right, left + sprite->box_width);
    for (int x = max_int(window.left, left); x < end; x++) {
        int dx = x - left - sprite->box_width / 2;
        int u = ((sprite->pa * dx + sprite->pb * dy) >> 8) + sprite->width / 2 + sprite->bias_u;
        int v = ((sprite->pc * dx + sprite->pd * dy) >> 8) + sprite->height / 2 + sprite->bias_v;
        if (u < 0 || u >= sprite->width || v < 0 || v >= sprite->height) continue;
        unsigned index = texel(memory, sprite, u, v);
        if (!index) continue;
        row[x - window.left] = rgba_from_rgb555(sprite->colors[index]);
        row[x - window.left].a = sprite->alpha;
    }
}

void obj_visit(const ObjMemory *memory, ObjVisitor *visit, void *context) {
    for (int priority = PRIORITIES - 1; priority >= 0; priority--) {
        for (int index = SPR_OAM_ENTRIES - 1; index >= 0; index--) {
            const uint16_t *entry = memory->oam + index * 4;
            Sprite sprite;
            if ((entry[2] >> 10 & 3) != priority || !unpack(memory, entry, &sprite)) continue;
            int left = entry[1] % OAM_WIDTH;
            visit(context, &sprite, left < SCREEN_WIDTH ? left : left - OAM_WIDTH,
                  entry[0] % OAM_HEIGHT);
        }
    }
}

typedef struct {
    const ObjMemory *memory;
    Rect window;
    Image image;
    int x, y;
} Rendering;

/* Each pixel replaces the one behind: sprites never blend with sprites. */
static void draw_sprite(void *context, const Sprite *sprite, int left, int top) {
    const Rendering *to = context;
    for (int j = 0; j < sprite->box_height; j++) {
        int line = (top + j) % OAM_HEIGHT;
        if (line < to->window.top || line >= to->window.bottom) continue;
        Rgba *row =
            to->image.pixels + (size_t)(to->y + line - to->window.top) * to->image.width + to->x;
        draw_line(to->memory, sprite, left, j, to->window, row);
    }
}

void obj_render(const ObjMemory *memory, Rect window, Image image, int x, int y) {
    obj_visit(memory, draw_sprite, &(Rendering){memory, window, image, x, y});
}
