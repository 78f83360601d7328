/* Poses: the cases with known answers, and the rules that they do not reach. */
#include "base/paths.h"
#include "base/text.h"
#include "exporters/json/json.h"
#include "exporters/json/poses.h"
#include "rig/sampler.h"
#include "workshop.h"

#include <cJSON.h>
#include <stdlib.h>

enum { ANIMATION, TIME, MAP, FILE_NAME, FIRST_NUMBER, COLUMNS = 12 };

static cJSON *parsed;

static const cJSON *member(const cJSON *object, const char *name) {
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, name);
    assert_non_null(found);
    return found;
}

static const cJSON *frames_of(const char *json) {
    cJSON_Delete(parsed);
    parsed = cJSON_Parse(json);
    return member(member(parsed, "animations")->child, "frames");
}

static const cJSON *limbs_at(const char *project, double time) {
    return member(frames_of(sample(project, &time))->child, "limbs");
}

static double first_limb(const char *project, double time, const char *field) {
    return member(limbs_at(project, time)->child, field)->valuedouble;
}

static void check_row(const cJSON *limb, char **row) {
    static const char *const fields[] = {"x",       "y",       "angle",   "scale_x",
                                         "scale_y", "pivot_x", "pivot_y", "alpha"};
    assert_non_null(limb);
    assert_string_equal(member(limb, "file")->valuestring, row[FILE_NAME]);
    for (int i = 0; i < COUNT_OF(fields); i++) {
        double error = member(limb, fields[i])->valuedouble - strtod(row[FIRST_NUMBER + i], NULL);
        assert_near(strcmp(fields[i], "angle") ? error : remainder(error, 360), 0, 1e-3);
    }
}

static int check_case(const char *name) {
    const char *project = read_fixture(TEXT("cases/%s/case.scml", name)), *moment = "";
    char *table = TEXT("%s", read_fixture(TEXT("cases/%s/expected.tsv", name)));
    assert_non_null(try_load(bytes_of(project)));
    const cJSON *limb = NULL;
    int rows = 0;
    strsep(&table, "\n");
    for (char *line; (line = strsep(&table, "\n")) && *line; rows++) {
        char *row[COLUMNS];
        for (int i = 0; i < COLUMNS; i++) row[i] = strsep(&line, "\t");
        const char *this_moment = TEXT("%s %s", row[ANIMATION], row[TIME]);
        if (strcmp(moment, this_moment) != 0) {
            assert_null(limb);
            options.animations.count = 0;
            ADD(animations, row[ANIMATION]);
            limb = limbs_at(project, strtod(row[TIME], NULL))->child;
        }
        moment = this_moment;
        check_row(limb, row);
        limb = limb ? limb->next : NULL;
    }
    assert_null(limb);
    return rows;
}

static void cases_give_their_expected_poses(void **state) {
    (void)state;
    Names cases = {0};
    assert_null(path_list_folder(arena, IMPORT_TESTS "/cases", &cases));
    ADD(angles, FOR_ALL("spin"));
    int rows = 0;
    for (int i = 0; i < cases.count; i++) rows += check_case(cases.items[i]);
    assert_true(cases.count >= 14 && rows > cases.count);
}

static const char *turning(const char *key_attributes, double from, double to) {
    return project_with(
        animation_with("length='1000' looping='false'", "",
                       TEXT("name='arm'><key %s><object folder='0' file='0' angle='%g'/></key>\n"
                            "<key time='1000'><object folder='0' file='0' angle='%g'/></key>",
                            key_attributes, from, to),
                       NULL));
}

static void angles_take_the_shortest_arc_unless_told(void **state) {
    (void)state;
    static const struct {
        const char *spin;
        double from, to, shortest, spun;
    } turns[] = {{"spin='1'", 10, 350, 0, 180},   {"spin='-1'", 350, 10, 0, 180},
                 {"spin='1'", 0, 360, 0, 180},    {"spin='0'", 10, 90, 10, 10},
                 {"spin='-1'", 0, 180, 270, 270}, {"spin='1'", 1, 451, 46, 46}};
    for (int i = 0; i < COUNT_OF(turns); i++) {
        const char *project = turning(turns[i].spin, turns[i].from, turns[i].to);
        options.angles.count = 0;
        assert_near(first_limb(project, 500, "angle"), turns[i].shortest, 1e-6);
        assert_int_equal(s2s_report_count(report), turns[i].shortest != turns[i].spun);
        ADD(angles, (Scoped){"go", "spin"});
        assert_near(first_limb(project, 500, "angle"), turns[i].spun, 1e-6);
        assert_string_equal(messages(), "");
    }
}

static void an_overruled_spin_is_one_warning_that_names_the_key(void **state) {
    (void)state;
    build(turning("", 10, 350));
    assert_string_equal(
        messages(), "hero.scml:7: entity \"hero\", animation \"go\", timeline \"arm\", key 0: its "
                    "spin asks for the long way round; the shortest arc is used, and --angles "
                    "spin obeys the file\n");
    build(turning("", 0, 360));
    assert_contains(messages(), "asks for a full turn");
    ADD(angles, FOR_ALL("shortest"));
    build(turning("", 10, 350));
    assert_string_equal(messages(), "");
}

