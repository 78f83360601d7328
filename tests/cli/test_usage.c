/* Options, help and the errors that end with status 2. */
#include "robot.h"

#include "base/maths.h"
#include "options/table.h"

#include <stdlib.h>
#include <string.h>

static const char *const commands[] = {"convert", "sample", "preview", "info", "rom",
                                       "build",   "dump",   "split",   "merge"};

static void help_describes_every_command(void **state) {
    (void)state;
    Ran overview = succeed("scml2spr --help");
    assert_string_equal(overview.err, "");
    for (int i = 0; i < COUNT_OF(commands); i++) {
        expect_text(overview.out, FORMAT("\n  %s ", commands[i]));
        Ran help = succeed(FORMAT("scml2spr %s --help", commands[i]));
        expect_text(help.out, FORMAT("Usage: scml2spr %s ", commands[i]));
        expect_text(strstr(help.out, "Examples:"), FORMAT("scml2spr %s ", commands[i]));
        assert_string_equal(succeed(FORMAT("scml2spr help %s", commands[i])).out, help.out);
    }
    assert_string_equal(succeed("scml2spr --version").out, "scml2spr " SCML2SPR_VERSION "\n");
}

static void every_option_is_documented(void **state) {
    (void)state;
    Buffer help = {.arena = test_arena};
    for (int i = 0; i < COUNT_OF(commands); i++)
        buffer_puts(&help, succeed(FORMAT("scml2spr %s -h", commands[i])).out);
    const char *man = succeed("scml2spr --man | tr -d '\\\\'").out;
    const char *page = succeed("cat \"$SCML2SPR_SOURCE/docs/command-line.md\"").out;
    for (int i = 0; i < option_count; i++) {
        const char *flag = FORMAT("--%s", option_table[i].name);
        expect_text(buffer_text(&help), flag);
        expect_text(man, flag);
        expect_text(page, flag);
    }
}

/* None of their files is here, so each must get as far as looking for one. Under --watch it would
 * then wait for that. */
static void the_examples_in_the_help_are_good_usage(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(commands); i++) {
        char *lines = FORMAT(
            "%s",
            succeed(FORMAT("scml2spr %s -h | sed -n 's/ --watch//; /^  scml2spr /p'", commands[i]))
                .out);
        for (const char *line; (line = strsep(&lines, "\n")) && *line;) refuse(1, line, "error: ");
    }
}

static void mistakes_in_the_words_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "a command is needed"},
        {"conver a", "there is no command \"conver\"; did you mean \"convert\"?"},
        {"hero.scml", "choose from \"convert\", \"sample\""},
        {"convert", "convert needs PROJECT"},
        {"convert a", "convert needs -o OUT.spr"},
        {"convert a b -o c", "takes one input, but was given \"a\", \"b\""},
        {"convert a -o", "--output needs a value"},
        {"convert a --colours 4", "there is no option --colours; did you mean --colors?"},
        {"convert a --sca 1", "did you mean --scale?"},
        {"convert a --no-steam", "did you mean --no-stream?"},
        {"convert a --xylophone", "there is no option --xylophone\n"},
        {"convert a -objs 4", "did you mean --objs?"},
        {"convert a -z", "there is no option -z"},
        {"convert a --no-stream=yes", "--no-stream takes no value"},
        {"convert a --zoom 2", "convert does not take --zoom, which is for \"preview\""},
        {"rom a -o b --anim x --anim y", "rom takes one --anim"},
        {"preview a -o b", "end -o with / for frames"},
        {"preview a -o b.png --limbs", "--limbs needs a folder"},
        {"preview a -o b.gif --atlas", "--atlas is one picture"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = refuse(2, FORMAT("scml2spr %s", cases[i][0]), cases[i][1]);
        expect_text(ran.err, "--help.");
        assert_string_equal(ran.out, "");
    }
}

static void bad_values_get_the_good_ones(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"--scale 0", "--scale takes a number from 0.0001 to 64, not \"0\""},
        {"--scale nan", "--scale takes"},
        {"--scale 1x", "--scale takes"},
        {"--objs 129", "--objs takes a whole number from 1 to 128, not \"129\""},
        {"--objs 4.5", "--objs takes"},
        {"--objs 4294967300", "--objs takes"},
        {"--matrices -1", "from 0 to 32"},
        {"--boundary 100", "--boundary takes 32, 64, 128 or 256"},
        {"--target gba", "--target takes ds or geds"},
        {"--angles walk=long", "--angles takes shortest or spin, not \"long\""},
        {"--fps walk=61", "--fps takes a whole number from 1 to 60"},
        {"--sticky walk=", "--sticky takes"},
        {"--anim ''", "--anim takes"},
        {"--skin blue", "--skin takes NAME=MAP[+MAP]"},
        {"--skin a=b+", "--skin takes"},
        {"--anchor 1", "--anchor takes feet, centre or X,Y"},
        {"--canvas 0x4", "--canvas takes WxH, each from 1 to 4096"},
        {"--origin 1,2,3", "--origin takes X,Y"},
        {"--overlay bones,skin", "--overlay takes bones, objs, onion or boxes"},
        {"--background red", "--background takes RRGGBB, none or FILE.png"},
        {"--stream=maybe", "--stream takes true or false"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        refuse(2, FORMAT("scml2spr preview a -o b/ %s", cases[i][0]), cases[i][1]);
}

