/* Gnarl, the old oak. He sleeps off stage until somebody eats one of his acorns. */
#ifndef GAME_BOSS_H
#define GAME_BOSS_H

#include "fox.h"

enum { BOSS_HEALTH = 12 };

typedef enum { BOSS_AWAY, BOSS_WALK, BOSS_SLAM, BOSS_REST, BOSS_HURT, BOSS_ASLEEP } BossState;

typedef struct {
    SprCharacter sprite;
    BossState state;
    int health;
    int frames;     /* in this state */
    int guard_wait; /* until he can be hurt again */
    bool slammed;   /* his fist hit the ground on this frame */
} Boss;

SprError boss_add(Boss *boss, SprSheet *sheet);
void boss_send_away(Boss *boss);
/* Does nothing unless he is away. */
void boss_wake(Boss *boss);

/* One frame: he walks up to the hero, slams, and rests. */
void boss_step(Boss *boss, const Fox *hero);
/* Hurts any fox, rivals too, that is on the ground where his fist has just landed. */
void boss_try_to_hit(const Boss *boss, Fox *target);
void boss_take_hit(Boss *boss, const Fox *attacker);

#endif
