/* Groups with a "total": real conversions, and the lock file. */
#include "hardware/ds.h"
#include "manifest.h"

#include <stdlib.h>

static const char robots[] = "{'project': 'hero.scml', 'group': 'g', 'scale': 0.9},"
                             "{'project': 'ogre.scml', 'group': 'g', 'scale': 0.9, 'count': 3}";

static void write_cast(void) {
    write_robot(".", "hero", ROBOT_HEIGHT, red);
    write_robot(".", "ogre", 100, yellow);
    write_robot(".", "imp", 16, blue);
}

static void write_group(const char *group, const char *assets) {
    write_manifest(FORMAT("'output': 'out', 'groups': {'g': {%s}}, 'assets': [%s]", group, assets));
}

static const cJSON *build_within_totals(const char *words) {
    const cJSON *result = build(words);
    for (const cJSON *group = json_at(result, "groups")->child; group; group = group->next)
        assert_null(json_at(group, "over")->child);
    return result;
}

static const cJSON *share_of(const char *asset) {
    return json_at(parse_json((const char *)read_bytes("m.json.lock").data),
                   FORMAT("assets/%s", asset));
}

static void the_examples_keep_small_totals_for_any_number_of_jobs(void **state) {
    (void)state;
    succeed("ln -s \"$SCML2SPR_SOURCE/examples\" art");
    write_group(
        "'total': {'objs': 40, 'matrices': 6, 'line-cycles': 700, 'vram': 24, 'upload': 8, 'size': "
        "90, 'colors': 96}",
        "{'project': 'art/character/fenn.scml', 'group': 'g', 'height': 40, 'count': 2, 'anim': "
        "['walk', 'hit'], 'skin': 'frost=frost'},"
        "{'project': 'art/game/gnarl/gnarl.scml', 'group': 'g', 'height': 64, 'anim': 'slam'},"
        "{'project': 'art/game/acorn.scml', 'group': 'g', 'height': 10, 'count': 4}");
    const cJSON *group = json_at(build_within_totals("m.json -j1"), "groups/0");
    assert_in_range(number_at(group, "objs"), 7, 40);
    assert_in_range(number_at(group, "colors"), 48, 96);
    assert_in_range(number_at(group, "file_bytes"), 60 * 1024, 90 * 1024);
    succeed("mv m.json.lock first.lock && scml2spr build m.json -j5 -o again && "
            "diff -r -x .scml2spr-cache out again && cmp first.lock m.json.lock");
    /* Drafts take other amounts than the trials did. */
    const cJSON *drafts = json_at(build_within_totals("m.json -o drafts --effort 0"), "assets");
    for (const cJSON *asset = drafts->child; asset; asset = asset->next)
        for (const cJSON *limit = json_at(asset, "share")->child; limit; limit = limit->next)
            assert_true(number_at(asset, limit->string) <= limit->valuedouble);
    /* A fresh checkout has the lock file alone. */
    assert_null(strstr(succeed("scml2spr build m.json -o fresh && diff -r -x .scml2spr-cache out "
                               "fresh && cmp first.lock m.json.lock")
                           .err,
                       "dividing"));
}

static void an_edit_leaves_the_others_as_they_were(void **state) {
    (void)state;
    write_cast();
    write_group("'total': {}", robots);
    expect_text(succeed("scml2spr build m.json").err, "dividing the total of group \"g\"");
    const char *lock = stamp_of("m.json.lock");
    assert_int_equal(number_at(build("m.json"), "unchanged"), 2);
    write_robot(".", "hero", ROBOT_HEIGHT, green);
    assert_int_equal(number_at(build("m.json"), "unchanged"), 1);
    assert_string_equal(stamp_of("m.json.lock"), lock);

    /* Too large for its share, but not for what is left; and then a newcomer. */
    write_robot(".", "hero", 190, green);
    assert_string_equal(text_at(build_within_totals("m.json"), "assets/1/status"), "unchanged");
    write_group("'total': {}", FORMAT("%s, {'project': 'imp.scml', 'group': 'g'}", robots));
    assert_int_equal(number_at(build_within_totals("m.json"), "unchanged"), 2);
    assert_true(number_at(share_of("imp.spr"), "objs") >= 1);
    expect_text(succeed("scml2spr build m.json --divide").err, "dividing");
}

static void a_group_that_no_longer_fits_is_divided_again(void **state) {
    (void)state;
    write_cast();
    write_group("'total': {}", robots);
    build("m.json");
    write_group("'total': {}", "{'project': 'hero.scml', 'group': 'g', 'scale': 0.9},"
                               "{'project': 'ogre.scml', 'group': 'g', 'scale': 0.9, 'count': 40}");
    expect_text(succeed("scml2spr build m.json").err, "no longer fit group \"g\"");
    assert_int_equal(number_at(build_within_totals("m.json"), "unchanged"), 2);
    write_group("'total': {'objs': 16}", robots);
    assert_in_range(number_at(build_within_totals("m.json"), "groups/0/objs"), 4, 16);
}

