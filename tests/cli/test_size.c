/* Art that does not suit the screen: the default scale, its fallback, and the notes. */
#include "robot.h"

#include "base/maths.h"

#include <scml2spr/scml2spr.h>
#include <string.h>

/* The disc that grows is 398 px across. */
#define FITTED "using --scale 0.4824, at which every tick fits the screen"

/* Copies a case to art/, and edits its project with sed. */
static void take(const char *name, const char *edit) {
    succeed(FORMAT("rm -rf art && cp -r \"$SCML2SPR_SOURCE/tests/plan/faults/%s\" art && "
                   "sed -i '%s' art/case.scml",
                   name, edit));
}

static const char *convert(const char *flags) {
    return succeed(FORMAT("scml2spr convert art/case.scml -o a.spr %s", flags)).err;
}

static void a_refused_default_scale_falls_back_everywhere(void **state) {
    (void)state;
    take("grows-from-nothing", "");
    assert_null(strstr(convert("--scale 0.4824"), "screen is"));
    succeed("mv a.spr fitted.spr");
    const char *said = convert("");
    expect_text(said, FITTED);
    assert_null(strstr(said, "error"));
    assert_true(same_contents("a.spr", "fitted.spr"));
    expect_text(succeed("scml2spr preview art/case.scml --compare -o a.png").err, FITTED);
    expect_text(succeed("scml2spr build art/case.scml").err, FITTED);
    write_robot("art", "goblin", 50, yellow);
    Ran built = succeed("scml2spr build art -o out --json");
    assert_true(number_at(parse_json(built.out), "assets/1/scale") == 1);
    assert_true(same_contents("out/case.spr", "fitted.spr"));

    s2s_report *report = s2s_report_create();
    s2s_project *project = s2s_project_load("art/case.scml", NULL, report);
    s2s_sprite *sprite = s2s_convert(project, NULL, report);
    assert_non_null(sprite);
    assert_true(number_at(parse_json(s2s_sprite_json(sprite)), "scale") == 0.4824);
    expect_text(s2s_report_message(report, 0)->text, FITTED);
    s2s_sprite_destroy(sprite);
    s2s_project_destroy(project);
    s2s_report_destroy(report);
}

static void the_fallback_fits_either_axis_at_any_size(void **state) {
    (void)state;
    take("grows-from-nothing", "s|file=\"0\"/>|file=\"0\" scale_x=\"2\"/>|");
    expect_text(convert(""), "using --scale 0.3216, at which");
    take("grows-from-nothing", "s|file=\"0\"/>|file=\"0\" scale_x=\"8\" scale_y=\"8\"/>|");
    expect_text(convert(""), "using --scale 0.0603, at which");
    take("just-over-128", "s| scale_y=.*|/></key><key id=\"1\" time=\"50\">"
                          "<object folder=\"0\" file=\"0\" scale_y=\"150\"/></key>|");
    const char *said = convert(""); /* beyond the reach of a Scene */
    expect_text(said, "using --scale 0.01, at which");
    assert_null(strstr(said, "error"));
}

static void a_scale_that_was_given_or_that_converts_stays(void **state) {
    (void)state;
    take("grows-from-nothing", "");
    refuse(1, "scml2spr convert art/case.scml -o a.spr --scale 1", "over budget");
    refuse(1, "scml2spr convert art/case.scml -o a.spr --height 13", "over budget");
    refuse(1, "scml2spr build art -o out --height 13", "over budget");
    take("origin-far-away", "s|x=\"-300\"|x=\"-5000\"|");
    refuse(1, "scml2spr convert art/case.scml -o a.spr", "--anchor");
    take("wider-than-screen", "");
    assert_true(number_at(parse_json(succeed("scml2spr convert art/case.scml -o a.spr --json").out),
                          "scale") == 0.48);
}

static void art_larger_than_the_screen_gets_the_scale_that_fits(void **state) {
    (void)state;
    take("wider-than-screen", "");
    expect_text(convert(""), "432 px wide and 96 px tall, and the screen is 256x192; every tick "
                             "fits with --scale 0.2844\n");
    assert_null(strstr(convert("--scale 0.2844"), "screen is"));
    take("just-over-128", "s|1.002|1|");
    expect_text(convert("--scale 2"), "256 px tall, and the screen is 256x192; every tick fits "
                                      "with --scale 1.5\n");
    assert_null(strstr(convert("--scale 1.5"), "screen is"));
}

static void art_far_from_its_origin_is_noted(void **state) {
    (void)state;
    const char *far[][2] = {{"x=\"-300\" y=\"250\"", "292 px"},
                            {"x=\"200\"", "192 px"},
                            {"y=\"150\"", "146 px"},
                            {"y=\"-150\"", "146 px"}};
    for (int i = 0; i < COUNT_OF(far); i++) {
        take("origin-far-away", FORMAT("s|x=\"-300\" y=\"250\"|%s|", far[i][0]));
        const char *said = convert("");
        expect_text(said, far[i][1]);
        expect_text(said, "--anchor");
        assert_null(strstr(convert("--anchor centre"), "--anchor"));
    }
    take("origin-far-away", "s|x=\"-300\" y=\"250\"|x=\"100\" y=\"80\"|");
    assert_null(strstr(convert(""), "--anchor"));
}

static void a_pose_just_past_the_limit_reads_so(void **state) {
    (void)state;
    take("just-over-128", "");
    expect_text(convert(""), "128.3 px tall; using --scale 0.7485");
    expect_text(succeed("scml2spr info art/case.scml").out, "16x128.3 px");
    take("just-over-128", "s|1.002|1.0002|");
    expect_text(convert(""), "128.1 px tall");
    take("just-over-128", "s|1.002|1|");
    assert_null(strstr(convert(""), "px tall"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_refused_default_scale_falls_back_everywhere),
        TEST(the_fallback_fits_either_axis_at_any_size),
        TEST(a_scale_that_was_given_or_that_converts_stays),
        TEST(art_larger_than_the_screen_gets_the_scale_that_fits),
        TEST(art_far_from_its_origin_is_noted),
        TEST(a_pose_just_past_the_limit_reads_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
