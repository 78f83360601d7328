/* --sticky and --root-motion, played for 100 laps as the player plays them. */
#include "workshop.h"

enum { LAPS = 100, TICKS = 30 };

typedef struct {
    double speed;  /* of the character, in pixels a tick */
    int stance;    /* ticks that each foot is planted for */
    double far_up; /* the second foot is drawn this much higher */
} Walk;

typedef struct {
    int x, y, carry_x, carry_y;
} Walker;

static void carry_over(int *carry, int step, int *position) {
    *carry += step;
    int due = (int)floor((double)*carry / CARRY_ONE + 0.5);
    *carry -= due * CARRY_ONE;
    *position += due;
}

static void arrive(Walker *walker, const Track *track, int tick) {
    walker->x += track->ticks[tick].move_x;
    walker->y += track->ticks[tick].move_y;
    if (tick != track->carry_tick) return;
    carry_over(&walker->carry_x, track->carry_x, &walker->x);
    carry_over(&walker->carry_y, track->carry_y, &walker->y);
}

static Walker after_laps(const Track *track) {
    Walker walker = {0};
    for (int n = 1; n <= LAPS * track->tick_count; n++)
        arrive(&walker, track, n % track->tick_count);
    return walker;
}

/* The first foot is planted across the loop's seam. */
static int phase_of(int foot, int tick) {
    return (tick + 7 + foot * TICKS / 2) % TICKS;
}

static const char *foot_timeline(Walk walk, int foot) {
    Buffer out = {.arena = arena};
    buffer_printf(&out, "name='foot%d'>", foot);
    for (int tick = 0; tick < TICKS; tick++) {
        int phase = phase_of(foot, tick);
        double swing = fmax(phase - walk.stance, 0) / (TICKS - walk.stance);
        double x = walk.speed * (phase <= walk.stance ? -phase : walk.stance * (swing - 1));
        buffer_printf(&out,
                      "<key time='%.9f'><object folder='0' file='0' x='%.9f' y='%.9f'/></key>",
                      tick * 1000.0 / 60, x, 8 + foot * walk.far_up + 12 * sin(swing * M_PI));
    }
    return buffer_text(&out);
}

static const char *walking(Walk walk) {
    return project_with(
        animation_with("length='500'", "", foot_timeline(walk, 0), foot_timeline(walk, 1),
                       "name='body'><key><object folder='0' file='1' scale_y='5'/></key>", NULL));
}

/* The most that a foot strays, in the world, during one stance. */
static double worst_slip(const Scene *scene, Walk walk, int foot) {
    Walker walker = {0};
    Point low = {0}, high = {0};
    double worst = 0;
    for (int n = 0; n < LAPS * TICKS; n++) {
        if (n) arrive(&walker, track_of(scene, 0), n % TICKS);
        Affine place = pose_of(scene, n % TICKS)->instances[foot].place;
        if (scene->pixel_art) place.x = floorf(place.x + 0.5F);
        Point at = {walker.x + place.x, walker.y + place.y};
        if (!n || phase_of(foot, n) == 0) low = high = at;
        if (phase_of(foot, n) > walk.stance) continue;
        low = (Point){fminf(low.x, at.x), fminf(low.y, at.y)};
        high = (Point){fmaxf(high.x, at.x), fmaxf(high.y, at.y)};
        worst = fmax(worst, fmaxf(high.x - low.x, high.y - low.y));
    }
    return worst;
}

