/* Time, states, moves and cues. */
#include "support.h"

#include <stdlib.h>

enum { WALK, DIE, TURN, STAND, WALK_TICKS = 4, MOST_HEARD = 4096 };

typedef struct {
    Screen *screen;
    SprCharacter *hero;
    int heard[MOST_HEARD], heard_count;
} Game;

static void listen(SprCharacter *character, const SprCue *cue) {
    Game *game = character->user;
    assert_in_range(game->heard_count, 0, MOST_HEARD - 1);
    game->heard[game->heard_count++] = cue->id;
}

/* Each tick fires an event: ten times the animation, plus the tick. A lap of WALK is 6.25 pixels.
 */
static Packed walker(Arena *arena) {
    static const int ticks[] = {WALK_TICKS, 3, 2, 5}, steps[WALK_TICKS] = {1, 3, 0, 2};
    static const Ending endings[] = {ENDING_LOOP, ENDING_DONE, ENDING_POP, ENDING_LOOP};
    Packed packed = squares(arena, 8);
    for (int i = WALK; i <= STAND; i++) {
        Track *track = &add_animation(arena, &packed, ticks[i], endings[i], NULL, 0)->track;
        for (int tick = 0; tick < ticks[i]; tick++) {
            Cue cue = {.kind = CUE_EVENT, .id = 10 * i + tick};
            track->ticks[tick] = (TrackTick){.move_x = i == WALK ? steps[tick] : 0,
                                             .cues = arena_copy(arena, &cue, 1, sizeof cue),
                                             .cue_count = 1};
        }
    }
    Track *walk = &packed.animations.items[WALK].track;
    walk->moves = walk->free_y = true;
    walk->carry_x = 65536 / 4;
    walk->carry_tick = 1;
    return packed;
}

static Game *game_with(Arena *arena, Packed packed) {
    Game *game = NEW(arena, Game);
    game->screen = screen_create(arena);
    game->hero = NEW(arena, SprCharacter);
    assert_int_equal(spr_add(screen_load(game->screen, opened(arena, &packed)), game->hero),
                     SPR_OK);
    game->hero->on_cue = listen;
    game->hero->user = game;
    return game;
}

static void run(Game *game, int frames) {
    while (frames--) spr_update(&game->screen->stage);
}

static void assert_showing(const Game *game, int animation, int tick) {
    assert_int_equal(game->hero->animation, animation);
    assert_int_equal(game->hero->tick, tick);
}

static void tick_0_shows_for_one_frame_in_either_order(void **state) {
    Game *game = game_with(*state, walker(*state));
    run(game, 1);
    assert_showing(game, SPR_NONE, SPR_NONE);
    spr_play(game->hero, WALK);
    run(game, 1);
    assert_showing(game, WALK, 0);
    spr_step(game->hero);
    assert_showing(game, WALK, 1);
    spr_play(game->hero, STAND);
    spr_draw(&game->screen->stage);
    spr_step(game->hero);
    assert_showing(game, STAND, 1);
}

static void a_one_shot_finishes_pauses_and_restarts(void **state) {
    Game *game = game_with(*state, walker(*state));
    spr_play(game->hero, DIE);
    run(game, 2);
    game->hero->paused = true;
    run(game, 9);
    game->hero->paused = false;
    run(game, 1);
    assert_showing(game, DIE, 2);
    assert_false(game->hero->finished);
    run(game, 1);
    assert_true(game->hero->finished);
    spr_play(game->hero, DIE);
    run(game, 9);
    assert_showing(game, DIE, 2);
    assert_int_equal(game->heard_count, 3);
    spr_restart(game->hero);
    assert_showing(game, DIE, 0);
    assert_false(game->hero->finished);
    assert_int_equal(spr_play(game->hero, STAND + 1), SPR_ERROR_ARGUMENT);
    assert_int_equal(spr_play(game->hero, SPR_NONE), SPR_ERROR_ARGUMENT);
}

