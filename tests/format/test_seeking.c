/* Seeking and playing backwards show what stepping forwards shows. */
#include "random_packed.h"
#include "support.h"

enum { SEEDS = 16, JUMPS = 30, HERO_X = 128, HERO_Y = 96, WALK = 0, DIE, TURN, WALK_TICKS = 4 };

typedef struct {
    Screen *screen;
    SprCharacter *hero;
} Player;

static Player player_of(Arena *arena, const SprFile *file, int animation) {
    Screen *screen = screen_create(arena);
    if (file->compressed) {
        size_t bytes = spr_vram_bytes(file, screen->config.boundary);
        assert_int_equal(spr_enable_decoding(&screen->stage, arena_alloc(arena, bytes, 1), bytes),
                         SPR_OK);
    }
    SprCharacter *hero = screen_add(screen, screen_load(screen, file), HERO_X, HERO_Y);
    assert_int_equal(spr_play(hero, animation), SPR_OK);
    spr_draw(&screen->stage);
    return (Player){screen, hero};
}

static void assert_same_answers(const SprCharacter *a, const SprCharacter *b) {
    assert_int_equal(a->tick, b->tick);
    assert_int_equal(spr_tags(a), spr_tags(b));
    for (int id = 0; id < SPR_MAX_IDS; id++) {
        SprBox boxes[2] = {0};
        SprPoint points[2] = {0};
        assert_int_equal(spr_box(a, id, &boxes[0]), spr_box(b, id, &boxes[1]));
        assert_memory_equal(&boxes[0], &boxes[1], sizeof *boxes);
        assert_int_equal(spr_point(a, id, &points[0]), spr_point(b, id, &points[1]));
        assert_true(points[0].x == points[1].x && points[0].angle == points[1].angle);
        assert_int_equal(spr_variable(a, id), spr_variable(b, id));
    }
}

static void assert_as_if_stepped(Arena *arena, const SprFile *file, Player player, int steps) {
    Arena *scratch = player.screen->arena = arena_child(arena);
    Player stepper = player_of(scratch, file, player.hero->animation);
    while (steps--) spr_step(stepper.hero);
    assert_same_answers(player.hero, stepper.hero);
    assert_same_image(screen_show(player.screen), screen_show(stepper.screen));
    arena_destroy(scratch);
}

/* `stepped` shows the same as `file`, but may be stored otherwise. */
static void jump_about(Arena *arena, const SprFile *file, const SprFile *stepped,
                       uint64_t *random) {
    int animation = random_between(random, 0, file->animation_count - 1);
    SprEnding ending = SPR_END_DONE;
    int ticks = spr_animation_ticks(file, animation, &ending);
    if (ending == SPR_END_POP) return;
    Player player = player_of(arena, file, animation);
    for (int i = 0; i < JUMPS; i++) {
        int tick = player.hero->tick, speed = random_between(random, -5, 5);
        if (i % 3) {
            player.hero->speed = speed * SPR_ONE;
            spr_step(player.hero);
            tick = ending == SPR_END_LOOP ? tick + speed + 5 * ticks : max_int(tick + speed, 0);
        } else {
            tick = random_between(random, 0, 3 * ticks);
            assert_int_equal(spr_seek(player.hero, tick), SPR_OK);
            assert_int_equal(player.hero->finished, ending == SPR_END_DONE && tick >= ticks);
        }
        assert_as_if_stepped(arena, stepped, player, tick);
    }
}

static void any_file_shows_what_stepping_shows(void **state) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        uint64_t random = seed;
        Packed packed = random_packed(*state, seed, RANDOM_SMALL);
        const SprFile *file = opened(*state, &packed);
        jump_about(*state, file, file, &random);
        if (!packed.streamed) continue;
        compress_exactly(*state, &packed);
        jump_about(*state, opened(*state, &packed), file, &random);
    }
    SprFile stock;
    Bytes spr = stock_file(*state);
    assert_int_equal(spr_open(&stock, spr.data, spr.size), SPR_OK);
    jump_about(*state, &stock, &stock, &(uint64_t){0});
}

static void count_cue(SprCharacter *character, const SprCue *cue) {
    (void)cue;
    ++*(int *)character->user;
}

