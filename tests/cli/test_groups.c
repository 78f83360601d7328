/* A manifest's groups: their sums, their headers and their previews. */
#include "manifest.h"

#include "base/maths.h"

static void write_cast(void) {
    write_robot(".", "hero", ROBOT_HEIGHT, red);
    write_robot(".", "ogre", 100, yellow);
    write_robot(".", "imp", 16, blue);
}

static int figure(const cJSON *result, const char *list, int index, const char *key) {
    return (int)number_at(result, FORMAT("%s/%d/%s", list, index, key));
}

static void a_pool_counts_its_most_costly_members(void **state) {
    (void)state;
    write_cast();
    write_manifest(
        "'defaults': {'stream': true}, 'groups': {'g': {'pools': {'foes': 4}}}, 'assets': ["
        "{'project': 'hero.scml', 'group': 'g'},"
        "{'project': 'ogre.scml', 'group': 'g', 'pool': 'foes', 'count': 1},"
        "{'project': 'imp.scml', 'group': 'g', 'pool': 'foes'}]");
    const cJSON *result = build("m.json");
    assert_true(figure(result, "assets", 1, "upload_bytes") >
                figure(result, "assets", 2, "upload_bytes"));
    assert_int_equal(figure(result, "groups", 0, "upload_bytes"),
                     figure(result, "assets", 0, "upload_bytes") +
                         figure(result, "assets", 1, "upload_bytes") +
                         3 * figure(result, "assets", 2, "upload_bytes"));
    assert_int_equal(figure(result, "groups", 0, "file_bytes"), read_bytes("hero.spr").size +
                                                                    read_bytes("ogre.spr").size +
                                                                    read_bytes("imp.spr").size);
    expect_text(succeed("scml2spr build m.json").err, "imp.spr (streamed) x4 in foes (any 4)");
}

static void too_much_upload_draws_a_warning(void **state) {
    (void)state;
    write_cast();
    write_manifest("'groups': {'g': {}}, 'assets': [{'project': 'ogre.scml', 'group': 'g', "
                   "'scale': 2, 'stream': true, 'matrices': 0, 'count': 12}]");
    expect_text(succeed("scml2spr build m.json -q").err, "upload time (");
    assert_string_equal(text_at(build("m.json"), "groups/0/over/0"), "upload_bytes");
}

static void equal_palettes_take_room_once(void **state) {
    (void)state;
    write_cast();
    static const char assets[] = "'assets': [{'project': 'hero.scml', 'group': 'g', 'count': 3},"
                                 "{'project': 'hero.scml', 'output': 'twin.spr', 'group': 'g'},"
                                 "{'project': 'imp.scml', 'group': 'g'}]";
    write_manifest(FORMAT("'groups': {'g': {'bpp': 4}}, %s", assets));
    assert_int_equal(figure(build("m.json"), "groups", 0, "colors"), 32);
    write_manifest(FORMAT("'groups': {'g': {'extended-palettes': true}}, %s", assets));
    const cJSON *result = build("m.json");
    assert_int_equal(figure(result, "groups", 0, "colors"), 0);
    assert_int_equal(figure(result, "groups", 0, "ext_slots"), 2);
}

static void an_asset_in_several_groups_is_built_once(void **state) {
    (void)state;
    write_cast();
    write_manifest("'groups': {'a': {'objs': 1, 'scale': 0.5}, 'b': {'objs': 9}}, 'assets': ["
                   "{'project': 'hero.scml', 'group': {'a': {}, 'b': {'count': 5}}},"
                   "{'project': 'imp.scml', 'group': ['b', 'a'], 'count': 2}]");
    const cJSON *result = build("m.json");
    assert_int_equal(number_at(result, "built"), 2);
    assert_string_equal(text_at(result, "assets/1/group"), "b");
    assert_string_equal(text_at(result, "assets/1/groups/1"), "a");
    assert_true(number_at(result, "assets/1/scale") == 0.5);
    assert_int_equal(figure(result, "groups", 0, "objs"), 3);
    assert_int_equal(figure(result, "groups", 1, "objs"), 7);
}

