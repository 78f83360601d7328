/* convert, sample, info, rom, dump, split and merge, and what they do when they cannot write. */
#include "robot.h"

#include "base/maths.h"
#include "exporters/nds/rom.h"

#include <string.h>

static void convert_sums_up_what_info_finds(void **state) {
    (void)state;
    write_usual_robot();
    Ran ran = succeed("scml2spr convert robot.scml -o robot.spr --objs 20 --size 30 --stream");
    assert_string_equal(ran.out, "");
    const cJSON *info = parse_json(succeed("scml2spr info robot.spr --json").out);
    assert_int_equal(number_at(info, "file_bytes"), read_bytes("robot.spr").size);
    assert_int_equal(number_at(info, "animations/0/ticks"), WAVE_TICKS);
    assert_string_equal(text_at(info, "animations/1/name"), "slide");
    assert_string_equal(text_at(info, "animations/1/ending"), "once");
    assert_string_equal(text_at(info, "events/0"), "beep");
    expect_text(ran.err, "robot.spr: 2 animations, 19 ticks, scale 1, 8bpp, streamed");
    expect_text(ran.err, FORMAT(" %g of 20\n", number_at(info, "objs")));
    expect_text(ran.err, FORMAT(" %g of 16\n", number_at(info, "matrices")));
    expect_text(ran.err, FORMAT(" %g of 65536 bytes", number_at(info, "vram_bytes")));
    expect_text(ran.err, FORMAT(" %g of 1062 cycles", number_at(info, "line_cycles")));
    expect_text(ran.err, FORMAT(" %g of 16384 bytes a tick", number_at(info, "upload_bytes")));
    expect_text(ran.err, FORMAT(" %g of 30720 bytes", number_at(info, "file_bytes")));
    double crowd = number_at(info, "characters_on_screen");
    expect_text(ran.err, FORMAT(" %g such characters fit on screen", crowd));
    assert_true(crowd >= 2 && crowd * number_at(info, "line_cycles") <= 2124);
    expect_text(succeed("scml2spr info robot.spr").out, "\"fist\"");
}

static void convert_can_be_quiet_or_speak_json(void **state) {
    (void)state;
    write_usual_robot();
    assert_string_equal(succeed("scml2spr convert robot.scml -o a.spr -q").err, "");
    Ran ran = succeed("scml2spr convert robot.scml -o a.spr --json --characters 4");
    assert_int_equal(number_at(parse_json(ran.out), "budget/objs"), 32);
}

static void info_says_where_translucency_was_rounded(void **state) {
    (void)state;
    write_usual_robot();
    succeed("sed -i \"s/x='8'/a='0.8' x='8'/g\" robot.scml");
    succeed("scml2spr convert robot.scml -o a.spr --effort 0");
    expect_text(succeed("scml2spr info a.spr").out, "\"arm\", in \"wave\", ticks 0 to 11: ");
    const cJSON *info = parse_json(succeed("scml2spr info a.spr --json").out);
    assert_string_equal(text_at(info, "translucency/0/limb"), "arm");
}

static void companions_compile_together(void **state) {
    (void)state;
    write_usual_robot();
    succeed("scml2spr convert robot.scml -o robot.spr --header robot.h --c-array robot.c");
    write_text("main.c", "#include \"robot.h\"\n#include <stdio.h>\nint main(void) {\n"
                         "fwrite(robot_spr, 1, robot_spr_size, stdout);\n"
                         "return ROBOT_ANIM_SLIDE != 1; }\n");
    succeed("cc main.c robot.c -o main && ./main | cmp - robot.spr");
    succeed("scml2spr convert robot.scml -o g.spr --target geds --height 16 --script g.cmd");
    expect_text((const char *)read_bytes("g.cmd").data, "anim0");
}

static void sample_and_info_read_projects(void **state) {
    (void)state;
    write_usual_robot();
    const cJSON *all = parse_json(succeed("scml2spr sample robot.scml").out);
    assert_int_equal(cJSON_GetArraySize(json_at(all, "animations/0/frames")), WAVE_TICKS);
    succeed("scml2spr sample robot.scml --anim 1 --map blue --time 50 -o pose.json");
    const cJSON *one = parse_json((const char *)read_bytes("pose.json").data);
    assert_true(number_at(one, "animations/0/frames/0/limbs/0/x") == 6);
    assert_string_equal(text_at(one, "animations/0/frames/0/limbs/0/file"), "robot-blue.png");
    expect_text(succeed("cp robot.scml odd.spr && scml2spr info odd.spr").out, "slide");
    expect_text(
        text_at(parse_json(succeed("scml2spr info robot.scml --json").out), "entities/0/name"),
        "robot");
}

static void a_spr_comes_apart_and_back(void **state) {
    (void)state;
    write_usual_robot();
    succeed("scml2spr convert robot.scml -o a.spr");
    expect_text(succeed("scml2spr dump a.spr").out, "!loop");
    parse_json(succeed("scml2spr dump a.spr --json").out);
    succeed("scml2spr split a.spr -o parts/ && scml2spr merge parts/ -o b.spr");
    assert_true(same_contents("a.spr", "b.spr"));
    refuse(1, "scml2spr merge parts/ -o \"$(ls parts/*CMAP*)\"", "would replace the input");
}

