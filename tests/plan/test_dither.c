/* `--blend dither`. */
#include "studio.h"

enum { SIDE = 16, STAGES = 8 };
static const Rgba red = {255, 0, 0, 255}, blue = {0, 0, 255, 255};

static bool is_red(Rgba pixel) {
    return pixel.a && pixel.r > 200 && pixel.b < 60;
}

static int count_red(Image shown, Rect area) {
    int count = 0;
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) count += is_red(pixel_at(shown, x, y));
    return count;
}

/* A red square, half of it over a blue one, that fades by an eighth every other tick. */
static void fade_over_a_body(Studio *studio) {
    studio_clear(studio);
    int body = art_solid(studio, 2 * SIDE, 2 * SIDE, blue),
        ghost = art_solid(studio, 2 * SIDE, SIDE, red);
    studio_animate(studio, 2 * STAGES);
    for (int tick = 0; tick < 2 * STAGES; tick++) {
        int stage = tick / 2;
        studio_put(studio, tick, 0, body, corner_at(-SIDE, -SIDE));
        studio_put(studio, tick, 1, ghost, corner_at(0, -8))->alpha = 1 - (float)stage / STAGES;
    }
    studio->options.blend = BLEND_DITHER;
}

static void assert_even_fade(Studio *studio) {
    const Rect over_body = {4, -4, 12, 4}, over_nothing = {20, -4, 28, 4};
    studio_convert(studio);
    Image before = studio_show(studio, (Playhead){0});
    for (int stage = 1; stage < STAGES; stage++) {
        Image shown = studio_show(studio, (Playhead){.tick = 2 * stage});
        assert_int_equal(count_red(shown, over_body), 64 - 8 * stage);
        assert_int_equal(count_red(shown, over_nothing), 64 - 8 * stage);
        for (int y = over_body.top; y < over_body.bottom; y++)
            for (int x = over_body.left; x < over_body.right; x++) {
                Rgba pixel = pixel_at(shown, x, y);
                assert_int_equal(pixel.a, 255);
                assert_int_equal(rgb555_from_rgba(pixel),
                                 rgb555_from_rgba(is_red(pixel) ? red : blue));
                assert_true(!is_red(pixel) || is_red(pixel_at(before, x, y)));
            }
        before = shown;
    }
}

static void a_fade_only_loses_pixels_and_cuts_no_hole(void **state) {
    Studio *studio = *state;
    for (int round = 0; round < 6; round++) {
        fade_over_a_body(studio);
        studio->options.effort = round < 3 ? round : 1;
        studio->scene.pixel_art = round == 3;
        if (round == 4) studio->options.target = TARGET_GEDS;
        if (round == 5) studio->options.budget.objs = 1; /* so the two share their pictures */
        assert_even_fade(studio);
    }
}

static void a_glow_thins_as_its_alpha_does(void **state) {
    Studio *studio = *state;
    Image glow = image_create(studio->arena, 4 * SIDE, SIDE);
    for (int i = 0; i < glow.width * glow.height; i++)
        glow.pixels[i] = (Rgba){255, 0, 0, (uint8_t)(4 * (i % glow.width) + 2)};
    int art = art_from(studio, glow);
    studio_animate(studio, 2);
    for (int tick = 0; tick < 2; tick++) studio_put(studio, tick, 0, art, corner_at(0, 0));
    studio->options.blend = BLEND_DITHER;
    studio_convert(studio);
    Image shown = studio_show(studio, (Playhead){0});
    for (int quarter = 0; quarter < 4; quarter++) {
        int wanted = 16 + 32 * quarter; /* of 128 */
        assert_in_range(count_red(shown, (Rect){quarter * SIDE, 4, (quarter + 1) * SIDE, 12}),
                        wanted - 8, wanted + 8);
    }
    for (int i = 0; i < shown.width * shown.height; i++) assert_true(shown.pixels[i].a % 255 == 0);
}

static void solid_art_keeps_its_outline(void **state) {
    Studio *studio = *state;
    int art = art_shaded(studio, 40, 24, 1);
    studio_animate(studio, 12);
    for (int tick = 0; tick < 12; tick++)
        studio_put(studio, tick, 0, art, turned(studio, art, 7.0F * tick, 0.3F * tick, 0));
    studio->options.blend = BLEND_OFF;
    studio_convert(studio);
    Bytes plain = studio->conversion.spr;
    studio->options.blend = BLEND_DITHER;
    studio_convert(studio);
    assert_int_equal(studio->conversion.spr.size, plain.size);
    assert_memory_equal(studio->conversion.spr.data, plain.data, plain.size);
}

/* A matrix roughens the pattern, so one is used only when the poses do not fit. */
static void a_spinning_fade_turns_by_matrix_only_when_it_must(void **state) {
    enum { TICKS = 48 };
    Studio *studio = *state;
    for (int tight = 0; tight < 2; tight++) {
        studio_clear(studio);
        int art = art_solid(studio, 40, 12, red);
        studio_animate(studio, TICKS);
        for (int tick = 0; tick < TICKS; tick++)
            studio_put(studio, tick, 0, art, turned(studio, art, 3.7F * tick, 0, 0))->alpha =
                0.85F - 0.7F * tick / TICKS;
        studio->options.blend = BLEND_DITHER;
        studio->options.stream = CHOICE_NO;
        studio->options.budget.vram_kb = tight ? 4 : 128;
        studio_convert(studio);
        assert_int_equal(studio->cost.worst.matrices, tight);
        assert_true(count_red(studio_show(studio, (Playhead){.tick = 4}), studio_view) >
                    0.6 * 40 * 12);
        assert_in_range(count_red(studio_show(studio, (Playhead){.tick = TICKS - 4}), studio_view),
                        40, 0.4 * 40 * 12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_fade_only_loses_pixels_and_cuts_no_hole),
        STUDIO_TEST(a_glow_thins_as_its_alpha_does),
        STUDIO_TEST(solid_art_keeps_its_outline),
        STUDIO_TEST(a_spinning_fade_turns_by_matrix_only_when_it_must),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