/* Every tick has an event. A lap of WALK is 6.25 pixels. */
static SprCharacter *walker(Arena *arena, int animation, int *cues) {
    static const int steps[WALK_TICKS] = {1, 3, 0, 2};
    static const Ending endings[] = {ENDING_LOOP, ENDING_DONE, ENDING_POP};
    Packed packed = squares(arena, 8);
    for (int i = WALK; i <= TURN; i++) {
        Track *track = &add_animation(arena, &packed, WALK_TICKS, endings[i], NULL, 0)->track;
        for (int tick = 0; tick < WALK_TICKS; tick++)
            track->ticks[tick] =
                (TrackTick){.move_x = steps[tick], .cues = NEW(arena, Cue), .cue_count = 1};
        track->moves = true;
        track->carry_x = CARRY_ONE / 4;
        track->carry_tick = 1;
    }
    SprCharacter *hero = player_of(arena, opened(arena, &packed), animation).hero;
    hero->motion = SPR_MOTION_DRIVEN;
    hero->on_cue = count_cue;
    hero->user = cues;
    return hero;
}

static void backwards_retraces_every_move_in_silence(void **state) {
    enum { STEPS = 41 };
    static const int speeds[] = {SPR_ONE / 3, SPR_ONE, 5 * SPR_ONE / 2, 64 * SPR_ONE};
    for (int i = 0; i < 2 * COUNT_OF(speeds); i++) {
        int cues = 0, places[STEPS], ticks[STEPS];
        SprCharacter *hero = walker(*state, WALK, &cues);
        hero->mirrored = i % 2;
        hero->speed = speeds[i / 2];
        for (int step = 0; step < STEPS; step++) {
            places[step] = hero->x, ticks[step] = hero->tick;
            spr_step(hero);
        }
        int heard = cues;
        hero->speed = -hero->speed;
        for (int step = STEPS - 1; step >= 0; step--) {
            int before = hero->x;
            spr_step(hero);
            assert_int_equal(hero->x, places[step]);
            assert_int_equal(hero->moved_x, hero->x - before);
            assert_int_equal(hero->tick, ticks[step]);
        }
        assert_true(heard > 0 && cues == heard);
    }
}

static void a_seek_is_silent_and_still_and_shows_for_a_frame(void **state) {
    int cues = 0;
    SprCharacter *hero = walker(*state, WALK, &cues);
    assert_int_equal(spr_seek(hero, INT32_MAX - 1), SPR_OK);
    spr_step(hero);
    assert_true(hero->tick == 2 && hero->x == HERO_X && !cues);
    spr_step(hero);
    assert_true(hero->tick == 3 && hero->x == HERO_X + 2 && cues == 1);
    assert_int_equal(spr_seek(hero, -1), SPR_ERROR_ARGUMENT);
    spr_remove(hero);
    assert_int_equal(spr_seek(hero, 0), SPR_ERROR_ARGUMENT);
}

static void a_one_shot_finishes_at_either_end_and_can_turn_round(void **state) {
    int cues = 0;
    SprCharacter *hero = walker(*state, DIE, &cues);
    for (int lap = 0; lap < 4; lap++) {
        hero->speed = lap % 2 ? -SPR_ONE : SPR_ONE;
        for (int step = 1; step < 2 * WALK_TICKS; step++) {
            spr_step(hero);
            int along = min_int(step, WALK_TICKS - 1);
            assert_int_equal(hero->tick, lap % 2 ? WALK_TICKS - 1 - along : along);
            assert_int_equal(hero->finished, step >= WALK_TICKS);
        }
    }
    assert_int_equal(hero->x, HERO_X);
}

static void a_transition_hands_over_at_either_end(void **state) {
    for (int direction = -1; direction <= 1; direction += 2) {
        int cues = 0;
        SprCharacter *hero = walker(*state, TURN, &cues);
        hero->speed = direction * SPR_ONE;
        spr_seek(hero, direction < 0 ? 0 : 1000);
        spr_step(hero);
        assert_true(hero->animation == TURN && hero->in_transition && !hero->finished);
        spr_step(hero);
        assert_true(hero->animation == WALK && hero->tick == 0 && !hero->in_transition);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(any_file_shows_what_stepping_shows),
        ARENA_TEST(backwards_retraces_every_move_in_silence),
        ARENA_TEST(a_seek_is_silent_and_still_and_shows_for_a_frame),
        ARENA_TEST(a_one_shot_finishes_at_either_end_and_can_turn_round),
        ARENA_TEST(a_transition_hands_over_at_either_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
