/* What the real Make, Ninja and Meson convert again, given a depfile. */
#include "robot.h"

#include "base/maths.h"

#include <string.h>

/* Windows has no such names, and its program does not look for files that [ ] would match. */
static bool is_beyond_windows(const char *name) {
    return under_wine() && (strpbrk(name, ":\\|*?") || !strcmp(name, "v[1]"));
}

/* Make and Ninja go by the clock, so an edit must be stamped later than the last build. */
static void expect_tool_follows(const char *tool, const char *image, const char *spr) {
    succeed(tool);
    const char *built = stamp_of(spr);
    succeed(tool);
    assert_string_equal(stamp_of(spr), built);
    succeed(FORMAT("sleep 0.02 && touch '%s' && sleep 0.02 && %s", image, tool));
    const char *rebuilt = stamp_of(spr);
    assert_string_not_equal(rebuilt, built);
    succeed(tool);
    assert_string_equal(stamp_of(spr), rebuilt);
}

static void a_depfile_holds_awkward_paths(void **state) {
    (void)state;
    if (under_wine()) skip(); /* no name there has a colon or a line break */
    write_robot("my art #1", "$5: é", ROBOT_HEIGHT, red);
    write_text("go", "scml2spr convert my*/*.scml -o 'a $#.spr' --depfile a.d");
    write_text("Makefile", "a\\ $$\\#.spr:\n\tsh go\n-include a.d\n");
    expect_tool_follows("make", "my art #1/$5: é-arm.png", "a $#.spr");
    succeed("sed -i 's/é-arm/é-body/' my*/*.scml && rm my*/*-arm.png && make");
    write_text("build.ninja", "rule go\n command = sh go\n depfile = a.d\nbuild a$ $$#.spr: go\n");
    expect_tool_follows("ninja", "my art #1/$5: é-body.png", "a $#.spr");
    write_robot("line\nbreak", "a", ROBOT_HEIGHT, red);
    refuse(1, "scml2spr convert line*/a.scml -o a.spr --depfile a.d", "a depfile cannot hold");
}

static void the_make_and_meson_examples_work(void **state) {
    (void)state;
    write_robot("character", "fenn", ROBOT_HEIGHT, red);
    succeed("sed -i s/slide/turn/ character/fenn.scml && mkdir make meson && "
            "cp \"$SCML2SPR_SOURCE/examples/make/Makefile\" make && "
            "cp \"$SCML2SPR_SOURCE/examples/meson/meson.build\" meson && meson setup out meson");
    expect_tool_follows("make -C make", "character/fenn-arm.png", "make/build/fenn.spr");
    expect_tool_follows("ninja -C out", "character/fenn-arm.png", "out/fenn.spr");
    assert_true(same_contents("make/build/fenn.spr", "out/fenn.spr"));
}

/* Returns what the conversion says. */
static const char *start_project_in(const char *folder) {
    write_robot(folder, "r", ROBOT_HEIGHT, red);
    write_text("go", FORMAT("scml2spr convert '%s/r.scml' -o a.spr --depfile a.d", folder));
    write_text("Makefile", "a.spr:\n\tsh go\n-include a.d\n");
    write_text("build.ninja", "rule go\n command = sh go\n depfile = a.d\nbuild a.spr: go\n");
    return succeed("sh go").err;
}

static void both_tools_follow_these_folders(void **state) {
    (void)state;
    static const char *const folders[] = {"a=b",  "a = b", "a+=b",      "a:=b", "=",
                                          "100%", "~",     "a (1) [2]", "a\\b"};
    for (int i = 0; i < COUNT_OF(folders); i++) {
        /* A tilde makes the path absolute, and this Make, unlike Windows', knows no drives. */
        if (is_beyond_windows(folders[i]) || (under_wine() && *folders[i] == '~')) continue;
        assert_null(strstr(start_project_in(folders[i]), "Ninja"));
        expect_tool_follows("make", FORMAT("./%s/r-arm.png", folders[i]), "a.spr");
        expect_tool_follows("ninja", FORMAT("./%s/r.scml", folders[i]), "a.spr");
    }
}

static void make_follows_these_and_ninja_misses_nothing(void **state) {
    (void)state;
    static const char *const folders[] = {"a;b", "a|b",  "a;b=c|d", "a=b;c",
                                          "R&D", "v[1]", "v*",      "v?"};
    write_robot("v1", "r", ROBOT_HEIGHT, red);
    for (int i = 0; i < COUNT_OF(folders); i++) {
        if (is_beyond_windows(folders[i])) continue;
        expect_text(start_project_in(folders[i]), "but Ninja may not");
        expect_tool_follows("make", FORMAT("%s/r-arm.png", folders[i]), "a.spr");
        succeed("ninja");
        const char *built = stamp_of("a.spr");
        succeed(FORMAT("sleep 0.02 && touch '%s/r-arm.png' && ninja", folders[i]));
        assert_string_not_equal(stamp_of("a.spr"), built);
    }
}

static void make_knows_an_awkward_target(void **state) {
    (void)state;
    /* Each folder, and how a Makefile spells it in a prerequisite and in a target. */
    static const char *const folders[][3] = {{"a=b", "a$(strip =)b", "a$(strip =)b"},
                                             {"a;b", "a\\\\\\;b", "a\\\\\\;b"},
                                             {"a|b", "a\\|b", "a|b"},
                                             {"a%b", "a%b", "a\\%b"}};
    write_usual_robot();
    for (int i = 0; i < COUNT_OF(folders); i++) {
        const char *folder = folders[i][0], *spr = FORMAT("%s/a.spr", folder);
        if (is_beyond_windows(folder)) continue;
        write_text("go", FORMAT("scml2spr convert robot.scml -o '%s' --depfile a.d", spr));
        write_text("Makefile", FORMAT("all: %s/a.spr\n%s/a.spr:\n\tsh go\n-include a.d\n",
                                      folders[i][1], folders[i][2]));
        succeed(FORMAT("mkdir '%s' && sh go", folder));
        expect_tool_follows("make", "robot-arm.png", spr);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_depfile_holds_awkward_paths),   TEST(the_make_and_meson_examples_work),
        TEST(both_tools_follow_these_folders), TEST(make_follows_these_and_ninja_misses_nothing),
        TEST(make_knows_an_awkward_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