static void each_event_fires_once_at_any_speed(void **state) {
    static const int speeds[] = {0,           SPR_ONE / 3, SPR_ONE, 3 * SPR_ONE / 2,
                                 2 * SPR_ONE, 64 * SPR_ONE};
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        Game *game = game_with(*state, walker(*state));
        game->hero->speed = speeds[i];
        spr_play(game->hero, WALK);
        run(game, 1 + 30);
        assert_int_equal(game->heard_count, 1 + 30 * speeds[i] / SPR_ONE);
        for (int k = 0; k < game->heard_count; k++)
            assert_int_equal(game->heard[k], k % WALK_TICKS);
    }
}

static void a_pop_hands_over_to_the_state(void **state) {
    static const int heard[] = {0, 1, 20, 21, 0, 1};
    Game *game = game_with(*state, walker(*state));
    for (int frame = 0; frame < COUNT_OF(heard); frame++) {
        spr_play(game->hero, WALK);
        if (frame == 2 || frame == 3) spr_play(game->hero, TURN);
        run(game, 1);
        assert_int_equal(game->hero->in_transition, frame == 2 || frame == 3);
    }
    assert_int_equal(game->heard_count, COUNT_OF(heard));
    assert_memory_equal(game->heard, heard, sizeof heard);
    spr_play(game->hero, TURN);
    spr_play(game->hero, STAND);
    assert_showing(game, STAND, 0);
}

static void any_animation_can_be_a_transition(void **state) {
    Game *game = game_with(*state, walker(*state));
    spr_play(game->hero, TURN);
    run(game, 3);
    assert_true(game->hero->finished);
    spr_play_via(game->hero, WALK, DIE);
    run(game, 2);
    spr_play_via(game->hero, WALK, STAND);
    run(game, WALK_TICKS - 2 + 1);
    assert_showing(game, STAND, 0);
    assert_int_equal(spr_play_via(game->hero, WALK, 99), SPR_ERROR_ARGUMENT);
}

static void die_on_event_2(SprCharacter *character, const SprCue *cue) {
    listen(character, cue);
    if (cue->id == 2) spr_play(character, DIE);
}

static void a_callback_may_change_the_animation(void **state) {
    Game *game = game_with(*state, walker(*state));
    game->hero->on_cue = die_on_event_2;
    game->hero->speed = 8 * SPR_ONE;
    spr_play(game->hero, WALK);
    run(game, 2);
    assert_showing(game, DIE, 0);
    assert_int_equal(game->heard_count, 4);
}

static void hide_the_hero_if_in_step(SprCharacter *character, const SprCue *cue) {
    (void)cue;
    Game *game = character->user;
    game->hero->hidden = game->hero->tick == character->tick;
}

/* An update draws some characters before it steps others, and no callback may be able to tell. */
static void a_callback_may_change_a_character_that_was_added_earlier(void **state) {
    Packed packed = walker(*state);
    PackedPart square = plain_part(0, 0, 0);
    add_animation(*state, &packed, 9, ENDING_LOOP, &square, 1);
    Game *game = game_with(*state, packed);
    game->hero->on_cue = NULL;
    spr_play(game->hero, STAND + 1);
    SprCharacter *caller = screen_add(game->screen, game->hero->sheet, 0, 0);
    const SprCharacter *last = screen_add(game->screen, game->hero->sheet, 0, 0);
    caller->user = game;
    caller->on_cue = hide_the_hero_if_in_step;
    run(game, 1);
    assert_int_equal(game->screen->stage.entries_used, 1);
    run(game, 1);
    assert_int_equal(game->screen->stage.entries_used, 0);
    assert_true(game->hero->tick == 1 && caller->tick == 1 && last->tick == 1);
}

