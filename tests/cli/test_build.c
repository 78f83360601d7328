/* `build`: folders, manifests and groups. */
#include "manifest.h"

#include "base/maths.h"
#include "format/chunks.h"

#include <string.h>

static void write_pack(void) {
    write_robot("art/big one", "ogre", 200, red);
    write_robot("art", "goblin", 50, yellow);
}

static void a_folder_gets_one_scale(void **state) {
    (void)state;
    write_pack();
    succeed("cd art && cp goblin.scml goblin.autosave.scml && : >goblin.scon && ln -s . again && "
            "mkdir .old && : >.old/a.scml");
    const cJSON *result = build("art -o out --headers");
    assert_int_equal(number_at(result, "built"), 2);
    assert_string_equal(text_at(result, "assets/0/output"), "out/big one/ogre.spr");
    assert_true(number_at(result, "assets/0/scale") == 0.48);
    assert_true(number_at(result, "assets/1/scale") == 0.48);
    succeed("scml2spr convert art/goblin.scml --scale 0.48 -o goblin.spr --header goblin.h");
    assert_true(same_contents("goblin.spr", "out/goblin.spr"));
    assert_true(same_contents("goblin.h", "out/goblin.h"));
    assert_true(number_at(build("art -o out --height 50"), "assets/1/scale") == 0.25);
    assert_true(number_at(build("art -o out --scale 0.3"), "assets/1/scale") == 0.3);
    assert_true(number_at(build("art/goblin.scml"), "assets/0/scale") == 1);
    assert_true(exists("art/goblin.spr"));
    refuse(1, "mkdir none && scml2spr build none", "there is no Spriter or DragonBones project");
}

static void projects_are_known_by_content_and_told_apart(void **state) {
    (void)state;
    write_robot("art/orc", "rig", ROBOT_HEIGHT, red);
    write_robot("art/elf", "rig", ROBOT_HEIGHT, yellow);
    succeed("mv art/elf/rig.scml art/elf/rig.xml && echo '{}' >art/credits.json");
    assert_int_equal(number_at(build("art -o out --headers"), "built"), 2);
    expect_text(succeed("cat out/orc/rig.h").out, "ORC_RIG_ANIM_WAVE");
    succeed("scml2spr convert art/elf/rig.xml -o a.spr --header a.h --c-name elf_rig");
    assert_true(same_contents("a.h", "out/elf/rig.h"));
}

static void any_number_of_jobs_gives_the_same_bytes(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++)
        write_robot("art", FORMAT("r%d", i), 20 + 7 * i, (Rgba){(uint8_t)(i * 40), 99, 9, 255});
    for (int jobs = 1; jobs <= 16; jobs *= 4)
        succeed(FORMAT("scml2spr build art --scale 0.9 --shared-palette -o out%d -j%d && "
                       "diff -r -x .scml2spr-cache out1 out%d",
                       jobs, jobs, jobs));
    assert_string_equal(succeed("ls out16 | wc -l").out, "6\n");
}

static void one_bad_asset_does_not_stop_the_rest(void **state) {
    (void)state;
    write_pack();
    write_robot("art", "armless", 30, red);
    succeed("rm art/armless-arm.png && echo '<spriter_data>' >art/cut.scml");
    Ran ran = refuse(1, "scml2spr build art -o out --shared-palette",
                     "could not build \"armless.spr\", \"cut.spr\"");
    expect_text(ran.err, "armless-arm.png");
    expect_text(ran.err, "/4] built goblin.spr\n");
    expect_text(strstr(ran.err, "\nFAILED"), "armless.spr");
    expect_text(ran.err, "2 built, 0 unchanged, 2 failed\n");
    assert_string_equal(succeed("ls out").out, "big one\ngoblin.spr\n");
    const cJSON *result = parse_json(refuse(1, "scml2spr build art -o out -q --json", "").out);
    assert_string_equal(text_at(result, "assets/2/status"), "failed");
    expect_text(text_at(result, "assets/2/errors/0"), "art/cut.scml");
}

static Bytes palette_of(const char *path) {
    ChunkFile file;
    assert_true(chunks_try_read(test_arena, read_bytes(path), &file));
    return chunks_find(&file, "CMAP")->items;
}

