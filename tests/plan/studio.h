/* Shared by the planner's tests: a Scene made in memory, converted and played. */
#ifndef TESTS_PLAN_STUDIO_H
#define TESTS_PLAN_STUDIO_H

#include "convert/convert.h"
#include "playback/scorecard.h"
#include "tests/format/support.h"

enum { STUDIO_MOST_LIMBS = 64 };

typedef struct {
    Arena *arena;
    Scene scene; /* at a scale other than 1, so it is pixel art only if it says so */
    Options options;
    /* Of the latest conversion. */
    Report *report;
    Conversion conversion;
    Playback *playback;
    Measurement cost;
} Studio;

/* A test whose state is a Studio. */
#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, studio_setup, studio_teardown)
int studio_setup(void **state);
int studio_teardown(void **state);
/* Goes back to an empty scene and the default options. */
void studio_clear(Studio *studio);

/* From `least` to `most`, both included. */
int random_int(uint32_t *seed, int least, int most);
float random_float(uint32_t *seed, float least, float most);

/* Each adds an image and an Art that shows it, and returns the number that both have. */
int art_from(Studio *studio, Image image);
int art_solid(Studio *studio, int width, int height, Rgba colour);
/* Opaque noise, in `colours` colours that the console has exactly. */
int art_speckled(Studio *studio, int width, int height, int colours, uint32_t seed);
/* An ellipse with a soft edge, shaded smoothly in many colours. */
int art_shaded(Studio *studio, int width, int height, uint32_t seed);
Image art_image(const Studio *studio, int art);
/* Adds a skin under which `art` shows the image of `other`, and returns its mask. */
uint32_t studio_skin(Studio *studio, int art, int other);

/* Adds a loop of empty poses, named "clip N". */
void studio_animate(Studio *studio, int ticks);
/* Puts a limb, named "limb N", in front of the others on a tick of the newest animation. */
LimbInstance *studio_put(Studio *studio, int tick, int limb, int art, Affine place);
void studio_keep(Studio *studio, int limb);
/* Unturned, with its top-left corner at (x, y). */
Affine corner_at(float x, float y);
/* Turned about its centre, which is at (x, y). */
Affine turned(const Studio *studio, int art, float degrees, float x, float y);

/* On success also checks every budget, by playing the file. */
bool studio_try(Studio *studio);
void studio_convert(Studio *studio);
/* The first message that has `words` in it, or NULL. */
const s2s_message *studio_message(const Studio *studio, const char *words);

/* What the next two show: the origin is in the middle. */
extern const Rect studio_view;
Image studio_show(Studio *studio, Playhead playhead);
Image studio_ideal(Studio *studio, Playhead playhead);
/* Of every tick of every animation. */
double studio_psnr(Studio *studio);
Scorecard studio_scorecard(Studio *studio);
/* (x, y) is from the origin. */
Rgba pixel_at(Image shown, int x, int y);

#endif
