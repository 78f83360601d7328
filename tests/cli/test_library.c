/* The public API, through the shared library. It must agree with the program. */
#include "robot.h"

#include <scml2spr/scml2spr.h>
#include <string.h>

typedef struct {
    s2s_report *report;
    s2s_options *options;
    s2s_sprite *sprite;
} Use;

static void set(const Use *use, const char *name, const char *value) {
    assert_true(s2s_options_set(use->options, name, value, use->report));
}

static const s2s_message *last_message(const Use *use) {
    return s2s_report_message(use->report, s2s_report_count(use->report) - 1);
}

static Use start(void) {
    write_usual_robot();
    return (Use){s2s_report_create(), s2s_options_create(), NULL};
}

/* The sprite outlives its project. */
static void convert(Use *use) {
    s2s_project *project = s2s_project_load("robot.scml", use->options, use->report);
    assert_non_null(project);
    use->sprite = s2s_convert(project, use->options, use->report);
    s2s_project_destroy(project);
}

static void finish(const Use *use) {
    s2s_options_destroy(use->options);
    s2s_report_destroy(use->report);
    s2s_sprite_destroy(use->sprite);
}

static void note_progress(void *context, double fraction) {
    assert_true(fraction >= *(double *)context && fraction <= 1);
    *(double *)context = fraction;
}

static void it_converts_as_the_program_does(void **state) {
    (void)state;
    Use use = start();
    double progress = 0;
    set(&use, "scale", "0.75");
    set(&use, "no-stream", NULL);
    set(&use, "fps", "wave=30");
    set(&use, "effort", "2");
    s2s_options_set_progress(use.options, note_progress, &progress);
    convert(&use);
    assert_true(progress > 0);
    succeed("scml2spr convert robot.scml -o a.spr --header a.h --scale 0.75 --no-stream "
            "--fps wave=30 --effort 2");
    size_t size = 0;
    const void *bytes = s2s_sprite_bytes(use.sprite, &size);
    assert_int_equal(size, read_bytes("a.spr").size);
    assert_memory_equal(bytes, read_bytes("a.spr").data, size);
    assert_string_equal(s2s_sprite_header(use.sprite, "a.spr", use.report), succeed("cat a.h").out);
    assert_string_equal(s2s_sprite_json(use.sprite), succeed("scml2spr info a.spr --json").out);
    assert_false(s2s_sprite_write(use.sprite, use.options, use.report));
    set(&use, "output", "b.spr");
    assert_true(s2s_sprite_write(use.sprite, use.options, use.report));
    assert_true(same_contents("a.spr", "b.spr"));
    assert_string_equal(s2s_version(), SCML2SPR_VERSION);
    finish(&use);
}

static void an_opened_file_has_figures_and_frames(void **state) {
    (void)state;
    Use use = start();
    succeed("scml2spr convert robot.scml -o a.spr && scml2spr preview a.spr --zoom 2 -o out/");
    Bytes spr = read_bytes("a.spr");
    assert_null(s2s_sprite_open(spr.data, spr.size - 3, use.report));
    const s2s_sprite *sprite = use.sprite = s2s_sprite_open(spr.data, spr.size, use.report);
    assert_int_equal(s2s_sprite_animation_count(sprite), 2);
    assert_string_equal(s2s_sprite_animation_name(sprite, 1), "slide");
    assert_null(s2s_sprite_animation_name(sprite, 2));
    assert_int_equal(s2s_sprite_figure(sprite, 1, S2S_FIGURE_TICKS), SLIDE_TICKS);
    assert_int_equal(s2s_sprite_figure(sprite, S2S_ALL_ANIMATIONS, S2S_FIGURE_FILE_BYTES),
                     spr.size);
    assert_int_equal(s2s_sprite_figure(sprite, 2, S2S_FIGURE_OBJS), -1);

    set(&use, "zoom", "2");
    s2s_image *image = s2s_sprite_render(use.sprite, 1, 3, use.options, use.report);
    Image wanted = read_image("out/slide/0003.png");
    assert_true(image->width == wanted.width && image->height == wanted.height);
    assert_true(image->origin_x == ROBOT_WIDTH && image->origin_y == 2 * ROBOT_HEIGHT);
    assert_memory_equal(image->pixels, wanted.pixels, sizeof(Rgba) * wanted.width * wanted.height);
    s2s_image_destroy(image);
    assert_null(s2s_sprite_render(use.sprite, 1, SLIDE_TICKS, NULL, use.report));
    expect_text(last_message(&use)->text, "there is no tick 7 of animation 1");
    assert_null(s2s_sprite_header(use.sprite, "a.spr", use.report));
    expect_text(last_message(&use)->text, "needs a sprite from s2s_convert");
    finish(&use);
}

static void errors_are_values(void **state) {
    (void)state;
    Use use = start();
    assert_false(s2s_options_set(use.options, "hight", "9", use.report));
    expect_text(last_message(&use)->text, "did you mean \"height\"?");
    assert_false(s2s_options_set(use.options, "objs", NULL, use.report));
    assert_int_equal(last_message(&use)->kind, S2S_KIND_USAGE);
    assert_null(s2s_project_load("none.scml", NULL, use.report));
    assert_int_equal(last_message(&use)->kind, S2S_KIND_IO);
    assert_string_equal(last_message(&use)->file, "none.scml");
    set(&use, "scale", "2");
    set(&use, "anim", "slide");
    set(&use, "effort", "0");
    set(&use, "line-cycles", "8");
    convert(&use);
    assert_null(use.sprite);
    assert_int_equal(last_message(&use)->kind, S2S_KIND_BUDGET);
    set(&use, "height", "9");
    assert_null(s2s_project_load("robot.scml", use.options, use.report));
    expect_text(last_message(&use)->text, "--scale and --height");
    finish(&use);
}

static void it_describes_and_builds_projects(void **state) {
    (void)state;
    Use use = start();
    s2s_project *project = s2s_project_load("robot.scml", NULL, use.report);
    assert_string_equal(s2s_project_json(project, use.report),
                        succeed("scml2spr info robot.scml --json").out);
    s2s_project_destroy(project);
    write_text("cut.scml", "<spriter_data>\n<");
    set(&use, "output", "out");
    s2s_build *build = s2s_build_run(".", use.options, use.report);
    assert_int_equal(s2s_build_failures(build), 1);
    const cJSON *result = parse_json(s2s_build_json(build));
    assert_string_equal(text_at(result, "assets/1/status"), "built");
    assert_string_equal(text_at(result, "assets/0/errors/0"),
                        s2s_report_message(use.report, 0)->text);
    assert_true(exists("out/robot.spr"));
    s2s_build_destroy(build);
    finish(&use);
}

static void the_example_program_works(void **state) {
    (void)state;
    write_usual_robot();
    expect_text(succeed("\"$FIT\" robot.scml a.spr").out, "slide: 7 ticks");
    assert_true(number_at(parse_json(succeed("scml2spr info a.spr --json").out), "scale") == 4);
    refuse(1, "\"$FIT\" none.scml a.spr", "none.scml: cannot read it");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(it_converts_as_the_program_does),
        TEST(an_opened_file_has_figures_and_frames),
        TEST(errors_are_values),
        TEST(it_describes_and_builds_projects),
        TEST(the_example_program_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
