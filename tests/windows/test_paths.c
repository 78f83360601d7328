/* Paths and names as they are on Windows. Wine's drive Z: is this system's root. */
#include "robot.h"

#include "base/maths.h"
#include "base/paths.h"

#include <string.h>

#define CONVERT "scml2spr convert -q "

/* The working folder as Z:/tmp/..., with `separator` between its names. */
static const char *here(char separator) {
    char *path = FORMAT("Z:%s", path_canonical(test_arena, "."));
    for (char *at = path; *at; at++)
        if (*at == '/') *at = separator;
    return path;
}

static int built_by(const char *command) {
    return (int)number_at(parse_json(succeed(FORMAT("%s --json", command)).out), "built");
}

static void every_spelling_names_the_same_files(void **state) {
    (void)state;
    write_robot("art", "hero", ROBOT_HEIGHT, red);
    succeed("mkdir out && " CONVERT "art/hero.scml -o hero.spr --header hero.h");
    const char *drive = here('\\');
    const char *starts[] = {"",
                            ".\\",
                            "art\\..\\",
                            "z:",
                            FORMAT("%s\\", drive),
                            FORMAT("%s/", here('/')),
                            FORMAT("%s\\", drive + strlen("Z:")),
                            FORMAT("\\\\?\\%s\\", drive)};
    for (int i = 0; i < COUNT_OF(starts); i++) {
        succeed(FORMAT("s='%s'; " CONVERT "\"$s\"'ART\\hero.scml' -o \"$s\"'out\\hero.spr' "
                       "--header \"$s\"'out\\hero.h'",
                       starts[i]));
        succeed("cmp hero.spr out/hero.spr && cmp hero.h out/hero.h && rm out/*");
    }
}

static void a_build_knows_its_files_under_any_spelling(void **state) {
    (void)state;
    write_robot("art/sub", "a", ROBOT_HEIGHT, red);
    const char *drive = here('\\');
    const char *build = FORMAT("scml2spr build '%s\\art' -o '%s\\new\\out\\'", drive, drive);
    assert_int_equal(built_by(build), 1);
    assert_true(exists("new/out/sub/a.spr"));
    assert_int_equal(built_by(build), 0);
    assert_int_equal(built_by(FORMAT("scml2spr build 'z%s/art' -o 'new\\out'", here('/') + 1)), 0);
    succeed("echo >>art/sub/a.scml");
    assert_int_equal(built_by(build), 1);
    refuse(1, "scml2spr build art -o 'Q:\\out'", "Q:/out: cannot make the folder");
    refuse(1, CONVERT "art/sub/a.scml -o 'Q:\\a.spr'", "Q:/a.spr: cannot write it");
}

static void a_manifest_may_use_backslashes_and_drives(void **state) {
    (void)state;
    write_robot("game/art", "a", ROBOT_HEIGHT, red);
    write_text("game/m.json",
               FORMAT("{\"version\": 1, \"output\": \"..\\\\data\", \"assets\": ["
                      "{\"project\": \"art\\\\a.scml\", \"output\": \"one\\\\a.spr\"},"
                      "{\"project\": \"%s/game/art/a.scml\", \"output\": \"two\\\\a.spr\","
                      " \"header\": \"two\\\\a.h\"}]}",
                      here('/')));
    assert_int_equal(built_by("scml2spr build 'game\\m.json'"), 2);
    assert_true(same_contents("data/one/a.spr", "data/two/a.spr"));
    expect_text(succeed("cat data/two/a.h").out, "TWO_A_ANIM_WAVE");
}

static void a_depfile_has_slashes_and_a_plain_drive(void **state) {
    (void)state;
    write_robot("my art", "a", ROBOT_HEIGHT, red);
    succeed(FORMAT("mkdir out && " CONVERT "'%s\\my art\\a.scml' -o 'out\\a.spr' --depfile a.d",
                   here('\\')));
    expect_text(succeed("cat a.d").out,
                FORMAT("out/a.spr: \\\n  %s/my\\ art/a.scml \\\n", here('/')));
}

static void a_path_may_pass_260_characters(void **state) {
    (void)state;
    const char *deep = FORMAT("%0120d/%0120d/%0120d", 1, 2, 3);
    write_robot(FORMAT("art/%s", deep), "a", ROBOT_HEIGHT, red);
    assert_int_equal(built_by("scml2spr build art -o out"), 1);
    assert_true(exists(FORMAT("out/%s/a.spr", deep)));
    assert_int_equal(built_by("scml2spr build art -o out"), 0);
    refuse(1, FORMAT("scml2spr info %05000d", 1), "too long");
}

static void the_program_expands_wildcards(void **state) {
    (void)state;
    write_robot(".", "狐", ROBOT_HEIGHT, red);
    expect_text(succeed("scml2spr info '*.scml'").out, "slide");
}

static void names_that_differ_in_case_are_one_file(void **state) {
    (void)state;
    write_usual_robot();
    refuse(1, CONVERT "robot.scml -o ROBOT.SCML", "would replace the input");
    refuse(2, CONVERT "robot.scml -o é.spr --header É.SPR", "two outputs have this path");
    write_text("m.json",
               "{\"version\": 1, \"assets\": [{\"project\": \"robot.scml\", \"output\": \"a.spr\"},"
               "{\"project\": \"robot.scml\", \"output\": \"A.spr\"}]}");
    refuse(1, "scml2spr build m.json", "give each its own");
}

static void any_animation_gets_a_folder_of_frames(void **state) {
    (void)state;
    /* The two animations' names, and their folders. */
    static const char *const cases[][3] = {{"con", "AUX", "AUX_\ncon_\n"},
                                           {"nul.old", "com1", "com1_\nnul_.old\n"},
                                           {"console", "com10", "com10\nconsole\n"},
                                           {"run.", "run", "run\nrun._\n"},
                                           {"É", "é", "É\né-2\n"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_usual_robot();
        succeed(FORMAT("rm -rf out && sed -i 's/wave/%s/; s/slide/%s/' robot.scml", cases[i][0],
                       cases[i][1]));
        succeed("scml2spr preview robot.scml -o 'out\\'");
        assert_string_equal(succeed("LC_ALL=C ls out").out, cases[i][2]);
    }
}

static void an_impossible_name_is_refused(void **state) {
    (void)state;
    write_usual_robot();
    refuse(1, CONVERT "robot.scml -o aux.spr", "aux.spr: cannot write it: Windows keeps this name");
    refuse(1, CONVERT "robot.scml -o nul.spr", "nul.spr: cannot write it: Windows keeps this name");
    refuse(1, "scml2spr preview robot.scml -o con/", "Windows keeps this name for a device");
    refuse(1, CONVERT "robot.scml -o 'a<b.spr'", "Windows does not allow this name");
    assert_string_equal(succeed("ls | grep -vc robot || true").out, "0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_spelling_names_the_same_files),
        TEST(a_build_knows_its_files_under_any_spelling),
        TEST(a_manifest_may_use_backslashes_and_drives),
        TEST(a_depfile_has_slashes_and_a_plain_drive),
        TEST(a_path_may_pass_260_characters),
        TEST(the_program_expands_wildcards),
        TEST(names_that_differ_in_case_are_one_file),
        TEST(any_animation_gets_a_folder_of_frames),
        TEST(an_impossible_name_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
