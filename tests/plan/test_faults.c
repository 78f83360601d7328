/* Small projects in faults/ that are hard for the planner, each with its right result. */
#include "job/character.h"
#include "raster/ideal.h"
#include "studio.h"

#include <stdlib.h>

static const Rect view = {-160, -160, 160, 160};

/* Uses the Studio's options, and leaves the scene there. */
static void load_case(Studio *studio, const char *name) {
    const char *path = arena_printf(studio->arena, "%s/tests/plan/faults/%s/case.scml",
                                    getenv("SCML2SPR_SOURCE"), name);
    Report *report = s2s_report_create();
    const Project *project = project_load(studio->arena, path, &studio->options, report);
    Character character = {0};
    assert_true(project &&
                character_prepare(studio->arena, project, &studio->options, &character, report));
    s2s_report_destroy(report);
    if (character.scene) studio->scene = *character.scene;
}

static void convert_case(Studio *studio, const char *name) {
    load_case(studio, name);
    studio_convert(studio);
}

static Image shown_at(Studio *studio, int animation, int tick) {
    return playback_render(studio->arena, studio->playback, (Playhead){animation, .tick = tick},
                           view);
}

static void fading_puffs_convert_at_any_size(void **state) {
    Studio *studio = *state;
    for (int height = 16; height <= 80; height += 16) {
        studio->options.height = height;
        convert_case(studio, "fading-puffs-crash");
        assert_true(studio->cost.worst.objs > 0);
    }
}

static bool has_pixel_within(Image image, int at, int reach) {
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++)
            if (image.pixels[at + y * image.width + x].a) return true;
    return false;
}

static void a_thin_limb_of_magnified_pixel_art_stays_in_place(void **state) {
    Studio *studio = *state;
    convert_case(studio, "pixel-mode-stray-limb");
    const Ideal *ideal = ideal_create(studio->arena, &studio->scene);
    for (int a = 0; a < 2; a++)
        for (int tick = 0; tick < 60; tick++) {
            Pose pose = studio->scene.animations.items[a].poses[tick];
            Image shown = shown_at(studio, a, tick);
            Image wanted = ideal_render(studio->arena, ideal, pose, 0, view);
            for (int at = 0; at < shown.width * shown.height; at++)
                if ((shown.pixels[at].a && !has_pixel_within(wanted, at, 3)) ||
                    (wanted.pixels[at].a && !has_pixel_within(shown, at, 3)))
                    fail_msg("animation %d, tick %d", a, tick);
        }
}

static void a_soft_disc_has_no_cracks(void **state) {
    Studio *studio = *state;
    studio->options.scale = 1;
    convert_case(studio, "soft-disc-cracks");
    for (int tick = 0; tick <= 20; tick++) {
        Image shown = shown_at(studio, 0, tick);
        float radius = 0.6F * 64 * (0.3F + 0.03F * (float)tick); /* well within the soft rim */
        for (int y = view.top, at = 0; y < view.bottom; y++)
            for (int x = view.left; x < view.right; x++, at++)
                if (hypotf((float)x, (float)y) < radius && !shown.pixels[at].a)
                    fail_msg("tick %d: a hole at (%d, %d)", tick, x, y);
    }
}

static void a_soft_ring_blends_while_there_is_room(void **state) {
    Studio *studio = *state;
    convert_case(studio, "soft-areas-dropped");
    assert_null(studio_message(studio, "instead of blended"));
    Image shown = shown_at(studio, 0, 30);
    int blended = 0;
    for (int at = 0; at < shown.width * shown.height; at++)
        blended += shown.pixels[at].a && shown.pixels[at].a < 255;
    assert_true(blended > 1000);
}

static void a_short_burst_shows_most_of_its_pictures(void **state) {
    Studio *studio = *state;
    convert_case(studio, "short-burst-held");
    Scorecard card = studio_scorecard(studio);
    for (int a = 0; a < card.animation_count; a++)
        assert_true(2 * card.animations[a].pictures_shown >= card.animations[a].pictures_wanted);
}

static void a_burst_of_thousands_of_pixels_is_refused_without_planning(void **state) {
    Studio *studio = *state;
    studio->options.scale = 1;
    load_case(studio, "slow-refusal");
    assert_false(studio_try(studio));
    assert_int_equal(report_first_error(studio->report), S2S_KIND_LIMIT);
    assert_non_null(studio_message(studio, "the pose spreads over"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(fading_puffs_convert_at_any_size),
        STUDIO_TEST(a_thin_limb_of_magnified_pixel_art_stays_in_place),
        STUDIO_TEST(a_soft_disc_has_no_cracks),
        STUDIO_TEST(a_soft_ring_blends_while_there_is_room),
        STUDIO_TEST(a_short_burst_shows_most_of_its_pictures),
        STUDIO_TEST(a_burst_of_thousands_of_pixels_is_refused_without_planning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
