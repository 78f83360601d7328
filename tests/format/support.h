/* Shared by these tests: small characters to order, and a screen in plain memory. */
#ifndef TESTS_FORMAT_SUPPORT_H
#define TESTS_FORMAT_SUPPORT_H

#include "format/commands.h"
#include "playback/obj.h"
#include "playback/playback.h"

/* cmocka.h needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

/* A test whose state is an Arena. */
#define ARENA_TEST(test) cmocka_unit_test_setup_teardown(test, create_arena, destroy_arena)
int create_arena(void **state);
int destroy_arena(void **state);

enum { RED = 1, GREEN, BLUE, COLOR_RED = 31, COLOR_GREEN = 31 << 5, COLOR_BLUE = 31 << 10 };

/* No animations, and pictures 0 to 2: squares of 8 pixels in the palette's RED, GREEN and BLUE. */
Packed squares(Arena *arena, int bpp);
/* Adds a picture of one solid piece, with its corner at (0, 0), and returns its number. */
int add_picture(Arena *arena, Packed *packed, int width, int height, int index);
/* Adds an animation that shows `parts` on every tick. The result lasts until the next is added. */
PackedAnimation *add_animation(Arena *arena, Packed *packed, int ticks, Ending ending,
                               const PackedPart *parts, int part_count);
PackedPart plain_part(int picture, int x, int y);

Bytes encoded(Arena *arena, const Packed *packed);
SprFile *opened(Arena *arena, const Packed *packed);
Playback *playing(Arena *arena, Bytes spr);
/* A stock file with two limbs; test_encoding.c describes it. */
Bytes stock_file(Arena *arena);

enum { UNTOUCHED = 0xAA };

typedef struct {
    Arena *arena;
    ObjMemory memory; /* starts as UNTOUCHED bytes, which in OAM are hidden entries */
    SprConfig config; /* the whole screen, with no extended palettes */
    SprStage stage;
} Screen;

Screen *screen_create(Arena *arena);
/* Starts the stage again from `config`. */
void screen_start(Screen *screen);
SprSheet *screen_load(Screen *screen, const SprFile *file);
/* Playing animation 0. */
SprCharacter *screen_add(Screen *screen, SprSheet *sheet, int x, int y);
/* Draws, commits and renders. */
Image screen_show(Screen *screen);

/* RGB555, or -1 where there is no sprite. */
int color_at(Image image, int x, int y);
void assert_same_image(Image actual, Image expected);

#endif
