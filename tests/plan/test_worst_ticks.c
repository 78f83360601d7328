/* The worst ticks are raised before the mean. */
#include "studio.h"

enum { LIMBS = 6 };

/* The limbs stand in a column, where each has scanlines of its own, and turn for a long time. Then
 * they turn on for a moment side by side, where there is no time for all of them to have a matrix.
 */
static void make_rig(Studio *studio, int crowded_ticks) {
    enum { TICKS = 240 };
    int arts[LIMBS];
    for (int limb = 0; limb < LIMBS; limb++)
        arts[limb] = art_shaded(studio, 28, 8 + limb, limb + 1);
    for (int clip = 0; clip < 2; clip++) {
        int ticks = clip ? crowded_ticks : TICKS;
        studio_animate(studio, ticks);
        for (int tick = 0; tick < ticks; tick++)
            for (int limb = 0; limb < LIMBS; limb++) {
                float along = (float)(30 * limb - 75), phase = (float)(tick * (limb + 3)) / 40;
                float degrees = clip ? (float)(35 + 17 * limb + 4 * tick) : 15 * sinf(phase);
                studio_put(studio, tick, limb, arts[limb],
                           turned(studio, arts[limb], degrees, clip ? along : 0, clip ? 0 : along));
            }
    }
    studio->options.stream = CHOICE_NO;
}

/* For the least error in all, its limbs would be over 3 px out, and its worst tick 6 dB down. */
static void a_crowded_moment_is_not_given_up_for_the_rest(void **state) {
    Studio *studio = *state;
    for (int ticks = 12; ticks <= 24; ticks += 12) {
        studio_clear(studio);
        make_rig(studio, ticks);
        studio->options.budget.line_cycles = 280;
        studio->options.budget.vram_kb = 16;
        studio_convert(studio);
        Scorecard card = studio_scorecard(studio);
        assert_null(studio_message(studio, "out of place"));
        assert_true(animation_worst_psnr(&card.animations[1]) > score_psnr(&card.score) - 5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_crowded_moment_is_not_given_up_for_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
