#include "fox.h"

#include "fenn.h" /* written by `scml2spr build` */

enum { SCREEN_MIDDLE = 128, GUARD_FRAMES = 50, KNOCK_BACK_TICKS = 10, CHEST_HEIGHT = 36 };
enum { WHITE = 0x7FFF, BLACK = 0, GHOST_FRAMES = 10, WIDEST_AIM = 65536 / 5, AIM_A_FRAME = 1024 };

static const int animations[] = {
    [FOX_LOOK] = FENN_ANIM_IDLE, [FOX_WALK] = FENN_ANIM_WALK, [FOX_GET] = FENN_ANIM_PICK_UP,
    [FOX_HIT] = FENN_ANIM_HIT,   [FOX_JUMP] = FENN_ANIM_JUMP, [FOX_ROLL] = FENN_ANIM_ROLL,
    [FOX_BACK] = FENN_ANIM_WALK, [FOX_HURT] = FENN_ANIM_HURT};

/* Events are only noted here, and acted on once every fox has moved. */
static void note_cue(SprCharacter *sprite, const SprCue *cue) {
    Fox *fox = sprite->user;
    if (cue->kind == SPR_CUE_EVENT) fox->events |= 1U << cue->id;
}

SprError fox_add(Fox *fox, SprSheet *sheet, uint32_t skins, int speed, int attack_delay) {
    SprError error = spr_add(sheet, &fox->sprite);
    if (error) return error;
    fox->sprite.motion = SPR_MOTION_DRIVEN; /* walk, roll and jump carry their own moves */
    fox->sprite.on_cue = note_cue;
    fox->sprite.user = fox;
    fox->speed = speed;
    fox->attack_delay = attack_delay;
    return spr_set_skins(&fox->sprite, skins);
}

/* Asking for the state that is playing does not restart it, so this may be called every frame. */
static void enter(Fox *fox, FoxState state) {
    fox->state = state;
    fox->sprite.y = fox->ground_y;
    fox->sprite.speed = state == FOX_BACK ? -fox->speed : fox->speed; /* its moves run back too */
    spr_play(&fox->sprite, animations[state]);
}

void fox_place(Fox *fox, int x, int y, int health) {
    fox->ground_y = fox->sprite.order = y; /* a jump changes y, but not who is in front */
    fox->sprite.x = x;
    fox->sprite.mirrored = x > SCREEN_MIDDLE;
    fox->health = health;
    fox->attack_wait = fox->guard_wait = 0;
    enter(fox, FOX_LOOK);
    spr_seek(&fox->sprite, y); /* so that no two breathe in step */
}

static bool is_busy(const Fox *fox) {
    if (fox->state == FOX_LOOK || fox->state == FOX_WALK || fox->state == FOX_BACK)
        return fox->sprite.in_transition;
    return !fox->sprite.finished;
}

static void obey(Fox *fox, Order order) {
    if (order.action == FOX_HIT && fox->attack_wait) order.action = FOX_LOOK;
    if (order.direction == -fox_facing(fox)) {
        /* The turn ends in pop, so the player goes on to the state's animation by itself. */
        fox->sprite.mirrored = !fox->sprite.mirrored;
        enter(fox, FOX_WALK);
        spr_play(&fox->sprite, FENN_ANIM_TURN);
    } else if (order.action != FOX_LOOK) {
        if (order.action == FOX_HIT) fox->attack_wait = fox->attack_delay;
        enter(fox, order.action);
        if (fox->sprite.finished) spr_restart(&fox->sprite); /* the same action twice running */
    } else {
        enter(fox, order.direction ? FOX_WALK : FOX_LOOK);
    }
}

static int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

/* A hit is a white flash. The defeated then let go of the sword, darken, and fade from sight. The
 * manifest's "tints" keeps a palette free for each fox. */
static void show_damage(Fox *fox) {
    SprCharacter *sprite = &fox->sprite;
    int flash = fox->guard_wait - (GUARD_FRAMES - SPR_FULL_TINT);
    bool defeated = fox->health <= 0;
    if (flash > 0)
        spr_tint(sprite, WHITE, flash);
    else
        spr_tint(sprite, BLACK, defeated ? clamp(-flash / 2, 0, SPR_FULL_TINT) : 0);
    sprite->hidden_limbs = defeated ? 1U << FENN_LIMB_SWORD : 0;
    sprite->translucent = defeated && fox->guard_wait < GHOST_FRAMES;
    sprite->hidden = defeated && !fox->guard_wait;
}

void fox_point_at(Fox *fox, const Fox *other) {
    SprCharacter *sprite = &fox->sprite;
    int wanted = 0;
    if (fox->state == FOX_LOOK || fox->state == FOX_WALK)
        wanted = spr_aim_towards(sprite, FENN_AIM_WRIST, other->sprite.x,
                                 other->sprite.y - CHEST_HEIGHT);
    wanted = clamp(wanted, -WIDEST_AIM, WIDEST_AIM);
    fox->sword_angle += clamp(wanted - fox->sword_angle, -AIM_A_FRAME, AIM_A_FRAME);
    spr_aim(sprite, FENN_AIM_WRIST, fox->sword_angle);
}

void fox_step(Fox *fox, Order order) {
    SprCharacter *sprite = &fox->sprite;
    fox->events = 0;
    if (fox->attack_wait) fox->attack_wait--;
    if (fox->guard_wait) fox->guard_wait--;

    spr_step(sprite);
    /* The jump leaves its x axis free, for steering. */
    if (sprite->free_x && spr_tags(sprite) >> FENN_TAG_AIRBORNE & 1)
        sprite->x += 2 * order.direction;
    if (fox->state == FOX_HURT && sprite->tick < KNOCK_BACK_TICKS) sprite->x -= fox_facing(fox);

    if (fox->health > 0 && !is_busy(fox)) obey(fox, order);
    show_damage(fox);
}

int fox_damage_to(const Fox *attacker, const SprCharacter *target) {
    SprBox blade, body;
    bool touches = fox_signalled(attacker, FENN_EVENT_STRIKE) &&
                   spr_box(&attacker->sprite, FENN_BOX_BLADE, &blade) && spr_body(target, &body) &&
                   spr_boxes_overlap(&blade, &body);
    return touches ? spr_variable(&attacker->sprite, FENN_VAR_DAMAGE) : 0;
}

void fox_hurt(Fox *fox, int damage, const SprCharacter *attacker) {
    const uint32_t out_of_reach = 1U << FENN_TAG_AIRBORNE | 1U << FENN_TAG_DODGING;
    if (!damage || fox->health <= 0 || fox->guard_wait || spr_tags(&fox->sprite) & out_of_reach)
        return;
    fox->health -= damage;
    fox->guard_wait = GUARD_FRAMES;
    fox->sprite.mirrored = !attacker->mirrored;
    enter(fox, FOX_HURT);
    show_damage(fox);
}
