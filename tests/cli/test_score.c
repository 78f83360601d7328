/* `--score`, in `convert`, `build` and the library. */
#include "robot.h"

#include <scml2spr/scml2spr.h>

static const cJSON *converted(const char *flags) {
    return parse_json(succeed(FORMAT("scml2spr convert robot.scml -o a.spr --json %s", flags)).out);
}

static void convert_gives_each_animation_and_changes_no_byte(void **state) {
    (void)state;
    write_usual_robot();
    assert_null(cJSON_GetObjectItem(converted("--mirror wave --fps wave=20"), "score"));
    succeed("mv a.spr plain.spr");
    const cJSON *score = json_at(converted("--score --mirror wave --fps wave=20"), "score");
    assert_true(same_contents("a.spr", "plain.spr"));
    assert_string_equal(text_at(score, "animations/1/name"), "slide");
    assert_true(number_at(score, "animations/1/db") == 99); /* it moves by whole pixels */
    assert_true(number_at(score, "animations/1/pictures_shown") == SLIDE_TICKS);
    assert_true(number_at(score, "animations/1/pictures_wanted") == SLIDE_TICKS);
    assert_true(number_at(score, "worst_animation") == 0);
    assert_true(number_at(score, "worst_db") < number_at(score, "animations/0/db"));
    assert_true(number_at(score, "animations/0/db") < number_at(score, "db"));
    assert_string_equal(text_at(score, "animations/2/name"), "wave_mirrored");
    assert_true(number_at(score, "animations/2/db") == number_at(score, "animations/0/db"));
    Ran ran = succeed("scml2spr convert robot.scml -o a.spr --score --anim slide 2>&1");
    expect_text(ran.out, "score 99.0 dB, in 7 pictures of 7");
    expect_text(ran.out, "   99.0   99.0        0         7       7  slide\n");
}

static const cJSON *first_asset(const char *flags) {
    return json_at(
        parse_json(succeed(FORMAT("scml2spr build . -o out --fps 20 --json %s", flags)).out),
        "assets/0");
}

static void build_scores_unchanged_assets_too(void **state) {
    (void)state;
    write_usual_robot();
    double db = number_at(converted("--score --fps 20"), "score/db");
    assert_null(cJSON_GetObjectItem(first_asset(""), "score"));
    assert_true(number_at(first_asset("--score"), "score/db") == db);
    const cJSON *asset = first_asset("");
    assert_string_equal(text_at(asset, "status"), "unchanged");
    assert_null(cJSON_GetObjectItem(asset, "score"));
    asset = first_asset("--score");
    assert_string_equal(text_at(asset, "status"), "unchanged");
    assert_true(number_at(asset, "score/db") == db);
    Ran ran = succeed("scml2spr build . -o out --score --anim slide 2>&1");
    expect_text(ran.out, "dB worst  asset");
    expect_text(ran.out, " 99.0  99.0  robot.spr");
}

static void the_library_agrees_with_the_program(void **state) {
    (void)state;
    write_usual_robot();
    const cJSON *score = json_at(converted("--score --fps 20"), "score");
    s2s_report *report = s2s_report_create();
    s2s_options *options = s2s_options_create();
    s2s_project *project = s2s_project_load("robot.scml", NULL, report);
    assert_true(s2s_options_set(options, "fps", "20", report));
    s2s_sprite *plain = s2s_convert(project, options, report);
    assert_true(s2s_options_set(options, "score", NULL, report));
    s2s_sprite *scored = s2s_convert(project, options, report);
    assert_true(s2s_sprite_score(plain, 0, S2S_SCORE_DB) == -1);
    assert_true(s2s_sprite_score(scored, 2, S2S_SCORE_DB) == -1);
    assert_true(s2s_sprite_score(scored, S2S_ALL_ANIMATIONS, S2S_SCORE_DB) ==
                number_at(score, "db"));
    assert_true(s2s_sprite_score(scored, 0, S2S_SCORE_WORST_TICK) ==
                number_at(score, "animations/0/worst_tick"));
    assert_true(cJSON_Compare(json_at(parse_json(s2s_sprite_json(scored)), "score"), score, true));
    s2s_sprite_destroy(scored);
    s2s_sprite_destroy(plain);
    s2s_project_destroy(project);
    s2s_options_destroy(options);
    s2s_report_destroy(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(convert_gives_each_animation_and_changes_no_byte),
        TEST(build_scores_unchanged_assets_too),
        TEST(the_library_agrees_with_the_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
