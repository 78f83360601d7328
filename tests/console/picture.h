/* What a screen should show, built in software and compared with the emulator's. */
#ifndef TESTS_CONSOLE_PICTURE_H
#define TESTS_CONSOLE_PICTURE_H

#include "emulator.h"
#include "exporters/nds/rom.h"
#include "playback/obj.h"
#include "playback/playback.h"

/* cmocka wants these first. */
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* A cmocka fixture whose state is an arena. */
int arena_setup(void **state);
int arena_teardown(void **state);
#define ARENA_TEST(test) cmocka_unit_test_setup_teardown(test, arena_setup, arena_teardown)

Playback *must_open(Arena *arena, Bytes spr);

/* Sprite memory on this machine, and a configuration for it that matches `ds_sprites`. */
ObjMemory *host_sprites(Arena *arena, SprScreen screen, int boundary, bool ext_palettes,
                        SprConfig *config);

/* These make and draw on a layer of sprites the size of the screen. */
Image layer_empty(Arena *arena);
Image layer_from_memory(Arena *arena, const ObjMemory *memory);
/* Adds the file's preview with its origin at (x, y). The preview is made in the middle of the
 * screen and unmirrored, then moved and flipped here, so it owes nothing to the player's clipping
 * or mirroring. */
void layer_add_preview(Arena *arena, Image layer, Playback *playback, Playhead playhead, int x,
                       int y);
int layer_coverage(Image layer);

typedef struct {
    uint16_t color;
    unsigned (*color_at)(int x, int y); /* instead of `color`, unless NULL */
} Backdrop;

/* Fails the test, naming the frame and the pixel, unless the screen is `layer` over `background`.
 */
void assert_screen_shows(const Emulator *emulator, SprScreen screen, Image layer,
                         Backdrop background, int frame);

/* The CRC-16 of a ROM's header and banner, worked out a bit at a time. */
unsigned bios_crc(const uint8_t *data, size_t size);

Bytes viewer_rom(Arena *arena, RomRequest request);
void assert_viewer_shows(Arena *arena, const Emulator *emulator, Playback *playback,
                         Playhead playhead, int x, int y);

/* Writes both screens to NAME.png in the folder that SCREENSHOTS names, if it is set. */
void save_screenshot(Arena *arena, const Emulator *emulator, const char *name);

#endif
