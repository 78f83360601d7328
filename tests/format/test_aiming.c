/* Turning bones at run time. */
#include "random_packed.h"
#include "support.h"

#include <stdlib.h>

enum { ELBOW, SHOULDER, FOREARM, QUARTER = FULL_TURN / 4, X = 128, Y = 96 };

/* The shoulder is at the origin and the elbow 20 to its right. The forearm is a red square from 30
 * to 38, with point 0 in its middle and a box around it. Point 1 and a blue square hang from
 * nothing. With `flipped`, the file gets the same picture by flipping the square. */
static SprCharacter *add_arm(Screen *screen, bool flipped) {
    Arena *arena = screen->arena;
    Packed packed = squares(arena, 8);
    *PUSH(arena, &packed.matrices) = matrix_for(0, 1, 1);
    PackedPart parts[] = {plain_part(0, flipped ? 38 : 30, -4), plain_part(2, -60, 50)};
    parts[0].matrix = 0, parts[0].kept = FOREARM, parts[0].doubled = 1, parts[0].flip_x = flipped;
    TrackPoint kept[] = {{true, 20, 0, 0}, {true, 0, 0, 0}, {true, 30, 0, 0}};
    TrackPoint points[] = {{true, 34, 0, 0}, {true, 5, 6, 7}};
    TrackAim aims[] = {{1 << ELBOW | 1 << FOREARM, 1, 1}, {7, 1, 1}};
    TrackBox box = {true, {30, -4, 38, 4}};
    *add_animation(arena, &packed, 1, ENDING_LOOP, parts, 2)->track.ticks =
        (TrackTick){.kept = kept, .points = points, .boxes = &box, .aims = aims};
    Vocabulary *names = &packed.vocabulary;
    for (int i = 0; i < COUNT_OF(kept); i++) *PUSH(arena, &names->kept) = "limb";
    for (int i = 0; i < COUNT_OF(points); i++) *PUSH(arena, &names->points) = "point";
    *PUSH(arena, &names->boxes) = "box";
    names->aim_count = COUNT_OF(aims);
    return screen_add(screen, screen_load(screen, opened(arena, &packed)), X, Y);
}

static void assert_near(double got, double wanted, double slack) {
    if (fabs(got - wanted) > slack) fail_msg("%g is not within %g of %g", got, slack, wanted);
}

static void assert_red_square_at(Image image, double x, double y) {
    double count = 0, sum_x = 0, sum_y = 0;
    for (int row = 0; row < image.height; row++)
        for (int column = 0; column < image.width; column++)
            if (color_at(image, column, row) == COLOR_RED)
                count++, sum_x += column + 0.5, sum_y += row + 0.5;
    assert_near(count, 64, 6);
    assert_near(sum_x / count, x, 1.25);
    assert_near(sum_y / count, y, 1.25);
}

static void limbs_points_and_boxes_turn_with_both_bones(void **state) {
    uint64_t random = 1;
    for (int i = 0; i < 64; i++) {
        Arena *scratch = arena_child(*state);
        Screen *screen = screen_create(scratch);
        SprCharacter *hero = add_arm(screen, i & 1);
        int shoulder = random_between(&random, -FULL_TURN, FULL_TURN);
        int elbow = random_between(&random, -FULL_TURN, FULL_TURN);
        hero->mirrored = i & 2;
        assert_int_equal(spr_aim(hero, SHOULDER, shoulder), SPR_OK);
        assert_int_equal(spr_aim(hero, ELBOW, elbow), SPR_OK);
        double a = shoulder * 2 * M_PI / FULL_TURN, b = a + elbow * 2 * M_PI / FULL_TURN;
        double x = X + (hero->mirrored ? -1 : 1) * (20 * cos(a) + 14 * cos(b));
        double y = Y - 20 * sin(a) - 14 * sin(b), reach = 4 * (fabs(cos(b)) + fabs(sin(b)));
        Image image = screen_show(screen);
        assert_red_square_at(image, x, y);
        assert_int_equal(color_at(image, hero->mirrored ? X + 58 : X - 58, Y + 52), COLOR_BLUE);

        SprPoint point;
        SprBox box;
        assert_true(spr_point(hero, 0, &point));
        assert_true(spr_box(hero, 0, &box));
        assert_near(point.x, x, 1.25);
        assert_near(point.y, y, 1.25);
        assert_int_equal(point.angle, (uint16_t)(hero->mirrored ? 2 * QUARTER - shoulder - elbow
                                                                : shoulder + elbow));
        assert_near(box.left, x - reach, 1.25);
        assert_near(box.bottom, y + reach, 1.25);
        assert_true(spr_point(hero, 1, &point) && point.y == Y + 6);
        arena_destroy(scratch);
    }
}

static void quarter_turns_are_exact_and_no_turn_changes_nothing(void **state) {
    Screen *screen = screen_create(*state);
    SprCharacter *hero = add_arm(screen, false);
    Image before = screen_show(screen);
    SprBox box;
    spr_aim(hero, SHOULDER, QUARTER);
    assert_true(spr_box(hero, 0, &box));
    assert_memory_equal(&box, (&(SprBox){X - 4, Y - 38, X + 4, Y - 30}), sizeof box);
    spr_aim(hero, SHOULDER, FULL_TURN);
    assert_same_image(screen_show(screen), before);
    assert_int_equal(spr_aim(hero, FOREARM, 1), SPR_ERROR_ARGUMENT);
    assert_int_equal(spr_aim(hero, -1, 1), SPR_ERROR_ARGUMENT);
    spr_aim(hero, ELBOW, QUARTER);
    hero->hidden_limbs = 1U << FOREARM;
    screen_show(screen);
    assert_int_equal(screen->stage.entries_used, 1);
}

static void a_bone_can_be_pointed_at_any_place(void **state) {
    static const int ways[][2] = {{1, 0},     {0, -1},      {-1, 0},
                                  {3, 4},     {-100, 37},   {-9000, -1},
                                  {-77, -77}, {5, 1 << 20}, {1 << 30, 1 << 29}};
    SprCharacter *hero = add_arm(screen_create(*state), false);
    for (int i = 0; i < 2 * COUNT_OF(ways); i++) {
        SprPoint elbow;
        const int *way = ways[i / 2];
        hero->mirrored = i % 2;
        spr_aim(hero, SHOULDER, 5000 * i);
        assert_true(spr_limb(hero, ELBOW, &elbow));
        spr_aim(hero, ELBOW, spr_aim_towards(hero, ELBOW, elbow.x + way[0], elbow.y + way[1]));
        assert_true(spr_limb(hero, ELBOW, &elbow));
        long wanted = lround(atan2(-way[1], way[0]) * FULL_TURN / (2 * M_PI));
        assert_in_range(abs((int16_t)(elbow.angle - wanted)), 0, 1);
    }
    assert_int_equal(spr_aim_towards(hero, SHOULDER, X, Y), 0);
    assert_int_equal(spr_aim_towards(hero, FOREARM, 0, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(limbs_points_and_boxes_turn_with_both_bones),
        ARENA_TEST(quarter_turns_are_exact_and_no_turn_changes_nothing),
        ARENA_TEST(a_bone_can_be_pointed_at_any_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