static void a_planted_foot_stays_put_for_a_hundred_laps(void **state) {
    (void)state;
    static const Walk walks[] = {
        {1.2345, 18, 0}, {-0.777, 15, 0}, {0.95, 17, 4}, {3.21, 9, 0}, {-2.583, 10, 3}};
    for (int i = 0; i < 4 * COUNT_OF(walks); i++) {
        Walk walk = walks[i / 4];
        int feet = 1 + (i & 1);
        options = options_default();
        options.pixel_art = i & 2 ? CHOICE_YES : CHOICE_NO;
        for (int foot = 0; foot < feet; foot++) ADD(sticky, FOR_ALL(TEXT("foot%d", foot)));
        const Scene *scene = build(walking(walk));
        for (int foot = 0; foot < feet; foot++)
            assert_near(worst_slip(scene, walk, foot), 0, 1.001);
        Walker end = after_laps(track_of(scene, 0));
        /* Pixel art's strides are whole pixels, so its speed is not quite the rig's. */
        double distance = walk.speed * TICKS * LAPS;
        assert_near(end.x, distance, scene->pixel_art ? fabs(distance) / 10 : 0.51);
        assert_int_equal(end.y, 0);
    }
}

static void pixel_art_is_never_shifted_off_its_grid(void **state) {
    (void)state;
    const char *project = walking((Walk){1.2345, 18, 0});
    options.pixel_art = CHOICE_YES;
    const Scene *plain = build(project);
    ADD(sticky, FOR_ALL("foot0"));
    assert_same_scene(build(project), plain);
    assert_false(track_of(plain, 0)->moves);
}

static void moves_wait_while_a_picture_is_held(void **state) {
    (void)state;
    ADD(sticky, FOR_ALL("foot0"));
    ADD(sticky, FOR_ALL("foot1"));
    ADD(fps, FOR_ALL("20"));
    const Track *track = track_of(build(walking((Walk){1.2345, 18, 0})), 0);
    for (int n = 0; n < TICKS; n++) assert_int_equal(track->ticks[n].move_x != 0, n % 3 == 0);
    assert_int_equal(track->carry_tick % 3, 0);
    assert_near(after_laps(track).x, 1.2345 * TICKS * LAPS, 0.51);
}

static void standing_never_creeps(void **state) {
    (void)state;
    ADD(sticky, FOR_ALL("foot0"));
    ADD(sticky, FOR_ALL("foot1"));
    Walker end = after_laps(track_of(build(walking((Walk){0.01, 18, 0})), 0));
    assert_true(end.x == 0 && end.y == 0);
}

static const char *travelling(const char *attributes, int last_key_time) {
    return project_with(
        animation_with(attributes, "",
                       TEXT("name='root'><key><object folder='0' file='0' x='5'/></key>"
                            "<key time='%d'><object folder='0' file='0' x='42.3' y='10.6'/></key>",
                            last_key_time),
                       NULL));
}

static void root_motion_leaves_the_picture_and_never_drifts(void **state) {
    (void)state;
    const Scene *plain = build(travelling("length='500'", 500));
    ADD(root_motion, FOR_ALL("root"));
    ADD(keep, "root");
    const Scene *scene = build(travelling("length='500'", 500));
    const Track *track = track_of(scene, 0);
    for (int n = 0, x = 0; n < TICKS; n++) {
        x += n ? track->ticks[n].move_x : 0;
        assert_near(x + pose_of(scene, n)->instances->place.x,
                    pose_of(plain, n)->instances->place.x, 1e-4);
        assert_near(track->ticks[n].kept->x, 5, 1);
    }
    assert_true(after_laps(track).x == 3730 && after_laps(track).y == -1060);
    assert_int_equal(after_laps(track_of(build(travelling("length='500'", 499)), 0)).x, 3730);
    /* A root that tweens back to its start has gone nowhere. */
    assert_int_equal(after_laps(track_of(build(travelling("length='500'", 250)), 0)).x, 0);
}

static void a_free_axis_stays_in_the_picture(void **state) {
    (void)state;
    ADD(root_motion, FOR_ALL("root"));
    ADD(free_axis, FOR_ALL("y"));
    const Scene *scene = build(travelling("length='500' looping='false'", 500));
    const Track *track = track_of(scene, 0);
    assert_true(track->moves && track->free_y && !track->free_x);
    assert_true(track->ticks[0].move_x == 0 && track->carry_x == 0);
    assert_true(after_laps(track).x == 37 * LAPS && after_laps(track).y == 0);
    assert_near(pose_of(scene, TICKS)->instances->place.y, -10.6, 1e-4);
}