static void drafts_and_failures_leave_the_lock_file_alone(void **state) {
    (void)state;
    write_cast();
    write_group("'total': {}", robots);
    build("m.json");
    const char *lock = stamp_of("m.json.lock");
    build_within_totals("m.json -o draft --scale 1.7 --effort 0");
    Ran ran =
        refuse(1, "rm ogre-arm.png && scml2spr build m.json", "could not build \"ogre.spr\"\n");
    expect_text(ran.err, "0 built, 1 unchanged, 1 failed");
    assert_string_equal(stamp_of("m.json.lock"), lock);
}

static void a_lock_file_may_be_saved_again_but_not_damaged(void **state) {
    (void)state;
    write_cast();
    write_group("'total': {}", robots);
    build("m.json");
    succeed("sed 's/$/\\r/' m.json.lock | iconv -t UTF-16 >saved && cp saved m.json.lock");
    assert_int_equal(number_at(build("m.json"), "unchanged"), 2);
    assert_true(same_contents("saved", "m.json.lock"));
    refuse(1,
           "iconv -f UTF-16 saved | sed 's/\"bpp\": ./\"bpp\": 5/' >m.json.lock; scml2spr build "
           "m.json",
           "m.json.lock: hero.spr: \"bpp\" takes a multiple of 4");
    refuse(1,
           "iconv -f UTF-16 saved | sed 's/\"stream\": [a-z]*/\"stream\": 1/' >m.json.lock; "
           "scml2spr build m.json",
           "\"stream\" takes true or false");
    refuse(1, "echo '<<<<<<< HEAD' >m.json.lock; scml2spr build m.json",
           "build with --divide to replace it");
    assert_int_equal(number_at(build("m.json --divide"), "unchanged"), 2);
}

static void what_an_asset_gives_stands(void **state) {
    (void)state;
    write_cast();
    write_group("'total': {}",
                "{'project': 'hero.scml', 'group': 'g', 'bpp': 4, 'stream': true, 'objs': 1},"
                "{'project': 'ogre.scml', 'group': 'g', 'bpp': 8, 'first-color': 5},"
                "{'project': 'imp.scml', 'group': 'g', 'stream': false, 'matrices': 0}");
    const cJSON *result = build_within_totals("m.json");
    assert_int_equal(number_at(result, "assets/0/bpp"), 4);
    assert_true(cJSON_IsTrue(json_at(result, "assets/0/streamed")));
    assert_int_equal(number_at(result, "assets/0/objs"), 1);
    assert_int_equal(number_at(result, "assets/0/share/objs"), 1);
    assert_int_equal(number_at(result, "assets/1/bpp"), 8);
    assert_int_equal(number_at(result, "assets/2/matrices"), 0);
    assert_int_equal(number_at(share_of("ogre.spr"), "first-bank"), 0);
    assert_string_equal(text_at(share_of("hero.spr"), "given"), "4bpp, streamed, objs 1");
}

static void what_a_total_leaves_for_a_hud_stays_empty(void **state) {
    (void)state;
    write_cast();
    write_group("'total': {'objs': 100}",
                "{'project': 'hero.scml', 'group': 'g', 'at': [[100, 100]]}");
    succeed("scml2spr preview m.json -o group/ && "
            "scml2spr preview out/hero.spr --anim 0 --canvas 256x192 --origin 100,100 -o alone/");
    assert_true(same_contents("group/0000.png", "alone/0000.png"));
}

static void compression_is_chosen_within_the_decoding_time(void **state) {
    (void)state;
    const char *boss = "{'project': 'art/game/gnarl/gnarl.scml', 'group': 'g', 'height': 56, "
                       "'anim': 'slam', 'count': 2}";
    succeed("ln -s \"$SCML2SPR_SOURCE/examples\" art");
    write_group("'total': {'size': 40, 'decode': 12}, 'header': 'g.h'", boss);
    const cJSON *result = build_within_totals("m.json");
    assert_true(cJSON_IsTrue(json_at(result, "assets/0/compressed")));
    assert_in_range(number_at(result, "groups/0/decode_time"), 1, frame_percent_ticks(12));
    expect_text((const char *)read_bytes("out/g.h").data,
                FORMAT("G_GROUP_DECODING_BYTES %g ", 2 * number_at(result, "assets/0/vram_bytes")));
    assert_int_equal(number_at(build("m.json"), "unchanged"), 1);

    write_group("'total': {'size': 40, 'decode': 0}, 'header': 'g.h'", boss);
    assert_true(cJSON_IsFalse(json_at(build_within_totals("m.json"), "assets/0/compressed")));
    expect_text((const char *)read_bytes("out/g.h").data, "G_GROUP_DECODING_BYTES 0 ");
}