static void curves_follow_their_formulas(void **state) {
    (void)state;
    const double f = 0.25, g = 0.75;
    const double wanted[] = {
        [CURVE_INSTANT] = 0,
        [CURVE_QUADRATIC] = 2 * g * f * 0.1 + f * f,
        [CURVE_CUBIC] = 3 * g * g * f * 0.1 + 3 * g * f * f * 0.7 + pow(f, 3),
        [CURVE_QUARTIC] =
            4 * pow(g, 3) * f * 0.1 + 6 * g * g * f * f * 0.7 + 4 * g * pow(f, 3) * 0.4 + pow(f, 4),
        [CURVE_QUINTIC] = 5 * pow(g, 4) * f * 0.1 + 10 * pow(g, 3) * f * f * 0.7 +
                          10 * g * g * pow(f, 3) * 0.4 + 5 * g * pow(f, 4) * 1.5 + pow(f, 5)};
    for (int kind = CURVE_INSTANT; kind <= CURVE_QUINTIC; kind++) {
        Curve curve = {kind, {0.1, 0.7, 0.4, 1.5}};
        if (kind != CURVE_LINEAR)
            assert_near(curve_ease(&curve, 100, 500, 200), wanted[kind], 1e-12);
    }
    /* Halfway along, this one is at (0.3125, 0.95). */
    assert_near(curve_ease(&(Curve){CURVE_BEZIER, {0.1, 0.7, 0.4, 1.5}}, 0, 1, 0.3125), 0.95, 1e-9);
    assert_near(curve_ease(NULL, 100, 100, 100), 0, 0);
}

static void rotations_are_exact_at_quarter_turns(void **state) {
    (void)state;
    for (int tenths = -8000; tenths <= 8000; tenths += 3) {
        Rotation turn = rotation_from_degrees(tenths / 10.0);
        double slack = tenths % 900 ? 1e-10 : 1e-14;
        assert_near(turn.cos, cos(tenths * M_PI / 1800), slack);
        assert_near(turn.sin, sin(tenths * M_PI / 1800), slack);
    }
    assert_true(rotation_from_degrees(270).cos == 0 && rotation_from_degrees(270).sin == -1);
    assert_near(rotation_from_degrees(360e6 + 90).sin, 1, 0);
}

static void a_mirrored_parent_reverses_angles_and_may_follow_its_child(void **state) {
    (void)state;
    const char *project = project_with(
        "<animation length='100'><mainline><key>"
        "<bone_ref id='5' parent='9' timeline='1'/><bone_ref id='9' timeline='0'/>"
        "<object_ref parent='5' timeline='2'/></key></mainline>"
        "<timeline><key><bone x='100' scale_x='-2' a='0.5'/></key></timeline>"
        "<timeline><key><bone x='10' angle='90'/></key></timeline>"
        "<timeline><key><object folder='0' file='0' x='3' angle='10' a='0.5'/></key></timeline>"
        "</animation>");
    assert_near(first_limb(project, 0, "x"), 80, 1e-9);
    assert_near(first_limb(project, 0, "y"), 6, 1e-9);
    assert_near(first_limb(project, 0, "angle"), 260, 1e-9);
    assert_near(first_limb(project, 0, "alpha"), 0.25, 0);
}

static void endings_set_the_ticks_and_the_last_segment(void **state) {
    (void)state;
    const char *project =
        project_with(animation_with("length='110'", "",
                                    "><key><object folder='0' file='0'/></key>"
                                    "<key time='50'><object folder='0' file='0' x='60'/></key>",
                                    NULL));
    assert_int_equal(cJSON_GetArraySize(frames_of(sample(project, NULL))), 7);
    assert_near(first_limb(project, 100, "x"), 10, 1e-9);
    assert_near(first_limb(project, -10, "x"), 10, 1e-9);
    ADD(once, "go");
    assert_int_equal(cJSON_GetArraySize(frames_of(sample(project, NULL))), 8);
    assert_near(first_limb(project, 5000, "x"), 60, 0);
}

static void later_maps_win_and_a_target_is_not_mapped_again(void **state) {
    (void)state;
    const char *project = replaced(everything(), "</character_map>",
                                   "</character_map><character_map name='bare'>"
                                   "<map folder='0' file='0' target_file='-1'/></character_map>");
    ADD(maps, "bare");
    assert_string_equal(member(limbs_at(project, 0)->child, "name")->valuestring, "pet/fur");
    ADD(maps, "swap");
    assert_int_equal(cJSON_GetArraySize(limbs_at(project, 0)), 1);
    assert_string_equal(member(limbs_at(project, 0)->child, "file")->valuestring, "blue.png");
    assert_near(first_limb(project, 0, "pivot_x"), 0.25, 0); /* the key's */
    assert_near(first_limb(project, 0, "pivot_y"), 1, 0);    /* the target's */
}

