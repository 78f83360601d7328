/* Characters and files for the tests, made from a seed. */
#ifndef TESTS_GEDS_FIGURES_H
#define TESTS_GEDS_FIGURES_H

#include "base/bytes.h"
#include "format/packed.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* The cmocka state of every test. */
typedef struct {
    Arena *arena;
    Report *report;
    uint32_t seed;
    Packed baked; /* starts with a palette and nothing else */
} Studio;

int studio_open(void **state);
int studio_close(void **state);
#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, studio_open, studio_close)

int studio_random(Studio *studio, int low, int high);
/* Adds a picture: a speckled ellipse of that size, up to 128 a side, with its corner at (0, 0). */
int add_blob(Studio *studio, int width, int height);
/* The result is valid until the next one is added. */
PackedAnimation *add_animation(Studio *studio, const char *name, Ending ending);
PackedPart part_at(int picture, int x, int y);
/* Adds `ticks` ticks that show the parts to the last animation. */
void add_hold(Studio *studio, int ticks, const PackedPart *parts, int count);
/* Adds a loop of `pictures` different blobs, each held for two ticks. */
void add_flip_book(Studio *studio, const char *name, int pictures, int width, int height);

/* The palette indices that `frame` shows within `view`. */
uint8_t *draw_frame(Arena *arena, const Packed *packed, PackedFrame frame, Rect view);
/* `studio->baked` as a stock file. */
Bytes stock_file(Studio *studio);

/* A file as libgeds' editors might have left it: two palettes, a VILE and an XILE set of 8 tiles,
 * an unknown chunk of odd length, an ANIM in another layout, and a page with a wrong size field.
 * Tile n of VILE is all index n, and of XILE 8 + n. Entry n has red n in slot 0 and blue in 2. */
Bytes foreign_file(Arena *arena, bool with_page);

void assert_contains(const char *text, const char *wanted);
void assert_reported(const Report *report, s2s_severity severity, const char *wanted);
void assert_same_bytes(Bytes a, Bytes b);

#endif
