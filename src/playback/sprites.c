#include "playback/sprites.h"

#include "playback/machine.h"

typedef struct {
    const ObjMemory *memory;
    Rect window;
    int screen_top; /* the line of the screen that shows the window's top */
    SpriteVisitor *visit;
    void *context;
} Visit;

static void place_sprite(void *context, const Sprite *sprite, int left, int top) {
    const Visit *visit = context;
    const ObjMemory *memory = visit->memory;
    size_t bytes = (size_t)(sprite->width * sprite->height / (sprite->deep ? 1 : 2));
    size_t start = sprite->address % CONSOLE_VRAM_BYTES, room = CONSOLE_VRAM_BYTES - start;
    PlacedSprite placed = {
        .sprite = *sprite,
        .left = visit->window.left + left,
        .window = visit->window,
        .tiles = {(const uint8_t *)memory->vram + start, bytes < room ? bytes : room},
        .colors = {(const uint8_t *)sprite->colors,
                   sizeof *sprite->colors * (sprite->deep ? PALETTE_ENTRIES : BANK_SIZE)}};
    /* A box that passes the last of OAM's lines goes on at the first. */
    for (int line = top - OAM_HEIGHT; line <= top; line += OAM_HEIGHT) {
        placed.top = visit->window.top + line - visit->screen_top;
        Rect box = rect_moved((Rect){0, 0, sprite->box_width, sprite->box_height}, placed.left,
                              placed.top);
        if (!rect_is_empty(rect_intersection(box, placed.window)))
            visit->visit(visit->context, &placed);
    }
}

void screen_visit_sprites(const ObjMemory *memory, SpriteVisitor *visit, void *context) {
    obj_visit(memory, place_sprite,
              &(Visit){memory, {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, 0, visit, context});
}

void playback_visit_sprites(Playback *playback, Playhead playhead, SpriteVisitor *visit,
                            void *context) {
    machine_seek(playback, playhead);
    machine_trace_pose(playback);
    Rect view =
        rect_intersection(machine_traced_bounds(playback), rect_grown((Rect){0}, MACHINE_REACH));
    bool banded = rect_height(view) > SCREEN_HEIGHT;
    int height = banded ? BAND_HEIGHT : SCREEN_HEIGHT, top = banded ? BAND_TOP : 0;
    for (int y = view.top; y < view.bottom; y += height) {
        for (int x = view.left; x < view.right; x += SCREEN_WIDTH) {
            Rect window = rect_intersection(view, (Rect){x, y, x + SCREEN_WIDTH, y + height});
            if (!machine_touches(playback, window)) continue;
            machine_show(playback, window, top);
            obj_visit(playback->memory, place_sprite,
                      &(Visit){playback->memory, window, top, visit, context});
        }
    }
}
