/* What happens when a rig does not fit: streaming, and refusals whose advice works. */
#include "studio.h"

#include <stdlib.h>
#include <string.h>

/* A different picture on each tick, none of which can stand in for another. */
static void make_flip_book(Studio *studio, int pages, int width, int height) {
    studio->scene.pixel_art = true;
    studio_animate(studio, pages);
    for (int tick = 0; tick < pages; tick++)
        studio_put(studio, tick, 0, art_speckled(studio, width, height, 8, tick),
                   corner_at(-width / 2.0F, -height / 2.0F));
}

static const s2s_message *refusal(Studio *studio, const char *flag) {
    assert_false(studio_try(studio));
    assert_int_equal(report_first_error(studio->report), S2S_KIND_BUDGET);
    const s2s_message *message = studio_message(studio, "would not fit");
    const char *cause = message ? strstr(message->text, flag) : NULL;
    if (!cause ||
        cause > strstr(message->text, "would not fit") + strlen("would not fit the default "))
        fail_msg("%s", s2s_report_message(studio->report, 0)->text);
    return message;
}

static void tiles_that_cannot_stay_resident_are_streamed(void **state) {
    Studio *studio = *state;
    make_flip_book(studio, 20, 64, 64);
    studio_convert(studio);
    assert_true(playback_info(studio->playback)->streamed);
    assert_non_null(studio_message(studio, "so they are streamed"));
    assert_int_equal(studio_message(studio, "so they are streamed")->severity, S2S_NOTE);
    assert_true(isinf(studio_psnr(studio)));

    studio->options.stream = CHOICE_NO;
    assert_non_null(strstr(refusal(studio, "--vram")->text, "--stream in place of --no-stream"));
    studio->options.stream = CHOICE_YES;
    studio_convert(studio);
    assert_int_equal(s2s_report_count(studio->report), 0);
}

static void only_an_upload_limit_that_nobody_chose_is_raised(void **state) {
    Studio *studio = *state;
    make_flip_book(studio, 4, 160, 128);
    studio_convert(studio);
    assert_int_equal(studio->cost.worst.upload_bytes, 160 * 128);
    assert_non_null(studio_message(studio, "than the default --upload"));
    assert_int_equal(studio_message(studio, "than the default --upload")->severity, S2S_WARNING);
    studio->options.budget.upload_kb = 16;
    refusal(studio, "--upload");
}

static void an_upload_that_would_tear_needs_asking_for(void **state) {
    Studio *studio = *state;
    make_flip_book(studio, 5, 384, 192);
    studio->options.budget.full = true;
    refusal(studio, "--upload");
    studio->options.budget.upload_kb = 96;
    studio_convert(studio);
    assert_int_equal(studio->cost.worst.upload_bytes, 384 * 192);
    assert_non_null(studio_message(studio, "the picture may tear"));
}

static void a_rig_far_larger_than_the_screen_is_told_to_shrink(void **state) {
    Studio *studio = *state;
    make_flip_book(studio, 1, 600, 600);
    const char *text = refusal(studio, "--vram")->text;
    assert_non_null(strstr(text, "It fits with --scale 0."));
}

static void a_limb_that_flies_too_far_is_named_by_its_tick(void **state) {
    Studio *studio = *state;
    make_flip_book(studio, 3, 8, 8);
    studio_put(studio, 2, 1, 0, corner_at(2000, 2000));
    assert_false(studio_try(studio));
    assert_int_equal(report_first_error(studio->report), S2S_KIND_LIMIT);
    assert_non_null(studio_message(studio, "tick 2: the pose spreads over"));
}

static void scale_scene(Scene *scene, double scale) {
    float factor = (float)(scale / scene->scale);
    scene->scale = scale;
    for (const SceneAnimation *animation = scene->animations.items;
         animation < LIST_END(scene->animations); animation++)
        for (Pose *pose = animation->poses; pose < animation->poses + animation->track.tick_count;
             pose++)
            for (int i = 0; i < pose->count; i++)
                pose->instances[i].place =
                    affine_compose((Affine){factor, 0, 0, factor, 0, 0}, pose->instances[i].place);
}

/* The number that follows `flag` in a refusal's advice, or 0. */
static double advised(const char *text, const char *flag) {
    const char *advice = strstr(text, "It fits with ");
    const char *at = advice ? strstr(advice, flag) : NULL;
    return at ? strtod(at + strlen(flag), NULL) : 0;
}

/* Only tick 2 of the second animation is large. */
static void make_rig_with_one_large_tick(Studio *studio) {
    studio_clear(studio);
    make_flip_book(studio, 1, 8, 8);
    studio_animate(studio, 4);
    int large = art_speckled(studio, 150, 100, 8, 1);
    for (int tick = 0; tick < 4; tick++)
        studio_put(studio, tick, 0, tick == 2 ? large : 0, corner_at(-70, -50));
    studio->options.stream = CHOICE_YES;
    studio->options.budget.upload_kb = 32;
}

