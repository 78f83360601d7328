/* Scoring a played file against its Scene. */
#include "studio.h"

enum { SIDE = 16, TICKS = 12 };

/* A square that moves one pixel a tick, which the console can show exactly. */
static void slide(Studio *studio) {
    int art = art_solid(studio, SIDE, SIDE, (Rgba){0, 0, 0, 255});
    studio->scene.pixel_art = true;
    studio_animate(studio, TICKS);
    for (int tick = 0; tick < TICKS; tick++) studio_put(studio, tick, 0, art, corner_at(tick, 0));
}

static void a_limb_far_astray_counts_in_both_places(void **state) {
    Studio *studio = *state;
    slide(studio);
    studio_convert(studio);
    assert_true(isinf(studio_psnr(studio)));
    studio->scene.animations.items[0].poses[5].instances[0].place.y -= 300;
    Scorecard card = studio_scorecard(studio);
    const AnimationScore *animation = &card.animations[0];
    assert_int_equal(animation->worst_tick, 5);
    assert_int_equal(animation->ticks[5].samples, 2 * SIDE * SIDE);
    /* Black is exact over black, and wholly wrong over white. */
    assert_float_equal(animation_worst_psnr(animation), 10 * log10(2), 1e-4);
    assert_float_equal(score_psnr(&card.score), 10 * log10(TICKS + 1), 1e-4);
}

static void held_pictures_are_counted_against_those_wanted(void **state) {
    Studio *studio = *state;
    slide(studio);
    studio->scene.animations.items[0].fps = 20;
    studio_convert(studio);
    Scorecard card = studio_scorecard(studio);
    assert_int_equal(card.pictures_shown, TICKS / 3);
    assert_int_equal(card.pictures_wanted, TICKS / 3);
    studio->scene.animations.items[0].fps = 60;
    assert_int_equal(studio_scorecard(studio).pictures_wanted, TICKS);
}

static void a_sample_scores_its_ticks_as_the_whole_does(void **state) {
    Studio *studio = *state;
    int art = art_shaded(studio, 24, 16, 1), sampled = 0;
    for (int a = 0; a < 2; a++) {
        studio_animate(studio, TICKS);
        for (int tick = 0; tick < TICKS; tick++)
            studio_put(studio, tick, 0, art, turned(studio, art, 7.0F * tick, a, 0));
    }
    studio_convert(studio);
    const Reference *sample = reference_create(studio->arena, &studio->scene, 6);
    Scorecard whole = studio_scorecard(studio);
    Scorecard part = scorecard_play(studio->arena, sample, studio->playback);
    for (int i = 0; i < 2 * TICKS; i++) {
        const Score *tick = &part.animations[i / TICKS].ticks[i % TICKS];
        if (!tick->samples) continue;
        assert_int_equal(i / 4, sampled++);
        assert_memory_equal(tick, &whole.animations[i / TICKS].ticks[i % TICKS], sizeof *tick);
    }
    assert_int_equal(sampled, 6);
    Scorecard bake = scorecard_bake(studio->arena, sample);
    assert_true(isfinite(score_psnr(&bake.score)));
    assert_true(score_psnr(&bake.score) > score_psnr(&part.score) - 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_limb_far_astray_counts_in_both_places),
        STUDIO_TEST(held_pictures_are_counted_against_those_wanted),
        STUDIO_TEST(a_sample_scores_its_ticks_as_the_whole_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
