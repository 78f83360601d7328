/* Every command, on a DragonBones project whose body is a mesh that bends. */
#include "robot.h"

#include "base/maths.h"

#include <stdlib.h>

static const char atlas[] = "{\"imagePath\": \"eel_tex.png\", \"SubTexture\": ["
                            "{\"name\": \"red\", \"width\": 32, \"height\": 8}]}";

static void write_eel(void) {
    succeed("mkdir art");
    write_bytes("art/eel_ske.json",
                read_bytes(FORMAT("%s/tests/import/fuzz/seeds/dragonbones/everything.json",
                                  getenv("SCML2SPR_SOURCE"))));
    write_text("art/eel_tex.json", atlas);
    write_block("art/eel_tex.png", 32, 8, red);
    write_block("art/blue.png", 8, 16, blue);
}

static const cJSON *convert(const char *flags) {
    return parse_json(
        succeed(FORMAT("scml2spr convert art/eel_ske.json -o eel.spr --scale 2 --score --json %s",
                       flags))
            .out);
}

static const char *text_of(const char *path) {
    Bytes contents = read_bytes(path);
    return arena_strndup(test_arena, (const char *)contents.data, contents.size);
}

static void a_bending_mesh_gets_the_pictures_that_the_budget_affords(void **state) {
    (void)state;
    write_eel();
    double ample = number_at(convert("--anim swim"), "score/db");
    double tight = number_at(convert("--anim swim --vram 4 --no-stream"), "score/db");
    assert_true(ample > 19 && ample > tight + 2);
}

static void an_aimed_mesh_still_bends(void **state) {
    (void)state;
    write_eel();
    assert_true(number_at(convert("--aim body --header eel.h"), "score/db") > 17);
    expect_text(text_of("eel.h"), "EEL_AIM_BODY = 0");
    expect_text(text_of("eel.h"), "EEL_LIMB_BODY_BONE = 0");
    expect_text(text_of("eel.h"), "EEL_LIMB_BODY = 1");
}

static void every_way_of_converting_takes_it(void **state) {
    (void)state;
    write_eel();
    static const char *const ways[] = {"--effort 0",
                                       "--auto",
                                       "--target geds --anim bite",
                                       "--keep body --sticky bite=body --limb-weight body=4",
                                       "--skin cold=cold --mirror swim --bpp 4 --stream",
                                       "--map cold --pixel-art --root-motion bite=root"};
    for (int i = 0; i < COUNT_OF(ways); i++)
        assert_true(number_at(convert(ways[i]), "score/db") > 11);
    convert("-j 1");
    succeed("mv eel.spr one.spr");
    convert("-j 3");
    assert_true(same_contents("eel.spr", "one.spr"));
}

static void the_game_gets_its_skins_boxes_events_and_sounds(void **state) {
    (void)state;
    write_eel();
    convert("--skin cold=cold --hide head --header eel.h --depfile eel.d");
    static const char *const ids[] = {"SKIN_COLD", "BOX_BITE", "EVENT_TURN", "SOUND_SPLASH"};
    for (int i = 0; i < COUNT_OF(ids); i++) expect_text(text_of("eel.h"), ids[i]);
    static const char *const read[] = {"eel_ske.json", "eel_tex.json", "eel_tex.png", "blue.png"};
    for (int i = 0; i < COUNT_OF(read); i++) expect_text(text_of("eel.d"), read[i]);
    succeed("scml2spr preview eel.spr --show swim -o plain/");
    succeed("scml2spr preview eel.spr --show swim --wear cold -o cold/");
    assert_true(count_pixels(read_image("plain/0003.png"), red) > 700);
    assert_true(count_pixels(read_image("cold/0003.png"), blue) > 700);
}

static void the_other_commands_take_it(void **state) {
    (void)state;
    write_eel();
    const cJSON *info = parse_json(succeed("scml2spr info art/eel_ske.json --json").out);
    assert_string_equal(text_at(info, "entities/1/limbs/2"), "lure/glow");
    const cJSON *head = json_at(parse_json(succeed("scml2spr sample art/eel_ske.json --anim bite "
                                                   "--time 0 --map cold")
                                               .out),
                                "animations/0/frames/0/limbs/1");
    assert_string_equal(text_at(head, "file"), "red");
    assert_true(fabs(number_at(head, "points/1/0") - number_at(head, "points/0/0") - 32) < 1e-6);
    succeed("scml2spr preview art/eel_ske.json --compare -o sheet.png");
    assert_true(count_pixels(read_image("sheet.png"), red) > 1000);
}

static void build_finds_it_and_follows_its_atlas(void **state) {
    (void)state;
    write_eel();
    static const char build[] = "scml2spr build art -o data --headers";
    expect_text(succeed(build).err, "1 built, 0 unchanged");
    expect_text(text_of("data/eel.h"), "EEL_ANIM_SWIM");
    expect_text(succeed(build).err, "0 built, 1 unchanged");
    write_block("art/eel_tex.png", 32, 8, green);
    expect_text(succeed(build).err, "1 built, 0 unchanged");
    write_text("art/eel_tex_1.json", "{\"imagePath\": \"eel_tex.png\", \"SubTexture\": ["
                                     "{\"name\": \"blue\", \"width\": 4, \"height\": 4}]}");
    expect_text(succeed(build).err, "1 built, 0 unchanged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_bending_mesh_gets_the_pictures_that_the_budget_affords),
        TEST(an_aimed_mesh_still_bends),
        TEST(every_way_of_converting_takes_it),
        TEST(the_game_gets_its_skins_boxes_events_and_sounds),
        TEST(the_other_commands_take_it),
        TEST(build_finds_it_and_follows_its_atlas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
