/* Boxes, points, cues, tags and variables. */
#include "workshop.h"

#define STILL "name='body'><key><object folder='0' file='0'/></key>"

/* The tick of each firing of each cue, as "name@tick ". */
static const char *firings(const Scene *scene) {
    Buffer out = {.arena = arena};
    const Track *track = track_of(scene, 0);
    for (int n = 0; n < track->tick_count; n++)
        for (int i = 0; i < track->ticks[n].cue_count; i++)
            buffer_printf(&out, "%s@%d ",
                          scene->vocabulary.events.items[track->ticks[n].cues[i].id], n);
    return buffer_text(&out);
}

static const char *event(const char *name, int time) {
    return TEXT("<eventline name='%s'><key time='%d'/></eventline>", name, time);
}

static void every_event_fires_exactly_once(void **state) {
    (void)state;
    const char *events =
        TEXT("%s%s%s%s%s%s%s", event("past", 170), event("end", 100), event("seam", 95),
             event("on", 50), event("between", 35), event("start", 0), event("early", -5));
    const char *project = project_with(animation_with("length='100'", events, STILL, NULL));
    assert_string_equal(firings(build(project)),
                        "early@0 start@0 between@3 on@3 seam@5 end@5 past@5 ");
    assert_string_equal(firings(build(replaced(project, "length='100'", "length='0'"))),
                        "early@0 start@0 between@0 on@0 seam@0 end@0 past@0 ");
    ADD(once, "go");
    assert_string_equal(firings(build(project)),
                        "early@0 start@0 between@3 on@3 seam@6 end@6 past@6 ");
}

/* "go" holds a second animation, of 100 ms, with events at its start, its middle and near its end.
 */
static const char *holding(const char *keys) {
    const char *events = TEXT("%s%s%s", event("a", 0), event("b", 50), event("c", 99));
    return project_with(TEXT("%s%s",
                             animation_with("length='200'", "", TEXT("name='pet'>%s", keys), NULL),
                             animation_with("length='100'", events, STILL, NULL)));
}

static const char *progress(int time, double t) {
    return TEXT("<key time='%d'><object entity='0' animation='1' t='%g'/></key>", time, t);
}

static void a_sub_entitys_events_fire_as_it_plays(void **state) {
    (void)state;
    ADD(animations, "0");
    const char *through = TEXT("%s%s", progress(0, 0), progress(200, 1));
    assert_string_equal(firings(build(holding(through))), "a@0 b@6 c@11 ");
    const char *twice = TEXT("%s%s%s", progress(0, 0), progress(100, 1), progress(200, 2));
    assert_string_equal(firings(build(holding(twice))), "a@0 b@3 c@6 a@7 b@9 c@11 ");
    const char *backwards = TEXT("%s%s", progress(0, 1), progress(200, 0));
    assert_string_equal(firings(build(holding(backwards))), "c@1 b@6 a@11 ");
    assert_string_equal(firings(build(holding(progress(0, 0.25)))), "");
    ADD(hide, FOR_ALL("pet"));
    assert_string_equal(firings(build(holding(through))), "");
}

static void boxes_points_and_kept_limbs_are_on_the_screen(void **state) {
    (void)state;
    options.scale = 2;
    ADD(keep, "body");
    const Track *track = track_of(build(everything()), 0);
    const TrackTick *first = track->ticks, *later = &track->ticks[12];
    assert_true(first->boxes->present && first->points->present);
    assert_memory_equal(&first->boxes->bounds, (&(Rect){13, -32, 33, -20}), sizeof(Rect));
    assert_true(first->points->x == 14 && first->points->y == -6 && first->points->angle == 16384);
    assert_true(first->kept->x == 5 && first->kept->y == -20 && first->kept->angle == 0);
    assert_false(later->boxes->present || later->points->present);
    /* Its bone is mirrored and at 330 degrees, so it points at 150. */
    assert_true(later->kept->present && later->kept->x == 25 && later->kept->angle == 27307);
    options.scale = 0.01;
    assert_false(rect_is_empty(track_of(build(everything()), 0)->ticks->boxes->bounds));
}

