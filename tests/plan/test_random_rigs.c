/* What must hold for any rig. Set SCML2SPR_SEEDS to try more of them. */
#include "studio.h"
#include "tests/format/reference.h"

#include <stdlib.h>

enum { USUAL_SEEDS = 10, MOST_LIMBS = 40, ARTS = 6 };
/* The usual seeds give 19 dB or more. */
#define LEAST_PSNR 17.0

static uint32_t seed_count(void) {
    const char *asked = getenv("SCML2SPR_SEEDS");
    return asked ? (uint32_t)strtoul(asked, NULL, 10) : USUAL_SEEDS;
}

static bool one_in(uint32_t *seed, int chances) {
    return random_int(seed, 1, chances) == 1;
}

/* The same `seed` gives the same motion, of which `time`, from 0 to 1, picks a moment. */
static void put_limb(Studio *studio, int tick, float time, int limb, uint32_t seed) {
    int art = random_int(&seed, 0, ARTS - 1);
    float angle = one_in(&seed, 4) ? 0 : random_float(&seed, 0, 360);
    if (angle != 0) angle += time * random_float(&seed, -90, 90);
    float x = random_float(&seed, -35, 35), y = random_float(&seed, -45, 45);
    x += time * random_float(&seed, -9, 9);
    y += time * random_float(&seed, -9, 9);
    float wide = one_in(&seed, 3) ? 1 + time * random_float(&seed, -0.5F, 0.5F) : 1;
    float tall = one_in(&seed, 3) ? random_float(&seed, 0.5F, 1.3F) : 1;
    if (one_in(&seed, 4)) wide = -wide;
    float alpha = one_in(&seed, 10) ? 1 - 0.95F * time : 1;
    if (limb && one_in(&seed, 5) && (time < 0.5F) == one_in(&seed, 2)) return;
    Affine place =
        affine_compose((Affine){wide, 0, 0, tall, x, y}, turned(studio, art, angle, 0, 0));
    studio_put(studio, tick, limb, art, place)->alpha = alpha;
}

static void make_rig(Studio *studio, uint32_t seed) {
    studio_clear(studio);
    int limbs = seed == 0 ? 1 : seed == 1 ? MOST_LIMBS : random_int(&seed, 2, MOST_LIMBS);
    for (int art = 0; art < ARTS; art++) {
        int width = random_int(&seed, 8, 36), height = random_int(&seed, 8, 36);
        art_shaded(studio, width, height, seed);
    }
    for (int animations = random_int(&seed, 1, 2); animations; animations--) {
        int ticks = random_int(&seed, 1, 14), motion = random_int(&seed, 0, 1 << 20);
        studio_animate(studio, ticks);
        for (int tick = 0; tick < ticks; tick++) {
            for (int depth = 0; depth < limbs; depth++) {
                int limb = (depth + tick / 5) % limbs;
                put_limb(studio, tick, (float)tick / ticks, limb, motion + limb);
            }
        }
    }
}

static void assert_plays_as_packed(Studio *studio) {
    const Packed *packed = &studio->conversion.packed;
    for (Playhead playhead = {0}; playhead.animation < packed->animations.count;
         playhead.animation++) {
        int ticks = studio->scene.animations.items[playhead.animation].track.tick_count;
        assert_int_equal(studio->cost.animations[playhead.animation].ticks, ticks);
        for (playhead.tick = 0; playhead.tick < ticks; playhead.tick++) {
            Arena *scratch = arena_child(studio->arena);
            assert_same_image(playback_render(scratch, studio->playback, playhead, studio_view),
                              reference_render(scratch, packed, playhead, studio_view));
            arena_destroy(scratch);
        }
    }
}

static void check_rigs(Studio *studio, Choice stream, int bpp) {
    for (uint32_t seed = 0; seed < seed_count(); seed++) {
        for (int effort = 0; effort <= 1; effort++) {
            make_rig(studio, seed);
            studio->options.effort = effort;
            studio->options.stream = stream;
            studio->options.bpp = bpp;
            studio_convert(studio);
            assert_int_equal(studio->conversion.packed.streamed, stream == CHOICE_YES);
            assert_int_equal(playback_info(studio->playback)->bpp, bpp);
            assert_plays_as_packed(studio);
            double psnr = studio_psnr(studio);
            if (psnr < LEAST_PSNR) fail_msg("seed %u, effort %d: %.1f dB", seed, effort, psnr);
        }
    }
}

