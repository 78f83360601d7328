#include "boss.h"

#include "gnarl.h" /* written by `scml2spr build` */

enum { ENTRANCE_X = 330, BOSS_LINE = GROUND_Y - 8, REACH = 76, SHOCK_RADIUS = 36, SLAM_DAMAGE = 3 };
enum { REST_FRAMES = 80, SLEEP_FRAMES = 300, FADE_FRAMES = 20, GUARD_FRAMES = 30, RED = 0x001F };

static const int animations[] = {
    [BOSS_AWAY] = GNARL_ANIM_IDLE, [BOSS_WALK] = GNARL_ANIM_WALK, [BOSS_SLAM] = GNARL_ANIM_SLAM,
    [BOSS_REST] = GNARL_ANIM_IDLE, [BOSS_HURT] = GNARL_ANIM_HURT, [BOSS_ASLEEP] = GNARL_ANIM_SLEEP};

static void note_cue(SprCharacter *sprite, const SprCue *cue) {
    Boss *boss = sprite->user;
    if (cue->kind == SPR_CUE_EVENT && cue->id == GNARL_EVENT_SLAM) boss->slammed = true;
}

SprError boss_add(Boss *boss, SprSheet *sheet) {
    SprError error = spr_add(sheet, &boss->sprite);
    boss->sprite.motion = SPR_MOTION_DRIVEN;
    boss->sprite.on_cue = note_cue;
    boss->sprite.user = boss;
    /* The manifest's "anchor" has put his origin under his feet, as a fox's is. */
    boss->sprite.y = boss->sprite.order = BOSS_LINE;
    return error;
}

static void enter(Boss *boss, BossState state) {
    boss->state = state;
    boss->frames = 0;
    boss->sprite.hidden = boss->sprite.paused = state == BOSS_AWAY;
    spr_play(&boss->sprite, animations[state]);
}

void boss_send_away(Boss *boss) {
    boss->health = boss->guard_wait = 0;
    enter(boss, BOSS_AWAY);
}

void boss_wake(Boss *boss) {
    if (boss->state != BOSS_AWAY) return;
    boss->health = BOSS_HEALTH;
    boss->sprite.x = ENTRANCE_X;
    enter(boss, BOSS_WALK);
}

static BossState next_state(const Boss *boss, const Fox *hero) {
    const SprCharacter *sprite = &boss->sprite;
    switch (boss->state) {
    case BOSS_WALK: return distance(hero->sprite.x, sprite->x) <= REACH ? BOSS_SLAM : BOSS_WALK;
    case BOSS_SLAM: return sprite->finished ? BOSS_REST : BOSS_SLAM;
    case BOSS_REST: return boss->frames > REST_FRAMES && hero->health > 0 ? BOSS_WALK : BOSS_REST;
    case BOSS_HURT: return sprite->finished ? BOSS_WALK : BOSS_HURT;
    case BOSS_ASLEEP: return boss->frames > SLEEP_FRAMES ? BOSS_AWAY : BOSS_ASLEEP;
    default: return BOSS_AWAY;
    }
}

void boss_step(Boss *boss, const Fox *hero) {
    SprCharacter *sprite = &boss->sprite;
    boss->slammed = false;
    boss->frames++;
    if (boss->guard_wait) boss->guard_wait--;
    if (boss->state == BOSS_WALK) sprite->mirrored = hero->sprite.x < sprite->x;
    spr_step(sprite);
    BossState next = next_state(boss, hero);
    if (next != boss->state) enter(boss, next);
    spr_tint(sprite, RED, boss->guard_wait / 3);
    sprite->translucent = boss->state == BOSS_ASLEEP && boss->frames > SLEEP_FRAMES - FADE_FRAMES;
}

void boss_try_to_hit(const Boss *boss, Fox *target) {
    SprPoint knuckles;
    if (boss->slammed && spr_point(&boss->sprite, GNARL_POINT_KNUCKLES, &knuckles) &&
        distance(knuckles.x, target->sprite.x) <= SHOCK_RADIUS)
        fox_hurt(target, SLAM_DAMAGE, &boss->sprite);
}

/* Only the last blow stops a slam. */
void boss_take_hit(Boss *boss, const Fox *attacker) {
    int damage = fox_damage_to(attacker, &boss->sprite);
    if (!damage || boss->health <= 0 || boss->guard_wait) return;
    boss->health -= damage;
    boss->guard_wait = GUARD_FRAMES;
    if (boss->health <= 0)
        enter(boss, BOSS_ASLEEP);
    else if (boss->state != BOSS_SLAM)
        enter(boss, BOSS_HURT);
}