static void each_group_has_a_header(void **state) {
    (void)state;
    write_cast();
    write_manifest("'output': 'out', 'defaults': {'headers': true}, "
                   "'groups': {'../Cave */': {'pools': {'foes': 4}}, 'b': {'header': 'inc/b.h'}}, "
                   "'assets': [{'project': 'hero.scml', 'group': ['../Cave */', 'b']},"
                   "{'project': 'imp.scml', 'group': '../Cave */', 'pool': 'foes'}]");
    build("m.json");
    write_text("game.c", "#include <scml2spr/spr_player.h>\n#include <stdio.h>\n"
                         "#include \"out/cave.group.h\"\n#include \"out/inc/b.h\"\n"
                         "int main(void) { SprConfig c; CAVE_GROUP_CONFIGURE(&c);\n"
                         "printf(\"%d %d %d %d %d\", c.boundary, CAVE_GROUP_CHARACTERS, "
                         "CAVE_GROUP_POOL_FOES, CAVE_GROUP_FILES, B_GROUP_FILE_BYTES); }\n");
    Ran ran = succeed("cc -Wall -Werror -I\"$SCML2SPR_SOURCE/include\" game.c -o game && ./game");
    assert_string_equal(ran.out, FORMAT("128 5 4 2 %zu", read_bytes("out/hero.spr").size));
}

static Rgba pixel_at(Image image, int x, int y) {
    return image.pixels[y * image.width + x];
}

static void a_preview_puts_the_first_in_front(void **state) {
    (void)state;
    write_cast();
    write_manifest("'groups': {'other': {}, 'g': {}}, 'assets': ["
                   "{'project': 'hero.scml', 'group': 'g', 'at': [[50, 150], [200, 60]]},"
                   "{'project': 'ogre.scml', 'group': 'g', 'at': [[50, 150]], 'play': 'slide'}]");
    succeed("scml2spr preview m.json --group g -o screen/");
    Image screen = read_image("screen/0000.png");
    assert_true(screen.width == 256 && screen.height == 192);
    assert_true(same_colour(pixel_at(screen, 46, 148), red));
    assert_true(same_colour(pixel_at(screen, 196, 58), red));
    assert_true(same_colour(pixel_at(screen, 46, 60), yellow));
    assert_int_equal(pixel_at(screen, 128, 96).a, 0);
    assert_false(exists(FORMAT("screen/%04d.png", WAVE_TICKS)));
    assert_true(same_colour(pixel_at(read_image("screen/0011.png"), 64, 60), yellow));

    write_block("level.png", 200, 300, blue);
    succeed("scml2spr preview m.json --group g --background level.png --zoom 2 -o screen/");
    screen = read_image("screen/0000.png");
    assert_true(same_colour(pixel_at(screen, 399, 383), blue));
    assert_true(same_colour(pixel_at(screen, 92, 296), red));
    assert_int_equal(pixel_at(screen, 400, 383).a, 0);
    succeed(
        "scml2spr preview m.json --group g -o a.gif && scml2spr preview m.json --group g -o a.png");
    refuse(1, "scml2spr preview m.json --group g --background level.png -o level.png",
           "would replace the input");
    refuse(1, "scml2spr preview m.json -o a.png", "group \"other\" has no assets");
    refuse(1, "scml2spr preview m.json --group g --background none.png -o a.png",
           "none.png: cannot use it");
    refuse(2, "scml2spr preview m.json --anim wave -o a.png", "give an asset \"play\"");
    refuse(2, "scml2spr preview hero.spr --group g -o a.png", "--group chooses from a manifest");
}

