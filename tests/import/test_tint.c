/* A key's r, g and b. */
#include "job/character.h"
#include "playback/playback.h"
#include "raster/ideal.h"
#include "scene/tint.h"
#include "workshop.h"

#define KEY(time, attributes)                                                                      \
    "<key time='" #time "'><object folder='0' file='0' " attributes "/></key>"

static const Rgba white = {255, 255, 255, 255};

/* One second of a white image. */
static const char *project_of(const char *extras, const char *keys) {
    write_image("red.png", solid_image(16, 8, white));
    const char *animation =
        animation_with("length='1000' looping='false'", "", TEXT(">%s", keys), NULL);
    return project_with(TEXT("%s%s", extras, animation));
}

static Rgba ideal_colour(const Scene *scene, int tick, uint32_t skins) {
    const Ideal *ideal = ideal_create(arena, scene);
    return *ideal_render(arena, ideal, *pose_of(scene, tick), skins, (Rect){4, 4, 5, 5}).pixels;
}

static void assert_colour(Rgba colour, Rgba wanted, int slack) {
    assert_near(colour.r, wanted.r, slack);
    assert_near(colour.g, wanted.g, slack);
    assert_near(colour.b, wanted.b, slack);
    assert_int_equal(colour.a, wanted.a);
}

static void a_held_tint_is_exact(void **state) {
    (void)state;
    const char *project = project_of("", KEY(0, "r='2' g='0.4' b='-1'"));
    const Scene *scene = build(project);
    assert_int_equal(scene->images.count, 1);
    assert_colour(ideal_colour(scene, 0, 0), (Rgba){255, 102, 0, 255}, 0);
    assert_contains(sample(project, NULL), "\"r\": 2, \"g\": 0.4, \"b\": -1");
}

static void scon_has_tints_too(void **state) {
    (void)state;
    write_image("red.png", solid_image(16, 8, white));
    const Scene *scene = build(
        "{\"folder\": [{\"file\": [{\"name\": \"red.png\"}]}], \"entity\": [{\"animation\": [{"
        "\"mainline\": {\"key\": [{\"object_ref\": [{\"timeline\": 0}]}]}, \"timeline\": [{"
        "\"key\": [{\"object\": {\"folder\": 0, \"file\": 0, \"r\": 0.2, \"b\": 0}}]}]}]}]}");
    assert_colour(ideal_colour(scene, 0, 0), (Rgba){51, 255, 0, 255}, 0);
}

static void a_tween_takes_a_few_steps_in_the_ideal_and_in_the_file(void **state) {
    (void)state;
    Character character;
    const char *project = project_of("", KEY(0, "") KEY(1000, "g='0' b='0'"));
    assert_true(
        character_prepare(arena, try_load(bytes_of(project)), &options, &character, report));
    assert_true(character_convert(arena, &character, report));
    assert_in_range(character.scene->images.count, 6, 9);
    assert_colour(ideal_colour(character.scene, 0, 0), white, 0);
    Playback *playback = playback_open(arena, character.conversion.spr, "hero.spr", report);
    for (int tick = 0; tick <= 60; tick++) {
        uint8_t level = (uint8_t)(255 - 255 * tick / 60);
        Rgba ideal = ideal_colour(character.scene, tick, 0);
        assert_colour(ideal, (Rgba){255, level, level, 255}, TINT_TOLERANCE + 1);
        Image shown =
            playback_render(arena, playback, (Playhead){.tick = tick}, (Rect){4, 4, 5, 5});
        assert_colour(*shown.pixels, ideal, 8);
    }
}

static void a_skin_is_tinted_like_the_image_that_it_replaces(void **state) {
    (void)state;
    write_image("blue.png", solid_image(16, 16, (Rgba){100, 200, 50, 255}));
    SkinOption *skin = PUSH(arena, &options.skins);
    skin->name = *PUSH(arena, &skin->maps) = "other";
    const Scene *scene =
        build(project_of("<character_map name='other'><map folder='0' file='0' target_folder='0' "
                         "target_file='1'/></character_map>",
                         KEY(0, "g='0.4' pivot_x='0' pivot_y='1'")));
    assert_colour(ideal_colour(scene, 0, 0), (Rgba){255, 102, 255, 255}, 0);
    assert_colour(ideal_colour(scene, 0, 1), (Rgba){100, 80, 50, 255}, 0);
}

static void too_many_tints_are_bounded_with_a_warning(void **state) {
    (void)state;
    Buffer keys = {.arena = arena};
    for (int i = 0; i < 27; i++)
        buffer_printf(&keys,
                      "<key time='%d'><object folder='0' file='0' r='%g' g='%g' b='%g'/></key>",
                      i * 35, i % 3 * 0.5, i / 3 % 3 * 0.5, i / 9 % 3 * 0.5);
    assert_int_equal(build(project_of("", buffer_text(&keys)))->images.count, TINT_MAX_STEPS);
    assert_contains(messages(), "\"red.png\" needs more than the limit of 16 tints");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_held_tint_is_exact),
        WORKSHOP_TEST(scon_has_tints_too),
        WORKSHOP_TEST(a_tween_takes_a_few_steps_in_the_ideal_and_in_the_file),
        WORKSHOP_TEST(a_skin_is_tinted_like_the_image_that_it_replaces),
        WORKSHOP_TEST(too_many_tints_are_bounded_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