static void moves_never_drift(void **state) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        Game *game = game_with(*state, walker(*state));
        game->hero->motion = SPR_MOTION_DRIVEN;
        game->hero->mirrored = mirrored;
        game->hero->y = 77;
        spr_play(game->hero, WALK);
        run(game, 1);
        for (int lap = 1; lap <= 1000; lap++) {
            run(game, WALK_TICKS);
            assert_true(fabs((mirrored ? -game->hero->x : game->hero->x) - 6.25 * lap) <= 0.5);
        }
        assert_true(game->hero->free_y && !game->hero->free_x);
        assert_int_equal(game->hero->y, 77);
    }
}

static void moves_are_only_reported_by_default(void **state) {
    Game *game = game_with(*state, walker(*state));
    spr_play(game->hero, WALK);
    run(game, 2);
    assert_int_equal(game->hero->moved_x, 3);
    assert_int_equal(game->hero->x, 0);
}

static void a_paced_character_keeps_to_its_pace(void **state) {
    static const int paces[] = {0, SPR_ONE / 4, SPR_ONE, 5 * SPR_ONE / 2, -20 * SPR_ONE};
    for (int i = 0; i < COUNT_OF(paces); i++) {
        Packed packed = walker(*state);
        packed.animations.items[WALK].track.carry_x = 0;
        Game *game = game_with(*state, packed);
        game->hero->motion = SPR_MOTION_PACED;
        game->hero->pace = paces[i];
        spr_play(game->hero, WALK);
        run(game, 1);
        for (int frame = 1; frame <= 200; frame++) {
            run(game, 1);
            int covered =
                frame * abs(paces[i]) / SPR_ONE; /* never ahead, nor a whole move behind */
            assert_in_range(covered - game->hero->x, 0, 2);
        }
        spr_play(game->hero, STAND); /* with no moves, it goes by the clock */
        run(game, 3);
        assert_showing(game, STAND, 2);
    }
}

static void boxes_and_points_follow_the_character(void **state) {
    Packed packed = walker(*state);
    *PUSH(*state, &packed.vocabulary.boxes) = "blade";
    *PUSH(*state, &packed.vocabulary.points) = "hand";
    Track *track = &packed.animations.items[WALK].track;
    track->body = (Rect){-2, -30, 6, 0};
    track->ticks[0].boxes = &(TrackBox){true, {10, -20, 15, -5}};
    track->ticks[0].points = &(TrackPoint){true, 7, -9, 0x1000};
    SprCharacter *hero = game_with(*state, packed)->hero;
    spr_play(hero, WALK);
    hero->x = 100;
    hero->y = 50;
    hero->mirrored = true;
    SprBox blade = {0}, body = {0};
    SprPoint hand = {0};
    assert_true(spr_box(hero, 0, &blade) && spr_body(hero, &body) && spr_point(hero, 0, &hand));
    assert_memory_equal(&blade, (&(SprBox){85, 30, 90, 45}), sizeof blade);
    assert_memory_equal(&body, (&(SprBox){94, 20, 102, 50}), sizeof body);
    assert_true(hand.x == 93 && hand.y == 41 && hand.angle == 0x7000);
    assert_false(spr_boxes_overlap(&blade, &body));
    assert_true(spr_boxes_overlap(&blade, &(SprBox){89, 44, 95, 50}));
    assert_false(spr_box(hero, 1, &blade) || spr_box(hero, -1, &blade) ||
                 spr_limb(hero, 99, &hand));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(tick_0_shows_for_one_frame_in_either_order),
        ARENA_TEST(a_one_shot_finishes_pauses_and_restarts),
        ARENA_TEST(each_event_fires_once_at_any_speed),
        ARENA_TEST(a_pop_hands_over_to_the_state),
        ARENA_TEST(any_animation_can_be_a_transition),
        ARENA_TEST(a_callback_may_change_the_animation),
        ARENA_TEST(a_callback_may_change_a_character_that_was_added_earlier),
        ARENA_TEST(moves_never_drift),
        ARENA_TEST(moves_are_only_reported_by_default),
        ARENA_TEST(a_paced_character_keeps_to_its_pace),
        ARENA_TEST(boxes_and_points_follow_the_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
