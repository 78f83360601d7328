/* A fox: a character and its state machine. The hero and her rivals differ only in who gives the
 * orders and in the skin that they wear. */
#ifndef GAME_FOX_H
#define GAME_FOX_H

#include <scml2spr/spr_player.h>

enum { GROUND_Y = 170 };

typedef enum {
    FOX_LOOK,
    FOX_WALK,
    FOX_GET,
    FOX_HIT,
    FOX_JUMP,
    FOX_ROLL,
    FOX_BACK,
    FOX_HURT
} FoxState;

typedef struct {
    int direction;   /* -1 for left, 1 for right, or 0 */
    FoxState action; /* FOX_LOOK for none */
} Order;

typedef struct {
    SprCharacter sprite;
    FoxState state;
    int health;
    int ground_y;                /* each walks along a line of its own */
    int sword_angle;             /* how far the wrist is turned from its animation */
    int speed;                   /* of its animations, forwards */
    int attack_delay;            /* frames from one attack to the next */
    int attack_wait, guard_wait; /* cool-downs: until it may attack, and until it can be hurt */
    uint32_t events;             /* 1 << id for each of this frame's */
} Fox;

SprError fox_add(Fox *fox, SprSheet *sheet, uint32_t skins, int speed, int attack_delay);
/* Stands it at (x, y), facing the middle of the screen. */
void fox_place(Fox *fox, int x, int y, int health);

/* One frame: plays on, and takes the order if it is free to. */
void fox_step(Fox *fox, Order order);
/* Brings the sword round towards the other's chest, unless the animation needs it. */
void fox_point_at(Fox *fox, const Fox *other);
/* 0 unless this is the frame of the attacker's strike and the blade touches the target. */
int fox_damage_to(const Fox *attacker, const SprCharacter *target);
/* Does nothing to a fox that is jumping, rolling or has just been hurt. */
void fox_hurt(Fox *fox, int damage, const SprCharacter *attacker);

static inline int distance(int a, int b) {
    return a > b ? a - b : b - a;
}

static inline int fox_facing(const Fox *fox) {
    return fox->sprite.mirrored ? -1 : 1;
}

static inline bool fox_signalled(const Fox *fox, int event) {
    return fox->events >> event & 1;
}

#endif
