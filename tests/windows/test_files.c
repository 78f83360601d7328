/* Replacing files, devices and streams on Windows, and what the zip holds. */
#include "robot.h"

#include "base/maths.h"

#define CONVERT "scml2spr convert robot.scml -q "

static void convert_plainly(void) {
    write_usual_robot();
    succeed(CONVERT "-o good.spr");
}

static void an_output_is_replaced_even_if_read_only(void **state) {
    (void)state;
    convert_plainly();
    succeed("echo old >a.spr && " CONVERT "-o a.spr && cmp a.spr good.spr");
    succeed("echo old >a.spr && chmod 444 a.spr && " CONVERT "-o a.spr && cmp a.spr good.spr");
    assert_string_equal(succeed("stat --printf %a a.spr").out, "444");
    refuse(1, "mkdir folder && " CONVERT "-o folder", "folder: cannot write it: Is a directory");
}

static void an_output_that_another_program_holds_is_kept(void **state) {
    (void)state;
    write_usual_robot();
    write_text("a.spr", "old");
    /* cmd holds the file open for as long as the command runs. */
    refuse(1, "cp \"$SCML2SPR_EXE\" . && wine cmd /c '" CONVERT "-o a.spr <a.spr'",
           "a.spr: cannot write it: another program has it open");
    assert_string_equal(succeed("cat a.spr; find . -name '*.tmp'").out, "old");
}

static void streams_carry_bytes_unchanged(void **state) {
    (void)state;
    convert_plainly();
    succeed(CONVERT "-o /dev/stdout | cmp - good.spr");
    succeed("cp good.spr log && " CONVERT "-o /dev/stdout >>log");
    succeed("cat good.spr good.spr | cmp - log");
    refuse(1, "cp \"$SCML2SPR_EXE\" . && wine cmd /c '" CONVERT "-o /dev/stdout >>robot.scml'",
           "would replace the input");
}

static void the_null_device_takes_any_outputs(void **state) {
    (void)state;
    write_usual_robot();
    succeed(CONVERT "-o NUL --c-array nul --depfile /dev/null --header a.h");
    assert_string_equal(succeed("ls | grep -v robot").out, "a.h\n");
}

static void the_zip_works_by_itself(void **state) {
    (void)state;
    succeed("unzip -q \"${SCML2SPR_EXE%/*}\"/scml2spr-*-windows.zip && mv scml2spr-* unpacked");
    static const char *const files[] = {"README.md",           "LICENSE",
                                        "docs/player.md",      "player/spr_player.c",
                                        "player/spr_player.h", "licences/libxml2.txt"};
    for (int i = 0; i < COUNT_OF(files); i++)
        assert_true(read_bytes(FORMAT("unpacked/%s", files[i])).size > 0);
    succeed("cd unpacked && wine scml2spr.exe rom 'examples\\character\\fenn.scml' --height 32 "
            "--effort 0 -o fenn.nds && test -s fenn.nds");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_output_is_replaced_even_if_read_only),
        TEST(an_output_that_another_program_holds_is_kept),
        TEST(streams_carry_bytes_unchanged),
        TEST(the_null_device_takes_any_outputs),
        TEST(the_zip_works_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
