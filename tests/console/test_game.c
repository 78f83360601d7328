/* The example game under scripted buttons. The ROM and the same source on this machine play side by
 * side: every frame must match, and the assertions read the copy that runs here. */
#include "fenn.h"
#include "game.h"
#include "gnarl.h"
#include "picture.h"
#include "scenery.h"

#include <string.h>

enum { PATIENCE = 900 };

typedef struct {
    Emulator *emulator;
    ObjMemory *memory;
    Game game;
    int frame;
    Image queue[INPUT_LAG]; /* frames that have been drawn here, and not yet by the emulator */
} Match;

static unsigned scenery_color(int x, int y) {
    return scenery_palette[scenery_pixel(x, y)];
}

static void queue_frame(Match *match) {
    Image layer = match->queue[match->frame++ % INPUT_LAG];
    memset(layer.pixels, 0, sizeof(Rgba) * SCREEN_WIDTH * SCREEN_HEIGHT);
    spr_commit(&match->game.stage);
    obj_render(match->memory, (Rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, layer, 0, 0);
}

static void compare_oldest_frame(const Match *match) {
    assert_screen_shows(match->emulator, SPR_MAIN_SCREEN, match->queue[match->frame % INPUT_LAG],
                        (Backdrop){.color_at = scenery_color}, match->frame - INPUT_LAG);
}

static void hold(Match *match, unsigned buttons, int frames) {
    for (int i = 0; i < frames; i++) {
        emulator_frame(match->emulator, buttons);
        compare_oldest_frame(match);
        game_frame(&match->game, buttons);
        assert_int_equal(match->game.stage.left_out, 0);
        queue_frame(match);
    }
}

#define HOLD_UNTIL(match, buttons, condition)                                                      \
    for (int waited = 0; !(condition); waited++) {                                                 \
        assert_true(waited < PATIENCE);                                                            \
        hold((match), (buttons), 1);                                                               \
    }

static Match *begin_match(Arena *arena) {
    Match *match = NEW(arena, Match);
    SprConfig config;
    match->memory = host_sprites(arena, SPR_MAIN_SCREEN, WOOD_GROUP_BOUNDARY,
                                 WOOD_GROUP_EXT_SLOT_COUNT > 0, &config);
    for (int i = 0; i < INPUT_LAG; i++) match->queue[i] = layer_empty(arena);
    match->emulator = emulator_boot(arena, built_file(arena, "GAME_ROM"));

    /* By the time that its first picture shows, the ROM has read the buttons twice. */
    assert_int_equal(game_start(&match->game, &config), SPR_OK);
    queue_frame(match);
    for (int i = 0; i < INPUT_LAG; i++) {
        game_frame(&match->game, 0);
        queue_frame(match);
    }
    return match;
}

static void she_walks_by_moves_and_turns_through_a_pop(void **state) {
    Match *match = begin_match(*state);
    const SprCharacter *hero = &match->game.hero.sprite;
    int start = hero->x, x = start;
    for (int frame = 0; frame < 40; frame++) {
        hold(match, BUTTON_RIGHT, 1);
        x += hero->moved_x;
        assert_int_equal(hero->x, x);
    }
    assert_int_equal(hero->animation, FENN_ANIM_WALK);
    assert_true(x > start + 20);

    hold(match, BUTTON_LEFT, 1);
    assert_true(hero->mirrored && hero->in_transition);
    assert_int_equal(hero->animation, FENN_ANIM_TURN);
    x = hero->x;
    hold(match, BUTTON_LEFT, spr_animation_ticks(&match->game.fenn_file, FENN_ANIM_TURN, NULL));
    assert_int_equal(hero->animation, FENN_ANIM_WALK);
    assert_int_equal(hero->tick, 0);
    hold(match, BUTTON_LEFT, 10);
    assert_true(hero->x < x);
    x = hero->x;
    hold(match, BUTTON_UP, 20);
    assert_true(hero->mirrored && hero->x > x + 8);
    hold(match, 0, 3);
    assert_int_equal(hero->animation, FENN_ANIM_IDLE);
    emulator_stop(match->emulator);
}

static void she_picks_up_jumps_and_rolls(void **state) {
    Match *match = begin_match(*state);
    const Game *game = &match->game;
    const Fox *hero = &game->hero;
    HOLD_UNTIL(match, BUTTON_RIGHT, game->acorn.x - hero->sprite.x < 20);
    hold(match, BUTTON_DOWN, 30);
    assert_int_equal(game->acorn_state, ACORN_HELD);
    HOLD_UNTIL(match, 0, hero->state == FOX_LOOK);
    assert_int_equal(game->acorns, 1);

    int x = hero->sprite.x;
    hold(match, BUTTON_B, 1);
    hold(match, BUTTON_LEFT, 24);
    assert_true(hero->sprite.y < GROUND_Y - 20 && hero->sprite.x < x);
    HOLD_UNTIL(match, 0, hero->sprite.finished || hero->state == FOX_LOOK);
    assert_int_equal(hero->sprite.y, GROUND_Y);

    x = hero->sprite.x;
    hold(match, BUTTON_R, 1);
    HOLD_UNTIL(match, 0, hero->state != FOX_ROLL);
    assert_true(hero->sprite.x > x + 50);
    emulator_stop(match->emulator);
}

static void she_changes_outfit_and_fights(void **state) {
    Match *match = begin_match(*state);
    const Fox *hero = &match->game.hero, *rival = &match->game.rivals[0].fox;
    hold(match, BUTTON_A, 40); /* at the air */
    assert_int_equal(rival->health, RIVAL_HEALTH);
    HOLD_UNTIL(match, BUTTON_RIGHT, rival->sprite.x - hero->sprite.x < 52);
    hold(match, BUTTON_L, 1);
    assert_int_equal(hero->sprite.skins, 1U << FENN_SKIN_KNIGHT);
    assert_int_equal(rival->sprite.skins, 1U << FENN_SKIN_FROST);

    HOLD_UNTIL(match, BUTTON_A, rival->health < RIVAL_HEALTH);
    assert_true(fox_signalled(hero, FENN_EVENT_STRIKE));
    assert_int_equal(rival->health, RIVAL_HEALTH - 2);
    assert_int_equal(rival->sprite.animation, FENN_ANIM_HURT);
    HOLD_UNTIL(match, 0, hero->state == FOX_LOOK);
    hold(match, BUTTON_A, 1); /* too soon after the last */
    assert_int_equal(hero->state, FOX_LOOK);

    HOLD_UNTIL(match, 0, hero->health < HERO_HEALTH);
    HOLD_UNTIL(match, match->frame % 2 ? BUTTON_A : 0, rival->health <= 0);
    HOLD_UNTIL(match, 0, match->game.rivals_beaten == 1);
    HOLD_UNTIL(match, 0, !match->game.rivals[2].away_frames);
    hold(match, 0, 60);
    hold(match, BUTTON_START, 4);
    assert_int_equal(hero->health, HERO_HEALTH);
    emulator_stop(match->emulator);
}

/* On this machine alone, which is fast enough for ten minutes of play. */
static void random_buttons_never_confuse_it(void **state) {
    Game *game = NEW(*state, Game);
    const Fox *hero = &game->hero;
    SprConfig config;
    host_sprites(*state, SPR_MAIN_SCREEN, WOOD_GROUP_BOUNDARY, WOOD_GROUP_EXT_SLOT_COUNT > 0,
                 &config);
    assert_int_equal(game_start(game, &config), SPR_OK);
    unsigned random = 1, states_seen = 0;
    for (int frame = 0, busy_frames = 0; frame < 10 * 60 * 60; frame++) {
        if (frame % 7 == 0) random = random * 1103515245 + 12345;
        unsigned buttons = random >> 12 & random >> 22 & ~BUTTON_START;
        bool over = hero->health <= 0 && hero->sprite.finished;
        game_frame(game, over ? BUTTON_START : buttons);
        states_seen |= 1U << hero->state;
        busy_frames = hero->sprite.tick ? busy_frames + 1 : 0;
        assert_in_range(busy_frames, 0, 120);
        assert_int_equal(game->stage.left_out, 0);
        assert_in_range(hero->sprite.x, 0, SCREEN_WIDTH);
        if (hero->state != FOX_JUMP && hero->state != FOX_ROLL)
            assert_int_equal(hero->sprite.y, GROUND_Y);
    }
    assert_int_equal(states_seen, (2U << FOX_HURT) - 1);
}

/* The share of a fox's body box that the emulator shows in this colour. */
static double share_of(const Match *match, const Fox *fox, unsigned color) {
    SprBox box;
    int count = 0;
    assert_true(spr_body(&fox->sprite, &box));
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            count += match->emulator->screens.pixels[SPR_MAIN_SCREEN][y][x] == color;
    return (double)count / ((box.right - box.left) * (box.bottom - box.top));
}

static void a_rival_aims_flashes_and_fades(void **state) {
    Match *match = begin_match(*state);
    const Fox *hero = &match->game.hero, *rival = &match->game.rivals[0].fox;
    assert_true(hero->sprite.order == GROUND_Y);
    HOLD_UNTIL(match, BUTTON_RIGHT, rival->sprite.x - hero->sprite.x < 120);
    hold(match, BUTTON_B, 1);
    int level = rival->sword_angle, highest = level;
    for (; hero->state == FOX_JUMP; hold(match, 0, 1))
        highest = max_int(highest, rival->sword_angle);
    assert_true(highest > level + FULL_TURN / 36);
    assert_true(rival->sprite.order > hero->sprite.order);

    HOLD_UNTIL(match, BUTTON_RIGHT, rival->sprite.x - hero->sprite.x < 52);
    HOLD_UNTIL(match, match->frame % 2 ? BUTTON_A : 0, rival->health < RIVAL_HEALTH);
    hold(match, 0, INPUT_LAG);
    assert_true(share_of(match, rival, 0x7FFF) > 0.3);
    HOLD_UNTIL(match, match->frame % 2 ? BUTTON_A : 0, rival->health <= 0);
    HOLD_UNTIL(match, 0, rival->sprite.translucent);
    assert_int_equal(rival->sprite.hidden_limbs, 1U << FENN_LIMB_SWORD);
    HOLD_UNTIL(match, 0, rival->sprite.hidden);
    emulator_stop(match->emulator);
}

/* She eats an acorn, waits for him, and is under his fist once before she fights back. */
static void the_boss_comes_slams_and_falls_asleep(void **state) {
    Match *match = begin_match(*state);
    Game *game = &match->game;
    const Fox *hero = &game->hero;
    const Boss *boss = &game->boss;
    HOLD_UNTIL(match, BUTTON_RIGHT, game->acorn.x - hero->sprite.x < 20);
    assert_true(boss->sprite.hidden);
    HOLD_UNTIL(match, BUTTON_DOWN, boss->state == BOSS_WALK);
    HOLD_UNTIL(match, match->frame % 2 ? BUTTON_A : 0, boss->state == BOSS_SLAM);
    SprBox body;
    assert_true(spr_body(&boss->sprite, &body));
    assert_in_range(body.bottom - body.top, 140, 160);
    assert_in_range(body.bottom, boss->sprite.y - 2, boss->sprite.y + 2);
    hold(match, 0, 30);
    save_screenshot(*state, match->emulator, "game");
    int health = hero->health;
    HOLD_UNTIL(match, 0, boss->slammed);
    assert_true(hero->health < health);

    emulator_stop(match->emulator);

    /* The rest is on this machine alone, where she can be kept alive. */
    for (int frame = 0; boss->state != BOSS_ASLEEP; frame++) {
        assert_true(frame < 4 * PATIENCE);
        int ahead = boss->sprite.x - hero->sprite.x;
        bool is_near = ahead * fox_facing(hero) >= 0 && distance(ahead, 0) < 80;
        game->hero.health = HERO_HEALTH;
        game_frame(game, is_near ? frame % 2 * BUTTON_A : ahead < 0 ? BUTTON_LEFT : BUTTON_RIGHT);
        assert_int_equal(game->stage.left_out, 0);
    }
    assert_int_equal(boss->sprite.animation, GNARL_ANIM_SLEEP);
}

int main(void) {
    emulator_require();
    const struct CMUnitTest tests[] = {
        ARENA_TEST(she_walks_by_moves_and_turns_through_a_pop),
        ARENA_TEST(she_picks_up_jumps_and_rolls),
        ARENA_TEST(she_changes_outfit_and_fights),
        ARENA_TEST(random_buttons_never_confuse_it),
        ARENA_TEST(a_rival_aims_flashes_and_fades),
        ARENA_TEST(the_boss_comes_slams_and_falls_asleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