static void libgeds_files_keep_a_total_too(void **state) {
    (void)state;
    write_cast();
    write_group("'total': {'objs': 12}, 'target': 'geds'", robots);
    const cJSON *group = json_at(build_within_totals("m.json"), "groups/0");
    assert_in_range(number_at(group, "objs"), 4, 12);
    assert_in_range(number_at(group, "colors"), 2, 64);
}

static void tints_get_palettes_and_tiles_that_can_use_them(void **state) {
    (void)state;
    write_cast();
    write_group("'total': {'colors': 64}",
                "{'project': 'imp.scml', 'group': 'g', 'count': 5, 'tints': 4}");
    refuse(1, "scml2spr build m.json", "short of palette room: it needs 80 colours and has 64");
    write_group("'total': {}", "{'project': 'imp.scml', 'group': 'g', 'count': 5, 'bpp': 8}");
    assert_true(cJSON_IsFalse(json_at(build("m.json"), "assets/0/streamed")));
    write_group("'total': {}",
                "{'project': 'imp.scml', 'group': 'g', 'count': 5, 'bpp': 8, 'tints': 4}");
    const cJSON *result = build_within_totals("m.json");
    assert_true(cJSON_IsTrue(json_at(result, "assets/0/streamed")));
    assert_int_equal(number_at(result, "groups/0/colors"),
                     5 * number_at(result, "assets/0/colors") + 1);
}

static const char *many_imps(int count) {
    const char *assets = "";
    for (int i = 0; i < count; i++)
        assets = FORMAT("%s{'project': 'imp.scml', 'output': '%d.spr', 'group': 'g'},", assets, i);
    return assets;
}

static void more_assets_than_banks_need_other_palettes(void **state) {
    (void)state;
    write_cast();
    write_group("'total': {}", many_imps(17));
    Ran ran = refuse(1, "scml2spr build m.json",
                     "is short of palette room: it needs 272 colours and has 256");
    expect_text(ran.err, "It fits with \"extended-palettes\": true in group \"g\"");
    write_group("'total': {}, 'extended-palettes': true", many_imps(17));
    assert_true(number_at(build_within_totals("m.json"), "groups/0/ext_slots") >= 1);
    write_group("'total': {'colors': 16}, 'shared-palette': true", many_imps(17));
    assert_in_range(number_at(build_within_totals("m.json"), "groups/0/colors"), 2, 16);
}

static void an_asset_suits_all_of_its_groups(void **state) {
    (void)state;
    write_cast();
    write_manifest(
        "'groups': {'a': {'total': {}}, 'b': {'total': {'objs': 24, 'upload': 0}}, 'c': {}}, "
        "'assets': ["
        "{'project': 'hero.scml', 'scale': 0.9, 'group': {'a': {}, 'b': {'count': 20}, 'c': {}}},"
        "{'project': 'ogre.scml', 'group': 'a'}, {'project': 'imp.scml', 'group': 'b'}]");
    const cJSON *result = build_within_totals("m.json");
    assert_int_equal(number_at(result, "built"), 3);
    assert_int_equal(number_at(result, "assets/0/objs"), 1);
    assert_true(cJSON_IsFalse(json_at(result, "assets/0/streamed")));
}

/* The number that follows `before` in the refusal. */
static double advised(const char *before) {
    const char *advice = strstr(refuse(1, "scml2spr build m.json", before).err, before);
    return strtod(advice + strlen(before), NULL);
}

static void the_advice_of_a_refusal_works(void **state) {
    (void)state;
    write_cast();
    write_group("'total': {'objs': 3}", robots);
    expect_text(refuse(1, "scml2spr build m.json", "group \"g\" is short of OBJs").err,
                "(ogre.spr takes 3 x ");
    assert_false(exists("m.json.lock") || exists("out/hero.spr"));
    write_group(FORMAT("'total': {'objs': %g}", advised("It fits with \"objs\": ")), robots);
    build_within_totals("m.json");

    write_group("'total': {}",
                "{'project': 'ogre.scml', 'group': 'g', 'anim': 'slide', 'scale': 24}");
    write_group("'total': {}",
                FORMAT("{'project': 'ogre.scml', 'group': 'g', 'anim': 'slide', 'scale': %g}",
                       advised("It fits with \"scale\": ")));
    build_within_totals("m.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_examples_keep_small_totals_for_any_number_of_jobs),
        TEST(an_edit_leaves_the_others_as_they_were),
        TEST(a_group_that_no_longer_fits_is_divided_again),
        TEST(drafts_and_failures_leave_the_lock_file_alone),
        TEST(a_lock_file_may_be_saved_again_but_not_damaged),
        TEST(what_an_asset_gives_stands),
        TEST(what_a_total_leaves_for_a_hud_stays_empty),
        TEST(compression_is_chosen_within_the_decoding_time),
        TEST(libgeds_files_keep_a_total_too),
        TEST(tints_get_palettes_and_tiles_that_can_use_them),
        TEST(more_assets_than_banks_need_other_palettes),
        TEST(an_asset_suits_all_of_its_groups),
        TEST(the_advice_of_a_refusal_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
