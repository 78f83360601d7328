#include "fox.h"

#include "fenn.h" /* written by `scml2spr convert --header` */

enum { SCREEN_MIDDLE = 128, GUARD_FRAMES = 50, KNOCK_BACK_TICKS = 10, BLINK_BIT = 4 };

static const int animations[] = {
    [FOX_LOOK] = FENN_ANIM_IDLE, [FOX_WALK] = FENN_ANIM_WALK, [FOX_GET] = FENN_ANIM_PICK_UP,
    [FOX_HIT] = FENN_ANIM_HIT,   [FOX_JUMP] = FENN_ANIM_JUMP, [FOX_ROLL] = FENN_ANIM_ROLL,
    [FOX_HURT] = FENN_ANIM_HURT};

/* Events are only noted here, and acted on once every fox has moved. */
static void note_cue(SprCharacter *sprite, const SprCue *cue) {
    Fox *fox = sprite->user;
    if (cue->kind == SPR_CUE_EVENT) fox->events |= 1U << cue->id;
}

SprError fox_add(Fox *fox, SprSheet *sheet, uint32_t skins, int attack_delay) {
    SprError error = spr_add(sheet, &fox->sprite);
    if (error) return error;
    fox->sprite.motion = SPR_MOTION_DRIVEN; /* walk, roll and jump carry their own moves */
    fox->sprite.on_cue = note_cue;
    fox->sprite.user = fox;
    fox->attack_delay = attack_delay;
    return spr_set_skins(&fox->sprite, skins);
}

/* Asking for the state that is playing does not restart it, so this may be called every frame. */
static void enter(Fox *fox, FoxState state) {
    fox->state = state;
    fox->sprite.y = GROUND_Y;
    spr_play(&fox->sprite, animations[state]);
}

void fox_place(Fox *fox, int x, int health) {
    fox->sprite.x = x;
    fox->sprite.mirrored = x > SCREEN_MIDDLE;
    fox->health = health;
    fox->attack_wait = fox->guard_wait = 0;
    enter(fox, FOX_LOOK);
}

static bool is_busy(const Fox *fox) {
    if (fox->state == FOX_LOOK || fox->state == FOX_WALK) return fox->sprite.in_transition;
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
    sprite->hidden = fox->health <= 0 && (!fox->guard_wait || fox->guard_wait & BLINK_BIT);
}

void fox_try_to_hit(const Fox *attacker, Fox *target) {
    const uint32_t out_of_reach = 1U << FENN_TAG_AIRBORNE | 1U << FENN_TAG_DODGING;
    SprBox blade, body;
    if (!fox_signalled(attacker, FENN_EVENT_STRIKE) || target->health <= 0 || target->guard_wait ||
        spr_tags(&target->sprite) & out_of_reach)
        return;
    if (!spr_box(&attacker->sprite, FENN_BOX_BLADE, &blade) || !spr_body(&target->sprite, &body) ||
        !spr_boxes_overlap(&blade, &body))
        return;

    target->health -= spr_variable(&attacker->sprite, FENN_VAR_DAMAGE);
    target->guard_wait = GUARD_FRAMES;
    target->sprite.mirrored = !attacker->sprite.mirrored;
    enter(target, FOX_HURT);
}