static void sounds_tags_and_variables_reach_their_ticks(void **state) {
    (void)state;
    const Scene *scene = build(
        replaced(everything(), "<animation name=\"go\"", "<animation looping='false' name='go'"));
    const Vocabulary *words = &scene->vocabulary;
    const TrackTick *ticks = track_of(scene, 0)->ticks;
    assert_string_equal(words->sounds.items[ticks[3].cues->id], "step.wav");
    assert_true(ticks[3].cues->kind == CUE_SOUND && ticks[3].cues->volume == 64 &&
                !ticks[3].cues->pan);
    assert_string_equal(names_quoted(arena, &words->tags), "\"airborne\", \"armed\"");
    assert_true(ticks[5].tags == 2 && ticks[6].tags == 3 && ticks[17].tags == 3 &&
                ticks[18].tags == 2);
    assert_string_equal(names_quoted(arena, &words->variables),
                        "\"fist.damage\", \"speed\", \"say\"");
    assert_true(words->variable_types[1] == VARIABLE_FLOAT &&
                words->variable_types[2] == VARIABLE_STRING);
    assert_true(ticks[5].variables[0] == 3 && ticks[6].variables[0] == 9);
    assert_true(ticks[6].variables[1] == 65536 && ticks[18].variables[1] == 131072);
    assert_string_equal(words->strings.items[ticks[11].variables[2]], "hi");
    assert_string_equal(words->strings.items[ticks[12].variables[2]], "ow");
    /* A loop carries its last keys round to its start, and tweens towards its first. */
    scene = build(replaced(everything(), " panning=\"-1\"", ""));
    ticks = track_of(scene, 0)->ticks;
    assert_true(ticks[0].variables[0] == 9 && ticks[18].variables[1] == 65536);
    assert_int_equal(ticks[3].cues->pan, 64);
    assert_int_equal(
        build(replaced(everything(), "volume", "trigger='false' volume"))->vocabulary.sounds.count,
        0);
}

static void the_body_box_ignores_a_brief_swing(void **state) {
    (void)state;
    const char *sword = "><key><object folder='0' file='1' x='8' y='-8'/></key>"
                        "<key time='400'><object folder='0' file='1' x='8' y='-8'/></key>"
                        "<key time='500'><object folder='0' file='1' x='90' y='-8'/></key>"
                        "<key time='600'><object folder='0' file='1' x='8' y='-8'/></key>";
    Rect body =
        track_of(build(project_with(animation_with("length='1000'", "", sword, STILL, NULL))), 0)
            ->body;
    assert_memory_equal(&body, (&(Rect){0, -8, 16, 8}), sizeof body);
}

static const char *numbered(const char *pattern, int count) {
    Buffer out = {.arena = arena};
    for (int i = 0; i < count; i++) buffer_puts(&out, replaced(pattern, "#", TEXT("%d", i)));
    return buffer_text(&out);
}

static const char *crowded(const char *kind, const char *entity_extras, const char *extras) {
    enum { COUNT = TRACK_MAX_IDS + 1 };
    return project_with(TEXT(
        "%s<animation length='20'><mainline><key>%s</key></mainline>%s%s</animation>",
        entity_extras, numbered("<object_ref timeline='#'/>", COUNT),
        numbered(TEXT("<timeline name='n#' object_type='%s'><key><object/></key></timeline>", kind),
                 COUNT),
        extras));
}

static void too_many_names_are_a_warning_that_lists_those_left_out(void **state) {
    (void)state;
    assert_int_equal(build(crowded("point", "", ""))->vocabulary.points.count, TRACK_MAX_IDS);
    assert_contains(messages(), "a file holds at most 32 points, so it leaves out \"n32\"\n");
    build(crowded("box", numbered("<obj_info name='n#' w='1' h='1'/>", 33), ""));
    assert_contains(messages(), "at most 32 boxes, so it leaves out \"n32\"\n");
    const char *project = crowded(
        "sprite", TEXT("<var_defs>%s</var_defs>", numbered("<i name='v#' type='int'/>", 33)),
        TEXT("<meta><varline def='32'><key "
             "val='7'/></varline><tagline><key>%s</key></tagline></meta>",
             numbered("<tag t='#'/>", 33)));
    project = replaced(project, "<entity",
                       TEXT("<tag_list>%s</tag_list><entity", numbered("<i name='t#'/>", 33)));
    const TrackTick *tick = track_of(build(project), 0)->ticks;
    assert_true(tick->tags == UINT32_MAX && tick->variables[31] == 7);
    assert_contains(messages(), "32 tags, so it leaves out \"t32\"\n");
    assert_contains(messages(), "32 variables, so it leaves out \"v31\"\n");
    for (int i = 0; i <= TRACK_MAX_IDS; i++) ADD(keep, TEXT("n%d", i));
    assert_refused(project, S2S_KIND_LIMIT, "--keep takes at most 32 limbs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(every_event_fires_exactly_once),
        WORKSHOP_TEST(a_sub_entitys_events_fire_as_it_plays),
        WORKSHOP_TEST(boxes_points_and_kept_limbs_are_on_the_screen),
        WORKSHOP_TEST(sounds_tags_and_variables_reach_their_ticks),
        WORKSHOP_TEST(the_body_box_ignores_a_brief_swing),
        WORKSHOP_TEST(too_many_names_are_a_warning_that_lists_those_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
