#include "game.h"

#include "acorn.h"
#include "fenn.h"
#include "gnarl.h"
#include "rom/buttons.h"

enum { FIELD_LEFT = 16, FIELD_RIGHT = 240, OFF_STAGE = 50, HERO_START = 60, ACORN_START = 110 };
enum { HERO_ATTACK_DELAY = 40, RIVAL_ATTACK_DELAY = 130, RIVAL_SPEED = SPR_ONE * 3 / 4 };
enum { RIVAL_REACH = 48, QUEUE_GAP = 44, ARRIVAL_GAP = 300, ACORN_HEALING = 2, GRAB_SLACK = 12 };

/* One rival walks behind the hero, and two in front. */
static const int rival_lines[RIVALS] = {GROUND_Y + 3, GROUND_Y - 4, GROUND_Y + 6};

static int within_field(int x) {
    return x < FIELD_LEFT ? FIELD_LEFT : x > FIELD_RIGHT ? FIELD_RIGHT : x;
}

static void drop_acorn(Game *game, int x) {
    game->acorn_state = ACORN_LYING;
    game->acorn.x = within_field(x);
    game->acorn.y = GROUND_Y;
}

static void send_away(Rival *rival, int frames) {
    rival->away_frames = frames;
    rival->fox.health = 0;
    rival->fox.sprite.hidden = true;
}

static void begin_round(Game *game) {
    game->acorns = game->rivals_beaten = 0;
    fox_place(&game->hero, HERO_START, GROUND_Y, HERO_HEALTH);
    for (int i = 0; i < RIVALS; i++) send_away(&game->rivals[i], 1 + i * ARRIVAL_GAP);
    boss_send_away(&game->boss);
    drop_acorn(game, ACORN_START);
}

static SprError load_files(Game *game) {
    SprError error = spr_open(&game->fenn_file, fenn_spr, fenn_spr_size);
    if (!error) error = spr_open(&game->acorn_file, acorn_spr, acorn_spr_size);
    if (!error) error = spr_open(&game->gnarl_file, gnarl_spr, gnarl_spr_size);
    if (!error) error = spr_load(&game->stage, &game->gnarl_sheet, &game->gnarl_file);
    if (!error) error = spr_load(&game->stage, &game->fenn_sheet, &game->fenn_file);
    if (!error) error = spr_load(&game->stage, &game->acorn_sheet, &game->acorn_file);
    return error;
}

/* All four foxes play one file. The rivals' skin costs only a palette. */
static SprError add_characters(Game *game) {
    SprError error = fox_add(&game->hero, &game->fenn_sheet, 0, SPR_ONE, HERO_ATTACK_DELAY);
    for (Rival *rival = game->rivals; rival < game->rivals + RIVALS && !error; rival++)
        error = fox_add(&rival->fox, &game->fenn_sheet, 1U << FENN_SKIN_FROST, RIVAL_SPEED,
                        RIVAL_ATTACK_DELAY);
    if (!error) error = boss_add(&game->boss, &game->gnarl_sheet);
    if (!error) error = spr_add(&game->acorn_sheet, &game->acorn);
    game->acorn.depth = SPR_DEPTH_FRONT;
    return error ? error : spr_play(&game->acorn, ACORN_ANIM_BOB);
}

SprError game_start(Game *game, const SprConfig *screen) {
    SprConfig config = *screen;
    WOOD_GROUP_CONFIGURE(&config);
    SprError error = spr_stage_init(&game->stage, &config);
    if (!error) error = spr_enable_decoding(&game->stage, game->decoded, WOOD_GROUP_DECODING_BYTES);
    if (!error) error = load_files(game);
    if (!error) error = add_characters(game);
    if (error) return error;
    game->buttons_before = 0;
    begin_round(game);
    spr_draw(&game->stage);
    return SPR_OK;
}

static Order order_from_buttons(unsigned held, unsigned pressed) {
    Order order = {buttons_axis(held, BUTTON_LEFT, BUTTON_RIGHT), FOX_LOOK};
    if (held & BUTTON_UP) order = (Order){0, FOX_BACK};
    if (pressed & BUTTON_DOWN) order.action = FOX_GET;
    if (pressed & BUTTON_R) order.action = FOX_ROLL;
    if (pressed & BUTTON_B) order.action = FOX_JUMP;
    if (pressed & BUTTON_A) order.action = FOX_HIT;
    return order;
}