static void contradictions_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"convert --scale 1 --height 9", "--scale and --height"},
        {"convert --target geds --stream", "--target geds cannot go with --stream"},
        {"convert --target geds --bpp 4", "--target geds cannot go with --bpp 4"},
        {"convert --target geds --skin a=b", "--target geds cannot go with --skin"},
        {"convert --script a.cmd", "add --target geds"},
        {"convert --no-stream --upload 4", "--upload limits streaming"},
        {"convert --first-color 200 --colors 57", "pass the palette's 256 entries"},
        {"convert --loop a --pop a", "--loop and --pop both name \"a\""},
        {"convert --skin a=b --skin a=c", "--skin names \"a\" twice"},
        {"build --shared-palette --palette a.pal", "cannot go with --palette"},
        {"preview --ideal --atlas", "give only one of"},
        {"preview --ideal --overlay objs", "no OBJs to outline"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        refuse(2, FORMAT("scml2spr %s a -o b/", cases[i][0]), cases[i][1]);
}

static void options_can_be_written_in_the_usual_ways(void **state) {
    (void)state;
    write_usual_robot();
    succeed("scml2spr convert robot.scml -o a.spr --scale 0.5 --jobs 2 --quiet");
    succeed("scml2spr convert --scale=2 --scale=5e-1 -qj2 -ob.spr robot.scml");
    succeed("cp robot.scml ./-r.scml && scml2spr convert --scale 0,5 --output=c.spr -- -r.scml");
    assert_true(same_contents("a.spr", "b.spr"));
    assert_true(same_contents("a.spr", "c.spr"));
}

static Settings settings_from(const char *const *words, Report *report) {
    Settings settings = settings_default();
    for (; *words; words += 2)
        assert_true(
            settings_set(test_arena, &settings, option_named(words[0]), words[1], NULL, report));
    return settings;
}

static void a_later_layer_replaces_only_what_it_sets(void **state) {
    (void)state;
    Report *report = s2s_report_create();
    Settings base =
        settings_from((const char *[]){"height", "9", "map", "a", "map", "b", "fps", "30", "fps",
                                       "run=20", "loop", "die", "loop", "run", "free-axis",
                                       "run=none", "hide", "=a=b", NULL},
                      report);
    Settings top = settings_from(
        (const char *[]){"scale", "2", "map", "c", "fps", "run=10", "once", "die", NULL}, report);
    Options both = settings_layered(test_arena, &base, &top, report).options;
    assert_true(both.scale == 2 && both.height == 0);
    assert_string_equal(names_quoted(test_arena, &both.maps), "\"c\"");
    assert_string_equal(names_quoted(test_arena, &both.loop), "\"run\"");
    assert_string_equal(names_quoted(test_arena, &both.once), "\"die\"");
    assert_int_equal(both.fps.count, 2);
    assert_string_equal(both.fps.items[0].value, "30");
    assert_string_equal(both.fps.items[1].value, "10");
    assert_null(both.hide.items[0].animation);
    assert_string_equal(both.hide.items[0].value, "a=b");
    s2s_report_destroy(report);
}

static void a_kept_limb_must_show_somewhere(void **state) {
    (void)state;
    write_usual_robot();
    const char *complaint = "--keep names limb \"body\", which --hide leaves out";
    const char *hidings[] = {"--hide body", "--hide root", "--hide wave=body --hide slide=body"};
    for (int i = 0; i < COUNT_OF(hidings); i++)
        refuse(2, FORMAT("scml2spr convert robot.scml -o a.spr --keep body %s", hidings[i]),
               complaint);
    write_text("a.json", "{\"version\": 1, \"assets\": [{\"project\": \"robot.scml\", "
                         "\"output\": \"a.spr\", \"hide\": [\"body\"], \"keep\": [\"body\"]}]}");
    refuse(1, "scml2spr build a.json", complaint);
    succeed("scml2spr convert robot.scml -o a.spr --keep body --hide arm");
    succeed("scml2spr convert robot.scml -o a.spr --keep body --hide wave=body --anim wave");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(help_describes_every_command),
        TEST(every_option_is_documented),
        TEST(the_examples_in_the_help_are_good_usage),
        TEST(mistakes_in_the_words_are_named),
        TEST(bad_values_get_the_good_ones),
        TEST(contradictions_are_refused),
        TEST(a_kept_limb_must_show_somewhere),
        TEST(options_can_be_written_in_the_usual_ways),
        TEST(a_later_layer_replaces_only_what_it_sets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
