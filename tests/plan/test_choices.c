/* What the planner does with hidden, trembling and translucent limbs. */
#include "studio.h"

#include <string.h>

static const Rgba red = {255, 0, 0, 255}, blue = {0, 0, 255, 255};

static void a_hidden_limb_is_dropped(void **state) {
    Studio *studio = *state;
    int hidden = art_solid(studio, 10, 10, red), cover = art_solid(studio, 32, 32, blue);
    studio_animate(studio, 8);
    for (int tick = 0; tick < 8; tick++) {
        studio_put(studio, tick, 0, hidden, turned(studio, hidden, 10.0F * tick, tick - 4, 0));
        studio_put(studio, tick, 1, cover, corner_at(-16, -16));
    }
    studio_convert(studio);
    assert_int_equal(studio->cost.worst.objs, 1);
    assert_int_equal(studio->cost.vram_bytes, 32 * 32);
    for (int tick = 0; tick < 8; tick++)
        assert_int_equal(
            rgb555_from_rgba(pixel_at(studio_show(studio, (Playhead){.tick = tick}), 0, 0)),
            COLOR_BLUE);
}

static void a_trembling_limb_does_not_shimmer(void **state) {
    Studio *studio = *state;
    for (int round = 0; round < 32; round++) {
        studio_clear(studio);
        int art = art_shaded(studio, 24, 16, 1);
        float centre = (round & 7) / 8.0F, angle = round & 8 ? 25 : 0;
        studio_animate(studio, 8);
        for (int tick = 0; tick < 8; tick++) {
            float x = centre + (tick & 1 ? 0.05F : -0.05F),
                  y = centre + (tick & 2 ? 0.05F : -0.05F);
            studio_put(studio, tick, 0, art, turned(studio, art, angle, x, y));
        }
        studio->options.effort = round / 16;
        studio_convert(studio);
        Image first = studio_show(studio, (Playhead){0});
        assert_int_equal(pixel_at(first, 0, 0).a, 255);
        for (int tick = 1; tick < 8; tick++)
            assert_same_image(studio_show(studio, (Playhead){.tick = tick}), first);
    }
}

static void assert_alphas(Studio *studio, const int *alphas, int ticks) {
    studio_convert(studio);
    for (int tick = 0; tick < ticks; tick++)
        assert_int_equal(pixel_at(studio_show(studio, (Playhead){.tick = tick}), 8, 8).a,
                         alphas[tick]);
}

static void a_fade_takes_the_nearest_opacity_and_is_listed(void **state) {
    static const float fade[] = {1, 0.9F, 0.6F, 0.4F, 0.1F};
    Studio *studio = *state;
    int art = art_solid(studio, 16, 16, red);
    studio_animate(studio, COUNT_OF(fade));
    for (int tick = 0; tick < COUNT_OF(fade); tick++)
        studio_put(studio, tick, 0, art, corner_at(0, 0))->alpha = fade[tick];
    assert_alphas(studio, (int[]){255, 255, 128, 128, 0}, COUNT_OF(fade));
    const PlaybackInfo *info = playback_info(studio->playback);
    assert_int_equal(info->rounding_count, 1);
    Rounding rounding = info->roundings[0];
    assert_string_equal(rounding.limb, "limb 0");
    assert_int_equal(rounding.first_tick, 1);
    assert_int_equal(rounding.last_tick, 4);
    assert_true(rounding.solid && rounding.half && rounding.hidden);

    studio->options.blend = BLEND_OFF;
    assert_alphas(studio, (int[]){255, 255, 255, 0, 0}, COUNT_OF(fade));
    assert_false(playback_info(studio->playback)->roundings[0].half);
}

static void a_soft_shadow_blends_with_the_background(void **state) {
    Studio *studio = *state;
    studio_animate(studio, 1);
    studio_put(studio, 0, 0, art_solid(studio, 24, 16, (Rgba){0, 0, 0, 140}), corner_at(0, 0));
    assert_alphas(studio, (int[]){128}, 1);
    assert_int_equal(playback_info(studio->playback)->rounding_count, 1);
    assert_int_equal(playback_info(studio->playback)->roundings[0].animation, -1);
    studio->options.blend = BLEND_OFF;
    assert_alphas(studio, (int[]){255}, 1);
}

static void a_translucent_limb_cuts_no_hole_in_another(void **state) {
    Studio *studio = *state;
    int body = art_solid(studio, 32, 32, blue), glass = art_solid(studio, 12, 12, red);
    studio_animate(studio, 4);
    for (int tick = 0; tick < 4; tick++) {
        studio_put(studio, tick, 0, body, corner_at(-8, -8));
        studio_put(studio, tick, 1, glass, corner_at(tick, 2))->alpha = 0.5F;
    }
    const int solid[] = {255, 255, 255, 255};
    assert_alphas(studio, solid, 4);
    Rgba mixed = pixel_at(studio_show(studio, (Playhead){0}), 8, 8);
    assert_in_range(mixed.r, 112, 144);
    assert_in_range(mixed.b, 112, 144);
    studio_keep(studio, 1); /* so that it cannot be merged */
    assert_alphas(studio, solid, 4);
}