static bool is_queueing(const Game *game, const Fox *fox, int direction) {
    for (const Rival *other = game->rivals; other < game->rivals + RIVALS; other++) {
        int ahead = (other->fox.sprite.x - fox->sprite.x) * direction;
        if (other->fox.health > 0 && ahead > 0 && ahead < QUEUE_GAP) return true;
    }
    return false;
}

static Order order_for_rival(const Game *game, const Fox *fox) {
    int hero_x = game->hero.sprite.x, direction = hero_x < fox->sprite.x ? -1 : 1;
    if (game->hero.health <= 0) return (Order){0, FOX_LOOK};
    if (direction != fox_facing(fox)) return (Order){direction, FOX_LOOK};
    if (distance(hero_x, fox->sprite.x) <= RIVAL_REACH) return (Order){0, FOX_HIT};
    return (Order){is_queueing(game, fox, direction) ? 0 : direction, FOX_LOOK};
}

static void step_rival(Game *game, int index) {
    Rival *rival = &game->rivals[index];
    Fox *fox = &rival->fox;
    if (rival->away_frames) {
        if (--rival->away_frames) return;
        fox_place(fox, index & 1 ? FIELD_LEFT - OFF_STAGE : FIELD_RIGHT + OFF_STAGE,
                  rival_lines[index], RIVAL_HEALTH);
    }
    fox_step(fox, order_for_rival(game, fox));
    fox_point_at(fox, &game->hero);
    /* A rival that is still walking up keeps its sword down, which gives the hero the first blow.
     */
    if (fox->state == FOX_WALK) fox->attack_wait = RIVAL_ATTACK_DELAY / 3;
    fox_hurt(fox, fox_damage_to(&game->hero, &fox->sprite), &game->hero.sprite);
    fox_hurt(&game->hero, fox_damage_to(fox, &game->hero.sprite), &fox->sprite);
    boss_try_to_hit(&game->boss, fox);
    if (fox->health > 0 || fox->guard_wait) return;

    game->rivals_beaten++;
    if (game->acorn_state == ACORN_GONE) drop_acorn(game, fox->sprite.x);
    send_away(rival, ARRIVAL_GAP);
}

/* The "grab" event says when the hand closes, and the "hand" point says where it is. */
static void step_acorn(Game *game) {
    Fox *hero = &game->hero;
    SprCharacter *acorn = &game->acorn;
    SprPoint hand = {0};
    spr_point(&hero->sprite, FENN_POINT_HAND, &hand);
    if (game->acorn_state == ACORN_LYING && fox_signalled(hero, FENN_EVENT_GRAB) &&
        distance(hand.x, acorn->x) <= GRAB_SLACK)
        game->acorn_state = ACORN_HELD;

    if (game->acorn_state == ACORN_HELD && hero->state == FOX_GET) {
        acorn->x = hand.x;
        acorn->y = hand.y + 2;
    } else if (game->acorn_state == ACORN_HELD && hero->state == FOX_HURT) {
        drop_acorn(game, acorn->x);
    } else if (game->acorn_state == ACORN_HELD) {
        game->acorn_state = ACORN_GONE;
        game->acorns++;
        boss_wake(&game->boss);
        hero->health += ACORN_HEALING;
        if (hero->health > HERO_HEALTH) hero->health = HERO_HEALTH;
    }
    acorn->hidden = game->acorn_state == ACORN_GONE;
    acorn->paused = game->acorn_state == ACORN_HELD;
    spr_step(acorn);
}

void game_frame(Game *game, unsigned buttons) {
    unsigned pressed = buttons & ~game->buttons_before;
    SprCharacter *hero = &game->hero.sprite;
    game->buttons_before = buttons;
    if (pressed & BUTTON_START) begin_round(game);
    if (pressed & BUTTON_L) spr_set_skins(hero, hero->skins ^ 1U << FENN_SKIN_KNIGHT);

    fox_step(&game->hero, order_from_buttons(buttons, pressed));
    hero->x = within_field(hero->x);
    boss_step(&game->boss, &game->hero);
    boss_try_to_hit(&game->boss, &game->hero);
    boss_take_hit(&game->boss, &game->hero);
    for (int i = 0; i < RIVALS; i++) step_rival(game, i);
    step_acorn(game);
    spr_draw(&game->stage);
}
