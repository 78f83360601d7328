/* What a limb's weight does to its picture, and what it does not do to the warnings. */
#include "studio.h"

#include "raster/ideal.h"

enum { TICKS = 36, APART = 40 };

/* Two limbs that spin, one on each side of the origin, with too little room for their poses. */
static void spin_two(Studio *studio) {
    studio_clear(studio);
    int arts[] = {art_shaded(studio, 30, 12, 1), art_shaded(studio, 30, 12, 2)};
    studio_animate(studio, TICKS);
    for (int tick = 0; tick < TICKS; tick++)
        for (int limb = 0; limb < 2; limb++)
            studio_put(
                studio, tick, limb, arts[limb],
                turned(studio, arts[limb], (limb ? 5.0F : -5.0F) * tick, limb ? APART : -APART, 0));
    studio->options.budget.matrices = 0;
    studio->options.budget.vram_kb = 8;
    studio->options.stream = CHOICE_NO;
}

static double psnr_of_limb(Studio *studio, int limb) {
    const Ideal *ideal = ideal_create(studio->arena, &studio->scene);
    Rect side = rect_moved((Rect){-2 * APART, -APART, 0, APART}, limb * 2 * APART, 0);
    Score score = {0};
    for (int tick = 0; tick < TICKS; tick++)
        score_add(&score,
                  playback_render(studio->arena, studio->playback, (Playhead){.tick = tick}, side),
                  ideal_render(studio->arena, ideal, studio->scene.animations.items[0].poses[tick],
                               0, side));
    return score_psnr(&score);
}

static void a_weighted_limb_gains_and_the_other_pays(void **state) {
    Studio *studio = *state;
    spin_two(studio);
    studio_convert(studio);
    const double plain[] = {psnr_of_limb(studio, 0), psnr_of_limb(studio, 1)};
    for (int limb = 0; limb < 2; limb++) {
        spin_two(studio);
        studio->scene.limbs.items[limb].weight = 20;
        studio_convert(studio);
        assert_true(psnr_of_limb(studio, limb) > plain[limb] + 0.3);
        assert_true(psnr_of_limb(studio, !limb) < plain[!limb]);
    }
}

/* With one picture each, weights can move nothing, so they must not change a word. */
static void warnings_speak_of_pixels_whatever_the_weights(void **state) {
    Studio *studio = *state;
    const char *plain = NULL;
    for (int round = 0; round < 2; round++) {
        studio_clear(studio);
        int still = art_solid(studio, 14, 14, (Rgba){255, 0, 0, 255}),
            bar = art_solid(studio, 20, 3, (Rgba){0, 0, 255, 255});
        studio_animate(studio, TICKS);
        for (int tick = 0; tick < TICKS; tick++) {
            studio_put(studio, tick, 0, still, corner_at(-APART, 0));
            studio_put(studio, tick, 1, bar, turned(studio, bar, 5.0F * tick, APART, 0));
        }
        studio->options.budget.matrices = 0;
        studio->options.budget.vram_kb = 1;
        studio->options.stream = CHOICE_NO;
        studio->scene.limbs.items[0].weight = round ? 100 : 0;
        studio_convert(studio);
        const s2s_message *warning = studio_message(studio, " px ");
        assert_non_null(warning);
        if (round) assert_string_equal(warning->text, plain);
        plain = arena_strdup(studio->arena, warning->text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_weighted_limb_gains_and_the_other_pays),
        STUDIO_TEST(warnings_speak_of_pixels_whatever_the_weights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