static void rom_takes_projects_and_finished_files(void **state) {
    (void)state;
    write_usual_robot();
    Report *report = s2s_report_create();
    bool available = rom_check_available(report);
    s2s_report_destroy(report);
    succeed("scml2spr convert robot.scml -o robot.spr --height 20");
    if (!available) {
        refuse(1, "scml2spr rom robot.spr -o a.nds", "install");
        return;
    }
    succeed("scml2spr rom robot.spr robot.scml -o a.nds --anim slide --origin 9,-9 --effort 0");
    succeed("scml2spr rom robot.scml --height 20 -o b.nds --plain --anim 1");
    Bytes spr = read_bytes("robot.spr"), first = read_bytes("a.nds"), second = read_bytes("b.nds");
    assert_non_null(memmem(first.data, first.size, spr.data, spr.size));
    assert_non_null(memmem(second.data, second.size, spr.data, spr.size));
    refuse(2, "scml2spr rom robot.spr -o c.nds --height 9", "--height needs a project");
    refuse(1, "scml2spr rom robot.spr -o c.nds --anim fly", "\"wave\", \"slide\"");
}

static void the_wrong_kind_of_input_is_named(void **state) {
    (void)state;
    write_usual_robot();
    succeed("scml2spr convert robot.scml -o a.spr && head -c 100 a.spr >cut.spr && : >empty.scml");
    refuse(1, "scml2spr convert none.scml -o b.spr", "none.scml: cannot read it");
    refuse(1, "scml2spr convert . -o b.spr", "it is a folder");
    refuse(1, "scml2spr convert a.spr -o b.spr", "it is a .spr, and convert takes a project");
    refuse(1, "scml2spr dump robot.scml", "it is a project, and dump takes a .spr");
    refuse(1, "scml2spr info empty.scml", "empty.scml");
    refuse(1, "scml2spr preview cut.spr -o out/", "cut.spr");
    refuse(1, "scml2spr convert robot.scml --anim fly -o b.spr", "\"wave\", \"slide\"");
    assert_false(exists("b.spr"));
}

static void a_failure_leaves_every_old_file(void **state) {
    (void)state;
    write_usual_robot();
    write_text("a.spr", "old");
    write_text("a.h", "old");
    const char *before = succeed("ln -s robot-arm.png link.png && ls -A && cksum *").out;
    static const char *const cases[][2] = {
        {"-o a.spr --header a.h --c-array none/a.c", "none/a.c: cannot write it"},
        {"-o a.spr --header a.h --c-array /dev/full", "No space left on device"},
        {"-o a.spr --header a.h --anim slide --effort 0 --line-cycles 8", "--line-cycles"},
        {"-o ./robot.scml --header a.h", "would replace the input robot.scml"},
        {"-o a.spr --header link.png", "would replace the input robot-arm.png"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        refuse(1, FORMAT("scml2spr convert robot.scml %s", cases[i][0]), cases[i][1]);
    refuse(2, "scml2spr convert robot.scml -o a.spr --header ./a.spr",
           "two outputs have this path");
    if (!under_wine())
        refuse(1, "(ulimit -f 1; scml2spr convert robot.scml -o a.spr --c-array a.h)", "too large");
    refuse(1, "scml2spr sample robot.scml -o robot.scml", "would replace the input");
    assert_string_equal(succeed("ls -A && cksum *").out, before);
}

static void a_full_or_closed_stream_is_an_error(void **state) {
    (void)state;
    write_usual_robot();
    refuse(1, "scml2spr sample robot.scml >/dev/full", "cannot write to standard output");
    refuse(1, "scml2spr --version >&-", "cannot write to standard output");
    succeed("scml2spr convert robot.scml -o a.spr && scml2spr convert robot.scml -o b.spr 2>&-");
    assert_true(same_contents("a.spr", "b.spr"));
}

static void progress_shows_only_on_a_terminal(void **state) {
    (void)state;
    write_usual_robot();
    const char *slow = "scml2spr convert robot.scml -o a.spr --effort 2";
    assert_null(strchr(succeed(slow).err, '\r'));
    expect_text(succeed(FORMAT("TERM=xterm script -qec '%s' /dev/null", slow)).out, "% robot.scml");
    assert_string_equal(succeed(FORMAT("TERM=xterm script -qec '%s -q' /dev/null", slow)).out, "");
    expect_text(succeed("TERM=xterm script -qec 'scml2spr build' /dev/null").out, "100% robot.spr");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(convert_sums_up_what_info_finds),
        TEST(convert_can_be_quiet_or_speak_json),
        TEST(info_says_where_translucency_was_rounded),
        TEST(companions_compile_together),
        TEST(sample_and_info_read_projects),
        TEST(a_spr_comes_apart_and_back),
        TEST(rom_takes_projects_and_finished_files),
        TEST(the_wrong_kind_of_input_is_named),
        TEST(a_failure_leaves_every_old_file),
        TEST(a_full_or_closed_stream_is_an_error),
        TEST(progress_shows_only_on_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
