/* What `build` converts again. */
#include "robot.h"

#include "batch/cache.h"

#include <string.h>

/* The names of the assets that this command converts. */
static const char *built_by(const char *command) {
    const cJSON *assets = json_at(parse_json(succeed(FORMAT("%s --json", command)).out), "assets");
    Buffer names = {.arena = test_arena};
    for (const cJSON *asset = assets->child; asset; asset = asset->next)
        if (!strcmp(text_at(asset, "status"), "built"))
            buffer_printf(&names, "%s%s", names.size ? " " : "", text_at(asset, "name"));
    return buffer_text(&names);
}

static const char build[] = "scml2spr build art -o out --headers";

static void expect_after(const char *change, const char *built) {
    succeed(change);
    assert_string_equal(built_by(build), built);
    assert_string_equal(built_by(build), "");
}

static void write_two_and_build(void) {
    write_robot("art", "a", ROBOT_HEIGHT, red);
    write_robot("art", "b", ROBOT_HEIGHT, yellow);
    expect_after(":", "a.spr b.spr");
}

static void only_a_change_of_contents_rebuilds(void **state) {
    (void)state;
    write_two_and_build();
    const char *spr = stamp_of("out/a.spr"), *header = stamp_of("out/a.h");
    expect_after("touch art/* && cp art/b-body.png art/unrelated.png", "");
    expect_after("echo >>art/a.scml", "a.spr");
    assert_string_equal(stamp_of("out/a.spr"), spr);
    assert_string_equal(stamp_of("out/a.h"), header);
    expect_after("cp -p art/b-body.png old && cat art/a-body.png >art/b-body.png && "
                 "touch -r old art/b-body.png",
                 "b.spr");
    assert_true(same_contents("out/a.spr", "out/b.spr"));
    assert_string_equal(built_by("cd art && scml2spr build --headers -o ../out/ -j3"), "");
    assert_string_equal(built_by(FORMAT("%s --objs 9", build)), "a.spr b.spr");
}

static void a_lost_or_altered_file_rebuilds(void **state) {
    (void)state;
    write_two_and_build();
    expect_after("cp out/b.spr good && rm out/a.h", "a.spr");
    expect_after("echo >>out/b.spr", "b.spr");
    assert_true(same_contents("out/b.spr", "good"));
    expect_after("truncate -s -3 out/.scml2spr-cache/*", "a.spr b.spr");
    expect_after("rm -r out/.scml2spr-cache", "a.spr b.spr");
    refuse(1, FORMAT("rm art/a-arm.png && %s", build), "a-arm.png");
}

static void an_image_that_appears_rebuilds(void **state) {
    (void)state;
    if (under_wine()) skip(); /* these names are one there */
    write_two_and_build();
    expect_after("mv art/a-body.png art/A-BODY.PNG", "a.spr");
    expect_after("cp art/b-body.png art/a-body.png", "a.spr");
    assert_true(same_contents("out/a.spr", "out/b.spr"));
}

static void another_tool_rebuilds(void **state) {
    (void)state;
    write_two_and_build();
    const char *copy =
        FORMAT("%s ./tool.exe build art -o out --headers", under_wine() ? "wine" : "");
    succeed("cp \"${SCML2SPR_EXE:-$SCML2SPR}\" tool.exe");
    assert_string_equal(built_by(copy), "");
    succeed("echo >>tool.exe");
    assert_string_equal(built_by(copy), "a.spr b.spr");
}

static void what_is_shared_rebuilds_the_others(void **state) {
    (void)state;
    write_two_and_build();
    write_robot("art", "c", 192, red);
    expect_after(":", "a.spr b.spr c.spr");
    expect_after("rm art/c.scml", "a.spr b.spr");
    const char *shared = FORMAT("%s --shared-palette", build);
    assert_string_equal(built_by(shared), "a.spr b.spr");
    assert_string_equal(built_by(shared), "");
    succeed("echo >>art/b.scml");
    assert_string_equal(built_by(shared), "b.spr");
    succeed("cp art/b-blue.png art/b-body.png");
    assert_string_equal(built_by(shared), "a.spr b.spr");
}

static void an_input_edited_during_a_build_is_not_trusted(void **state) {
    (void)state;
    Report *report = s2s_report_create();
    Cache cache;
    write_text("early", "1");
    assert_true(cache_prepare(test_arena, "out", &cache, report) && cache_lock(&cache));
    cache_settle(&cache);
    write_text("late", "2");
    Record early = {.name = "early"}, late = {.name = "late"};
    cache_watch_input(test_arena, &cache, &early, "early");
    cache_watch_input(test_arena, &cache, &late, "late");
    char payload = 0;
    assert_true(cache_store(test_arena, &cache, &early, "e", 1, report));
    assert_true(cache_store(test_arena, &cache, &late, "l", 1, report));
    assert_false(cache_recall(test_arena, &cache, &late, &payload, 1));
    assert_true(cache_recall(test_arena, &cache, &early, &payload, 1));
    assert_int_equal(payload, 'e');
    cache_unlock(&cache);
    s2s_report_destroy(report);
}

static void write_crowd(void) {
    for (int i = 0; i < 12; i++) write_robot("art", FORMAT("r%d", i), 20 + i, red);
    succeed("scml2spr build art -o good --headers");
}

static void a_killed_build_leaves_nothing_broken(void **state) {
    (void)state;
    write_crowd();
    for (int delay = 5; delay < 100; delay += 15) {
        run(FORMAT("rm -rf out; timeout -s KILL 0.%03d %s", delay, build));
        succeed("for f in out/*; do [ ! -e \"$f\" ] || cmp \"$f\" \"good/${f#*/}\" || exit; done");
    }
    succeed(FORMAT("mkdir -p out && rm -f out/r0.spr && sh -c ': >out/.scml2spr-$$-0.tmp' && %s && "
                   "diff -r -x .scml2spr-cache good out",
                   build));
}

static void two_builds_at_once_take_turns(void **state) {
    (void)state;
    write_crowd();
    succeed(FORMAT("%s --json >one & %s --json >two && wait $!", build, build));
    succeed("diff -r -x .scml2spr-cache good out");
    assert_int_equal(number_at(parse_json(succeed("cat one").out), "built") +
                         number_at(parse_json(succeed("cat two").out), "built"),
                     12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(only_a_change_of_contents_rebuilds),
        TEST(a_lost_or_altered_file_rebuilds),
        TEST(an_image_that_appears_rebuilds),
        TEST(another_tool_rebuilds),
        TEST(what_is_shared_rebuilds_the_others),
        TEST(an_input_edited_during_a_build_is_not_trusted),
        TEST(a_killed_build_leaves_nothing_broken),
        TEST(two_builds_at_once_take_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