static void a_frame_has_boxes_points_cues_tags_and_variables(void **state) {
    (void)state;
    const char *json = sample(everything(), &(double){50});
    assert_contains(json, "\"pivot_x\": 0, \"pivot_y\": 0, \"width\": 10, \"height\": 6}");
    assert_contains(json, "{\"name\": \"hand\", \"x\": 7, \"y\": 3, \"angle\": 90}");
    assert_contains(json,
                    "\"sounds\": [{\"name\": \"step.wav\", \"volume\": 0.5, \"panning\": -1}]");
    json = sample(everything(), &(double){110});
    assert_contains(json, "\"events\": [\"hit\"]");
    assert_contains(json, "\"tags\": [\"airborne\", \"armed\"]");
    assert_contains(json, "{\"fist.damage\": 9, \"speed\": 1.1, \"say\": \"ow\"}");
}

static void early_files_get_distinct_readable_names(void **state) {
    (void)state;
    const cJSON *limb = limbs_at(read_fixture("fuzz/seeds/scml/early.scml"), 0)->child;
    assert_string_equal(member(limb, "name")->valuestring, "red");
    assert_string_equal(member(limb->next, "name")->valuestring, "red_2");
    assert_near(member(limb->next, "x")->valuedouble, 16, 0);
    assert_string_equal(member(limb->next->next, "name")->valuestring, "blue");
    assert_near(member(limb->next->next, "angle")->valuedouble, 91, 1e-9);
}

static void scales_that_overflow_are_refused(void **state) {
    (void)state;
    Buffer body = {.arena = arena};
    buffer_puts(&body, "<animation length='10'><mainline><key>");
    for (int i = 0; i < 40; i++) buffer_printf(&body, "<bone parent='%d' scale_x='1e9'/>", i - 1);
    buffer_puts(&body, "<object folder='0' file='0' parent='39'/></key></mainline></animation>");
    const char *project = project_with(buffer_text(&body));
    assert_false(poses_json(&body, try_load(bytes_of(project)), &options, NULL, report));
    assert_contains(messages(), "multiply past any number");
    assert_refused(project, S2S_KIND_LIMIT, "the limit");
}

static void the_json_writer_escapes_and_lays_out(void **state) {
    (void)state;
    Buffer out = {.arena = arena};
    Json json = {.out = &out};
    json_begin_object(&json, NULL);
    json_string(&json, "a\"", "\\\n\xFF\xC3\xA9");
    json_begin_inline_array(&json, "numbers");
    const double numbers[] = {-0.0, -1e-12, 0.9999999999, -2.5, 1e20, NAN};
    for (int i = 0; i < COUNT_OF(numbers); i++) json_number(&json, NULL, numbers[i]);
    json_end(&json);
    json_begin_array(&json, "none");
    json_end(&json);
    json_end(&json);
    assert_string_equal(buffer_text(&out),
                        "{\n  \"a\\\"\": \"\\\\\\u000a\xEF\xBF\xBD\xC3\xA9\",\n"
                        "  \"numbers\": [0, 0, 1, -2.5, 100000000000000000e3, null],\n"
                        "  \"none\": []\n}\n");
}

static void numbers_are_read_as_strtod_reads_them(void **state) {
    (void)state;
    static const char *const good[] = {"0.1",    "-352.938466",
                                       " 7 ",    "+.5",
                                       "5.",     "1e-05",
                                       "12E+2",  "26.415094339622637",
                                       "1e-400", "123456789012345678901234567890"};
    static const char *const bad[] = {"",     "-",   ".",   "1e",    "1.2.3",
                                      "0x10", "nan", "inf", "1e999", "1 2"};
    double value;
    for (int i = 0; i < COUNT_OF(good); i++) {
        assert_true(text_to_number(good[i], strlen(good[i]), &value));
        assert_near(value, strtod(good[i], NULL), strlen(good[i]) < 16 ? 0 : fabs(value) * 1e-15);
    }
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(text_to_number(bad[i], strlen(bad[i]), &value));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(cases_give_their_expected_poses),
        WORKSHOP_TEST(angles_take_the_shortest_arc_unless_told),
        WORKSHOP_TEST(an_overruled_spin_is_one_warning_that_names_the_key),
        WORKSHOP_TEST(curves_follow_their_formulas),
        WORKSHOP_TEST(rotations_are_exact_at_quarter_turns),
        WORKSHOP_TEST(a_mirrored_parent_reverses_angles_and_may_follow_its_child),
        WORKSHOP_TEST(endings_set_the_ticks_and_the_last_segment),
        WORKSHOP_TEST(later_maps_win_and_a_target_is_not_mapped_again),
        WORKSHOP_TEST(a_frame_has_boxes_points_cues_tags_and_variables),
        WORKSHOP_TEST(early_files_get_distinct_readable_names),
        WORKSHOP_TEST(scales_that_overflow_are_refused),
        WORKSHOP_TEST(the_json_writer_escapes_and_lays_out),
        WORKSHOP_TEST(numbers_are_read_as_strtod_reads_them),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    cJSON_Delete(parsed);
    return failures;
}