static void fps_holds_each_picture(void **state) {
    Studio *studio = *state;
    int art = art_shaded(studio, 30, 12, 1);
    studio_animate(studio, 24);
    for (int tick = 0; tick < 24; tick++)
        studio_put(studio, tick, 0, art, turned(studio, art, 7.0F * tick, 2 * tick, 0));
    studio->scene.animations.items[0].fps = 15;
    studio_convert(studio);
    assert_int_equal(studio->cost.worst.ticks, 24);
    for (int tick = 1; tick < 24; tick++) {
        Image before = studio_show(studio, (Playhead){.tick = tick - 1});
        Image now = studio_show(studio, (Playhead){.tick = tick});
        bool changed =
            memcmp(now.pixels, before.pixels, sizeof(Rgba) * now.width * now.height) != 0;
        assert_int_equal(changed, tick % 4 == 0);
    }
}

static int left_edge(Image shown, int y) {
    int x = studio_view.left;
    while (x < studio_view.right && !pixel_at(shown, x, y).a) x++;
    assert_true(x < studio_view.right);
    return x;
}

static void a_limb_that_has_gone_is_not_held(void **state) {
    Studio *studio = *state;
    int body = art_shaded(studio, 24, 24, 1), spark = art_shaded(studio, 16, 16, 2);
    studio_animate(studio, 4);
    for (int tick = 0; tick < 4; tick++) {
        studio_put(studio, tick, 0, body, corner_at(-12, -12));
        if (tick < 2) studio_put(studio, tick, 1, spark, corner_at(30, -8));
    }
    studio->options.stream = CHOICE_YES;
    studio_convert(studio);
    for (int tick = 0; tick < 4; tick++)
        assert_int_equal(pixel_at(studio_show(studio, (Playhead){.tick = tick}), 38, 0).a,
                         tick < 2 ? 255 : 0);
}

static void a_creeping_limb_does_not_follow_a_slight_wobble(void **state) {
    enum { TICKS = 90 };
    Studio *studio = *state;
    int art = art_shaded(studio, 30, 20, 1);
    studio_animate(studio, TICKS);
    for (int tick = 0; tick < TICKS; tick++)
        studio_put(
            studio, tick, 0, art,
            turned(studio, art, 20, 0.1F * (float)tick, 0.5F + 0.35F * (float)(tick % 4 < 2)));
    studio->options.stream = CHOICE_NO;
    studio->options.budget.vram_kb = 4;
    studio_convert(studio);
    int changes = 0;
    Image before = studio_show(studio, (Playhead){0});
    for (int tick = 1; tick < TICKS; tick++) {
        Image now = studio_show(studio, (Playhead){.tick = tick});
        changes += memcmp(before.pixels, now.pixels, sizeof(Rgba) * now.width * now.height) != 0;
        before = now;
    }
    /* It travels nine pixels, and wobbles 44 times. */
    assert_in_range(changes, 8, 30);
}

static void limbs_that_slide_together_keep_their_distance(void **state) {
    enum { TICKS = 30 };
    Studio *studio = *state;
    int upper = art_solid(studio, 12, 12, red), lower = art_solid(studio, 12, 12, blue);
    studio_animate(studio, TICKS);
    for (int tick = 0; tick < TICKS; tick++) {
        studio_put(studio, tick, 0, upper, corner_at(0.1F + 0.23F * tick, -12));
        studio_put(studio, tick, 1, lower, corner_at(3.55F + 0.23F * tick, 0));
    }
    studio_keep(studio, 0);
    studio_keep(studio, 1);
    for (int effort = 0; effort <= 2; effort++) {
        studio->options.effort = effort;
        studio_convert(studio);
        Image first = studio_show(studio, (Playhead){0});
        for (int tick = 0; tick < TICKS; tick++) {
            Image shown = studio_show(studio, (Playhead){.tick = tick});
            assert_int_equal(left_edge(shown, 6) - left_edge(shown, -6),
                             left_edge(first, 6) - left_edge(first, -6));
            assert_float_equal(left_edge(shown, -6), 0.1F + 0.23F * tick, 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_hidden_limb_is_dropped),
        STUDIO_TEST(a_trembling_limb_does_not_shimmer),
        STUDIO_TEST(a_limb_that_has_gone_is_not_held),
        STUDIO_TEST(a_creeping_limb_does_not_follow_a_slight_wobble),
        STUDIO_TEST(limbs_that_slide_together_keep_their_distance),
        STUDIO_TEST(a_fade_takes_the_nearest_opacity_and_is_listed),
        STUDIO_TEST(a_soft_shadow_blends_with_the_background),
        STUDIO_TEST(a_translucent_limb_cuts_no_hole_in_another),
        STUDIO_TEST(fps_holds_each_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
