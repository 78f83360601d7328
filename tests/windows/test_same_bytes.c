/* scml2spr.exe writes and says exactly what this system's program does. */
#include "robot.h"

#include "base/maths.h"

#define NATIVE "'native/Zoë 狐'"
#define WINDOWS "'windows/Zoë 狐'"

/* Runs a command in two folders of one name, beside ../../art, and compares all that comes of it.
 */
static void expect_same(const char *arguments) {
    succeed("mkdir -p " NATIVE " " WINDOWS);
    Ran native = succeed(FORMAT("cd " NATIVE " && \"$SCML2SPR\" %s", arguments));
    Ran windows = succeed(FORMAT("cd " WINDOWS " && scml2spr %s", arguments));
    assert_string_equal(windows.out, native.out);
    assert_string_equal(windows.err, native.err);
    succeed(FORMAT("diff -rq -x .scml2spr-cache native windows >&2 # after %s", arguments));
}

static void copy_example(void) {
    succeed("cp -R \"$SCML2SPR_SOURCE/examples/character\" art");
}

#define EXAMPLE "../../art/fenn.scml "

static void every_command_gives_the_same_bytes(void **state) {
    (void)state;
    static const char *const commands[] = {
        "preview 狐.spr -o sheet.png",
        "preview 狐.spr --anim walk -o walk.gif",
        "preview 狐.spr --anim turn -o frames/",
        "preview 狐.spr --atlas -o atlas.png",
        "rom 狐.spr -o fenn.nds",
        "info 狐.spr",
        "info ../../art/fenn.scml --json",
        "sample ../../art/fenn.scml",
        "dump 狐.spr",
        "split 狐.spr -o chunks",
        "merge chunks -o merged.spr",
        "--man",
    };
    copy_example();
    expect_same("convert " EXAMPLE "-o 狐.spr --header fenn.h --c-array fenn.c --depfile fenn.d");
    for (int i = 0; i < COUNT_OF(commands); i++) expect_same(commands[i]);
    expect_same("preview " EXAMPLE "--anim hit --compare --overlay bones,objs,boxes -o over.png");
    expect_same("preview " EXAMPLE "--height 48 -o page.html");
}

static void every_kind_of_conversion_gives_the_same_bytes(void **state) {
    (void)state;
    static const char *const flags[] = {
        "--height 64 --bpp 4 --stream --size 100",
        "--height 48 --characters 4 --sticky walk=foot_near --root-motion roll=root --pop turn",
        "--height 48 --skin frost=frost --score",
        "--height 64 --auto --size 60",
        "--height 48 --target geds --anim walk",
    };
    copy_example();
    for (int i = 0; i < COUNT_OF(flags); i++)
        expect_same(FORMAT("convert " EXAMPLE "-o a.spr --json %s", flags[i]));
}

static void every_encoding_is_read_alike(void **state) {
    (void)state;
    /* Each encoding, a name that it can hold, and whether the file declares it. */
    static const char *const cases[][3] = {
        {"UTF-16", "狐🦊", ""}, {"UTF-16BE", "狐🦊", ""},     {"UTF-32", "狐🦊", ""},
        {"CP1252", "Zoë’s", ""},   {"windows-1251", "лиса", "yes"}, {"Shift_JIS", "狐", "yes"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *encoding = cases[i][0], *name = cases[i][1];
        write_robot("art", name, ROBOT_HEIGHT, red);
        write_text("head",
                   *cases[i][2] ? FORMAT("<?xml version='1.0' encoding='%s'?>", encoding) : "");
        succeed(
            FORMAT("cat head 'art/%s.scml' | iconv -f UTF-8 -t %s >art/a.scml", name, encoding));
        expect_same("convert ../../art/a.scml -o a.spr --depfile a.d");
        expect_text(succeed("cat " WINDOWS "/a.d").out, FORMAT("%s-arm.png", name));
    }
}

static void json_numbers_are_read_alike(void **state) {
    (void)state;
    succeed("cp \"$SCML2SPR_SOURCE/tests/import/fuzz/seeds/scon/everything.scon\" .");
    expect_same("sample ../../everything.scon");
}

static void a_second_build_rebuilds_nothing(void **state) {
    (void)state;
    write_robot("art/Zoë", "лиса", ROBOT_HEIGHT, red);
    write_robot("art/狐", "лиса", 20, yellow);
    const char *build = "build ../../art -o data --headers --shared-palette --json -q";
    expect_same(build);
    const char *stamp = stamp_of("windows/Zoë 狐/data/狐/лиса.spr");
    const cJSON *second = parse_json(succeed(FORMAT("cd " WINDOWS " && scml2spr %s", build)).out);
    assert_int_equal(number_at(second, "built"), 0);
    assert_int_equal(number_at(second, "unchanged"), 2);
    assert_string_equal(stamp_of("windows/Zoë 狐/data/狐/лиса.spr"), stamp);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_command_gives_the_same_bytes),
        TEST(every_kind_of_conversion_gives_the_same_bytes),
        TEST(every_encoding_is_read_alike),
        TEST(json_numbers_are_read_alike),
        TEST(a_second_build_rebuilds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