static void a_version_1_manifest_still_builds(void **state) {
    (void)state;
    write_robot("game/art", "hero", ROBOT_HEIGHT, red);
    write_robot("game/art", "guard", 48, yellow);
    write_robot("game/art/pack", "bat", 96, blue);
    succeed("cp \"$SCML2SPR_SOURCE/tests/cli/manifest-1.json\" game/scml2spr.json");
    const cJSON *result = build("game/scml2spr.json");
    succeed("scml2spr convert game/art/hero.scml -o hero.spr --header hero.h --c-array hero.c "
            "--effort 0 --scale 0.5 --no-stream --blend off --skin sky=blue --keep arm "
            "--fps wave=30 --mirror wave --once wave --root-motion slide=root "
            "--free-axis slide=y --pop slide");
    assert_true(same_contents("hero.spr", "game/data/player/hero.spr"));
    assert_true(same_contents("hero.h", "game/data/include/hero.h"));
    assert_true(exists("game/data/pack/bat.h"));

    Bytes guard = palette_of("game/data/guard.spr"), bat = palette_of("game/data/pack/bat.spr");
    assert_int_equal(guard.size, bat.size);
    assert_memory_equal(guard.data, bat.data, bat.size);
    assert_int_equal(number_at(result, "groups/0/objs"),
                     3 * number_at(result, "assets/1/objs") + number_at(result, "assets/2/objs"));
    assert_int_equal(number_at(result, "groups/0/vram_bytes"),
                     number_at(result, "assets/1/vram_bytes") +
                         number_at(result, "assets/2/vram_bytes"));
    expect_text(succeed("cd game && scml2spr build").err, "0 built, 3 unchanged");
    assert_true(number_at(build("game/scml2spr.json -o draft --height 16"), "assets/0/scale") ==
                0.5);
    assert_true(number_at(build("game/scml2spr.json -o draft --height 8"), "assets/0/scale") ==
                0.25);
}

static void a_group_that_overflows_is_pointed_out(void **state) {
    (void)state;
    write_usual_robot();
    write_manifest("'groups': {'horde': {}}, 'assets': ["
                   "{'project': 'robot.scml', 'group': 'horde', 'count': 128},"
                   "{'project': 'robot.scml', 'group': 'horde', 'output': 'boss.spr'}]");
    Ran ran = succeed("scml2spr build m.json");
    expect_text(ran.err, "horde: too much to show at once");
    expect_text(ran.err, "warning: m.json: group \"horde\" can need more than the console has");
    assert_string_equal(text_at(build("m.json"), "groups/0/over/0"), "objs");
}

static void mistakes_in_a_manifest_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'assets': [] 'output': 'a'", "m.json:2: the JSON is damaged at"},
        {"'asets': []", "unknown key \"asets\"; did you mean \"assets\"?"},
        {"'assets': {}", "needs a list of \"assets\""},
        {"'assets': [], 'assets': []", "\"assets\" is given twice"},
        {"'assets': [], 'output': 3", "\"output\" must be a string"},
        {"'assets': [], 'defaults': {'hieght': 9}", "defaults: unknown key \"hieght\"; did you"},
        {"'assets': [], 'defaults': {'header': 'a.h'}", "\"header\" cannot be set here"},
        {"'assets': [], 'groups': {'g': 1}", "group \"g\": a group must be an object"},
        {"'assets': [{}]", "asset 1: an asset needs either \"project\" or \"folder\""},
        {"'assets': [{'project': 'a', 'xylophone': 1}]", "asset 1 (a): unknown key \"xylophone\""},
        {"'assets': [{'project': 'a', 'objs': 500}]", "\"objs\" takes a whole number from 1 to"},
        {"'assets': [{'project': 'a', 'scale': [1]}]", "\"scale\" takes a number"},
        {"'assets': [{'project': 'a', 'count': 1.5}]", "\"count\" takes a whole number"},
        {"'assets': [{'project': 'a', 'group': 'g'}]", "there is no group \"g\""},
        {"'assets': [{'project': 'a', 'shared-palette': true}]", "belongs to a group"},
        {"'assets': [{'folder': 'a', 'header': 'a.h'}]", "cannot share one file"},
        {"'assets': [{'project': 'a', 'animations': {'w': {'fpss': 1}}}]",
         "animation \"w\", asset 1 (a): unknown key \"fpss\"; did you mean \"fps\"?"},
        {"'assets': [{'project': 'a', 'animations': {'w': {'pop': 1}}}]", "takes true or false"},
        {"'assets': [{'project': 'a/x'}, {'project': 'b/x'}]",
         "both a/x and b/x would write x.spr"},
        {"'assets': [{'project': 'a', 'scale': 1, 'height': 9}]", "--scale and --height"},
        {"'assets': [{'project': 'robot.scml', 'output': 'm.json'}]", "replace the input m.json"},
        {"'groups': {'g': {'shared-palette': true}},"
         "'assets': [{'project': 'robot.scml', 'group': 'g', 'bpp': 4}]",
         "on the group, not on the asset"},
    };
    write_usual_robot();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_manifest(cases[i][0]);
        refuse(1, "scml2spr build m.json", cases[i][1]);
    }
    refuse(1, "echo '{}' >m.json; scml2spr build m.json", "needs \"version\": 1");
    refuse(1, "echo '{\"version\": 2}' >m.json; scml2spr build m.json", "reads up to 1; upgrade");
}