static void check_refusal(Studio *studio, const char *flag, int *limit, int tight) {
    make_rig_with_one_large_tick(studio);
    *limit = tight;
    const s2s_message *message = refusal(studio, flag);
    assert_string_equal(message->animation, "clip 1");
    assert_non_null(strstr(message->text, "tick 2"));
    double raised = advised(message->text, flag), scale = advised(message->text, "--scale");
    if (raised <= tight || scale <= 0) fail_msg("%s", message->text);
    *limit = (int)raised;
    studio_convert(studio);
    *limit = tight;
    scale_scene(&studio->scene, scale);
    studio_convert(studio);
}

static void a_refusal_names_the_place_and_flags_that_work(void **state) {
    Studio *studio = *state;
    BudgetOptions *budget = &studio->options.budget;
    check_refusal(studio, "--objs", &budget->objs, 2);
    check_refusal(studio, "--line-cycles", &budget->line_cycles, 100);
    check_refusal(studio, "--upload", &budget->upload_kb, 6);
    check_refusal(studio, "--vram", &budget->vram_kb, 6);
}

/* The file is nearly empty, so its size is not what holds the picture back. */
static void a_warning_blames_the_limit_that_binds(void **state) {
    Studio *studio = *state;
    studio_animate(studio, 8);
    int art = art_shaded(studio, 64, 64, 1);
    for (int tick = 0; tick < 8; tick++)
        studio_put(studio, tick, 0, art, turned(studio, art, 5.0F * (float)tick, 0, 0));
    studio->options.stream = CHOICE_YES;
    studio->options.budget.upload_kb = 3;
    studio_convert(studio);
    assert_non_null(studio_message(studio, "to fit --upload 3, pictures are stored small"));
    assert_null(studio_message(studio, "--size"));
}

/* It has enough ticks for the refusal to come from a probe of a few. */
static void the_one_tick_that_cannot_fit_is_found_among_many(void **state) {
    Studio *studio = *state;
    studio_animate(studio, 300);
    int small = art_shaded(studio, 16, 16, 1), wide = art_shaded(studio, 200, 16, 2);
    for (int tick = 0; tick < 300; tick++)
        studio_put(studio, tick, 0, tick == 217 ? wide : small,
                   turned(studio, tick == 217 ? wide : small, (float)(tick % 7), 0, 0));
    studio->options.budget.line_cycles = 100;
    const char *text = refusal(studio, "--line-cycles")->text;
    assert_non_null(strstr(text, "tick 217"));
    studio->options.budget.line_cycles = (int)advised(text, "--line-cycles");
    studio_convert(studio);
}

static void libgeds_keeps_to_the_objs_asked_for(void **state) {
    Studio *studio = *state;
    studio_animate(studio, 12);
    for (int limb = 0; limb < 8; limb++) {
        int art = art_shaded(studio, 20, 10, limb);
        for (int tick = 0; tick < 12; tick++)
            studio_put(studio, tick, limb, art,
                       turned(studio, art, 40.0F * limb + 2 * tick, limb % 2 * 16, limb * 5));
    }
    studio->options.target = TARGET_GEDS;
    for (int objs = 4; objs <= 16; objs += 4) {
        studio->options.budget.objs = objs;
        studio_convert(studio);
        assert_true(playback_info(studio->playback)->stock);
        assert_in_range(studio->cost.worst.objs, 1, min_int(objs, STOCK_MAX_LIMBS));
        assert_int_equal(studio->cost.worst.matrices, 0);
        assert_true(studio_psnr(studio) > 14);
    }
}

/* A limb that is ever absent shows clear tiles then, and those take VRAM too. */
static void libgeds_keeps_to_the_vram_asked_for(void **state) {
    Studio *studio = *state;
    for (int side = 20; side <= 32; side += 2) {
        studio_clear(studio);
        studio_animate(studio, 24);
        int art = art_shaded(studio, side, 12, 1);
        for (int tick = 0; tick < 22; tick++)
            studio_put(studio, tick, 0, art, turned(studio, art, 4.0F * tick, 0, 0));
        studio->options.target = TARGET_GEDS;
        studio->options.budget.vram_kb = 4;
        studio_convert(studio);
        assert_in_range(studio->cost.vram_bytes, 1, 4096);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(tiles_that_cannot_stay_resident_are_streamed),
        STUDIO_TEST(only_an_upload_limit_that_nobody_chose_is_raised),
        STUDIO_TEST(an_upload_that_would_tear_needs_asking_for),
        STUDIO_TEST(libgeds_keeps_to_the_vram_asked_for),
        STUDIO_TEST(a_rig_far_larger_than_the_screen_is_told_to_shrink),
        STUDIO_TEST(a_limb_that_flies_too_far_is_named_by_its_tick),
        STUDIO_TEST(a_refusal_names_the_place_and_flags_that_work),
        STUDIO_TEST(a_warning_blames_the_limit_that_binds),
        STUDIO_TEST(the_one_tick_that_cannot_fit_is_found_among_many),
        STUDIO_TEST(libgeds_keeps_to_the_objs_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