static void one_sticky_limb_is_held_on_both_axes(void **state) {
    (void)state;
    ADD(sticky, (Scoped){"go", "root"});
    ADD(root_motion, FOR_ALL("root")); /* outranked */
    const Scene *scene = build(travelling("length='500' looping='false'", 500));
    Walker walker = {0};
    for (int n = 1; n <= TICKS; n++) {
        arrive(&walker, track_of(scene, 0), n);
        assert_near(walker.x + pose_of(scene, n)->instances->place.x, 5, 1e-4);
        assert_near(walker.y + pose_of(scene, n)->instances->place.y, 0, 1e-4);
    }
    Walker end = after_laps(track_of(build(travelling("length='500'", 500)), 0));
    assert_true(end.x == -3730 && end.y == 1060);
}

static void a_limb_that_an_animation_lacks_matters_only_if_named_for_it(void **state) {
    (void)state;
    const char *project = replaced(travelling("length='500'", 500), "</entity>",
                                   "<animation name='rest' length='20'/></entity>");
    ADD(sticky, FOR_ALL("root"));
    assert_false(track_of(build(project), 1)->moves);
    assert_refused(replaced(project, "42.3", "1e6"), S2S_KIND_LIMIT,
                   "tick 1: it moves past the limit");
    ADD(sticky, (Scoped){"rest", "root"});
    assert_refused(project, S2S_KIND_INPUT,
                   "\"rest\": --sticky names \"root\", which this animation never uses");
}

static void the_examples_planted_foot_stays_within_a_pixel(void **state) {
    (void)state;
    static const char *const feet[] = {"foot_near", "foot_far"};
    ADD(animations, "walk");
    for (int i = 0; i < COUNT_OF(feet); i++) {
        ADD(sticky, FOR_ALL(feet[i]));
        ADD(keep, feet[i]);
    }
    const Project *project =
        project_load(arena, IMPORT_TESTS "/../../examples/character/fenn.scml", &options, report);
    const Track *track = track_of(scene_build(arena, project, &options, report), 0);
    for (int foot = 0; foot < COUNT_OF(feet); foot++) {
        int ground = INT32_MIN, planted_ticks = 0, planted_at = 0;
        for (int n = 0; n < track->tick_count; n++)
            ground = max_int(ground, track->ticks[n].kept[foot].y);
        Walker walker = {0};
        bool was_down = false;
        for (int n = 1; n <= LAPS * track->tick_count; n++) {
            arrive(&walker, track, n % track->tick_count);
            const TrackPoint *pivot = &track->ticks[n % track->tick_count].kept[foot];
            if (!was_down) planted_at = walker.x + pivot->x;
            was_down = pivot->y == ground;
            planted_ticks += was_down;
            if (was_down) assert_near(walker.x + pivot->x, planted_at, 1);
        }
        assert_true(planted_ticks > LAPS * track->tick_count / 3 && walker.x > LAPS * 10 &&
                    !walker.y);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_planted_foot_stays_put_for_a_hundred_laps),
        WORKSHOP_TEST(pixel_art_is_never_shifted_off_its_grid),
        WORKSHOP_TEST(moves_wait_while_a_picture_is_held),
        WORKSHOP_TEST(standing_never_creeps),
        WORKSHOP_TEST(root_motion_leaves_the_picture_and_never_drifts),
        WORKSHOP_TEST(a_free_axis_stays_in_the_picture),
        WORKSHOP_TEST(one_sticky_limb_is_held_on_both_axes),
        WORKSHOP_TEST(a_limb_that_an_animation_lacks_matters_only_if_named_for_it),
        WORKSHOP_TEST(the_examples_planted_foot_stays_within_a_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