static void resident_rigs_play_as_planned(void **state) {
    check_rigs(*state, CHOICE_NO, 8);
}

static void streamed_rigs_play_as_planned(void **state) {
    check_rigs(*state, CHOICE_YES, 8);
}

static void rigs_at_4bpp_play_as_planned(void **state) {
    check_rigs(*state, CHOICE_NO, 4);
}

static void tighten_budget(Options *options, uint32_t seed) {
    BudgetOptions *budget = &options->budget;
    options->effort = random_int(&seed, 0, 1);
    options->stream = (Choice)random_int(&seed, CHOICE_AUTO, CHOICE_NO);
    budget->boundary = 32 << random_int(&seed, 0, 3);
    if (one_in(&seed, 2)) budget->objs = random_int(&seed, 1, 24);
    if (one_in(&seed, 2)) budget->matrices = random_int(&seed, 0, 6);
    if (one_in(&seed, 2)) budget->line_cycles = random_int(&seed, 60, 600);
    if (one_in(&seed, 2)) budget->vram_kb = random_int(&seed, 2, 24);
    if (one_in(&seed, 3)) budget->size_kb = random_int(&seed, 4, 48);
    if (one_in(&seed, 2)) budget->upload_kb = random_int(&seed, 2, 12);
}

static void tight_budgets_are_kept_or_refused(void **state) {
    Studio *studio = *state;
    uint32_t kept = 0, seeds = 2 * seed_count();
    for (uint32_t seed = 0; seed < seeds; seed++) {
        make_rig(studio, seed);
        tighten_budget(&studio->options, ~seed);
        if (studio_try(studio)) {
            assert_plays_as_packed(studio);
            kept++;
        } else {
            assert_int_equal(report_first_error(studio->report), S2S_KIND_BUDGET);
        }
    }
    assert_in_range(kept, seeds / 4, seeds - 1); /* both outcomes were tried */
}

static void threads_change_no_byte(void **state) {
    Studio *studio = *state;
    for (uint32_t seed = 1; seed <= seed_count() / 2; seed++) {
        make_rig(studio, seed);
        studio->options.effort = (int)(seed % 3);
        studio->options.stream = seed % 2 ? CHOICE_AUTO : CHOICE_YES;
        studio->options.bpp = seed % 4 ? 8 : 4;
        studio_convert(studio);
        Bytes alone = studio->conversion.spr;
        studio->options.threads = 4;
        studio_convert(studio);
        assert_int_equal(studio->conversion.spr.size, alone.size);
        assert_memory_equal(studio->conversion.spr.data, alone.data, alone.size);
    }
}

static void mirrored_playback_is_the_exact_mirror_image(void **state) {
    Studio *studio = *state;
    int matrices = 0;
    for (uint32_t seed = 0; seed < seed_count(); seed++) {
        make_rig(studio, seed);
        studio->options.effort = (int)(seed % 2);
        studio_convert(studio);
        matrices += studio->cost.worst.matrices;
        for (int tick = 0; tick < studio->cost.animations[0].ticks; tick += 2) {
            Image plain = studio_show(studio, (Playhead){.tick = tick});
            Image expected = image_create(studio->arena, plain.width, plain.height);
            for (int i = 0; i < plain.width * plain.height; i++)
                expected.pixels[i] = plain.pixels[i + plain.width - 1 - 2 * (i % plain.width)];
            assert_same_image(studio_show(studio, (Playhead){.tick = tick, .mirrored = true}),
                              expected);
        }
    }
    assert_true(matrices > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(resident_rigs_play_as_planned),
        STUDIO_TEST(streamed_rigs_play_as_planned),
        STUDIO_TEST(rigs_at_4bpp_play_as_planned),
        STUDIO_TEST(tight_budgets_are_kept_or_refused),
        STUDIO_TEST(threads_change_no_byte),
        STUDIO_TEST(mirrored_playback_is_the_exact_mirror_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
