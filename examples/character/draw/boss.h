/* Gnarl, the example game's boss: an old oak who wants his acorns back. He faces right, and his
 * origin is between his hips. */
#ifndef DRAW_BOSS_H
#define DRAW_BOSS_H

#include "art.h"
#include "base/bytes.h"

typedef enum {
    BOSS_LEG,
    BOSS_TRUNK,
    BOSS_CROWN,
    BOSS_ARM,
    BOSS_FIST,
    BOSS_FACE,
    BOSS_FACE_ROAR,
    BOSS_FACE_HURT,
    BOSS_FACE_ASLEEP,
    BOSS_ART_COUNT
} BossArt;

extern const Drawing boss_drawings[BOSS_ART_COUNT];

/* His Spriter project, for images that are named after the drawings. */
Bytes boss_scml(Arena *arena, const Painting paintings[BOSS_ART_COUNT]);

#endif