static void characters_without_places_stand_on_one_line(void **state) {
    (void)state;
    write_cast();
    write_manifest("'groups': {'g': {'pools': {'foes': 3}}}, 'assets': ["
                   "{'project': 'hero.scml', 'group': 'g', 'anchor': 'centre'},"
                   "{'project': 'ogre.scml', 'group': 'g', 'pool': 'foes'},"
                   "{'project': 'imp.scml', 'group': 'g', 'pool': 'foes'}]");
    succeed("scml2spr preview m.json -o screen/");
    Image screen = read_image("screen/0000.png");
    Image ground = {256, 1, screen.pixels + 183 * 256}, below = {256, 8, screen.pixels + 184 * 256};
    assert_int_equal(count_pixels(ground, red), ROBOT_WIDTH);
    assert_int_equal(count_pixels(ground, yellow), 2 * ROBOT_WIDTH);
    assert_int_equal(count_pixels(ground, blue), ROBOT_WIDTH);
    assert_int_equal(count_pixels(below, (Rgba){0}), 256 * 8);
}

static void a_preview_says_who_is_left_out(void **state) {
    (void)state;
    write_cast();
    write_manifest("'assets': [{'project': 'ogre.scml', 'count': 100}]");
    expect_text(succeed("scml2spr preview m.json -o a.png").err, "no OBJs or matrices left for");
}

static void mistakes_in_groups_are_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"'total': 3", "", "\"total\" must be an object"},
        {"'total': {'obj': 3}", "", "unknown key \"obj\"; did you mean \"objs\"?"},
        {"'total': {'objs': 129}", "", "\"objs\" takes a whole number from 1 to 128"},
        {"'pools': {'p': 0}", "", "\"p\" takes a whole number from 1 to 128"},
        {"'extended-palettes': 1", "", "takes true or false"},
        {"", "'group': 'g', 'pool': 'p'", "as in \"pools\": {\"p\": 4}"},
        {"", "'group': 'g', 'at': [1, 2]", "\"at\" takes a place for each copy"},
        {"", "'group': 'g', 'at': [[1, 2]], 'count': 2", "\"at\" has 1 place for 2 copies"},
        {"'pools': {'p': 1}", "'group': 'g', 'pool': 'p', 'count': 2, 'at': [[1, 2], [3, 4]]",
         "shows 1 at once"},
        {"", "'at': [[1, 2]]", "\"at\" needs a \"group\""},
        {"", "'group': 'g', 'weight': '2'", "\"weight\" takes a number without quotes"},
        {"", "'group': 'g', 'weight': 0", "\"weight\" takes a number from 0.01 to 100"},
        {"", "'group': ['g', 'g']", "joins group \"g\" twice"},
        {"", "'group': []", "takes a group's name"},
        {"", "'group': {'g': {'scale': 1}}", "\"scale\" cannot be set here"},
        {"'scale': 2", "'group': ['g', 'h']", "disagree about \"height\""},
        {"'shared-palette': true", "'group': ['g', 'h']", "shared palettes of \"g\", \"h\""},
        {"'header': 'hero.spr'", "'group': 'g'", "and group \"g\" would write hero.spr"},
        {"", "'group': 'g', 'play': 'dance'", "\"play\" of hero.spr"},
    };
    write_cast();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_manifest(FORMAT("'groups': {'g': {%s}, 'h': {'height': 9, 'shared-palette': true}}, "
                              "'assets': [{'project': 'hero.scml', %s}]",
                              cases[i][0], cases[i][1]));
        Ran ran = run("scml2spr preview m.json -o a.png");
        assert_int_not_equal(ran.status, 0);
        expect_text(ran.err, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_pool_counts_its_most_costly_members),
        TEST(too_much_upload_draws_a_warning),
        TEST(equal_palettes_take_room_once),
        TEST(an_asset_in_several_groups_is_built_once),
        TEST(each_group_has_a_header),
        TEST(a_preview_puts_the_first_in_front),
        TEST(characters_without_places_stand_on_one_line),
        TEST(a_preview_says_who_is_left_out),
        TEST(mistakes_in_groups_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