static void a_manifest_may_be_saved_as_a_scon_may(void **state) {
    (void)state;
    write_usual_robot();
    write_manifest(
        "// the cast\n'assets': [{'project': './/robot.scml', /* small */ 'scale': 0.5,},],");
    assert_true(number_at(build("m.json"), "assets/0/scale") == 0.5);
    succeed("iconv -t UTF-16 m.json >wide.json");
    assert_int_equal(number_at(build("wide.json"), "unchanged"), 1);
}

static void what_is_no_manifest_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"printf 'PK\\3\\4\\0\\0'", "m: this is a zip archive, not a manifest; unpack it first"},
        {":", "m: the file is empty"},
        {"printf ' \\r\\n'", "m: the file is empty"},
        {"echo '// later'", "nothing but comments"},
        {"echo 'version: 1'", "m: this is not a manifest"},
        {"echo '[]'", "a manifest must be an object"},
        {"printf '{\"version\": 1,\\n\"assets\": ['", "m:2: the file is cut short"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        refuse(1, FORMAT("(%s) >m; scml2spr build m", cases[i][0]), cases[i][1]);
}

static void an_unchanged_asset_repeats_its_warnings(void **state) {
    (void)state;
    write_usual_robot();
    succeed("cp \"$SCML2SPR_SOURCE/tests/cli/palettes/ps.act\" good && "
            "(head -c 771 good; printf '\\5') >p && test -s p");
    const char *warning = text_at(build("--palette p"), "assets/0/warnings/0");
    const cJSON *again = build("--palette p");
    assert_string_equal(text_at(again, "assets/0/status"), "unchanged");
    assert_string_equal(text_at(again, "assets/0/warnings/0"), warning);
    expect_text(succeed("scml2spr build --palette p -q").err, FORMAT("warning: %s\n", warning));
    for (int i = 0; i < 2; i++)
        assert_null(strstr(succeed("cat good >p && scml2spr build --palette p").err, warning));
}

static void blend_takes_its_words_and_also_true_or_false(void **state) {
    (void)state;
    static const char *const values[][2] = {
        {"true", "on"}, {"false", "off"}, {"\"dither\"", "dither"}};
    write_robot(".", "ghost", ROBOT_HEIGHT, (Rgba){255, 0, 0, 128});
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        write_text(
            "m.json",
            FORMAT("{\"version\": 1, \"assets\": [{\"project\": \"ghost.scml\", \"blend\": %s}]}",
                   values[i][0]));
        succeed(FORMAT("scml2spr build m.json && scml2spr convert ghost.scml -o %s.spr --blend %s",
                       values[i][1], values[i][1]));
        assert_true(same_contents("ghost.spr", FORMAT("%s.spr", values[i][1])));
    }
    assert_false(same_contents("on.spr", "off.spr") || same_contents("dither.spr", "off.spr") ||
                 same_contents("dither.spr", "on.spr"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(blend_takes_its_words_and_also_true_or_false),
        TEST(a_folder_gets_one_scale),
        TEST(projects_are_known_by_content_and_told_apart),
        TEST(any_number_of_jobs_gives_the_same_bytes),
        TEST(one_bad_asset_does_not_stop_the_rest),
        TEST(a_version_1_manifest_still_builds),
        TEST(a_group_that_overflows_is_pointed_out),
        TEST(mistakes_in_a_manifest_are_named),
        TEST(a_manifest_may_be_saved_as_a_scon_may),
        TEST(what_is_no_manifest_is_named),
        TEST(an_unchanged_asset_repeats_its_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
