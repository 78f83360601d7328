/* Fenn's pictures. She faces right, and each limb is drawn as it hangs at rest. */
#ifndef DRAW_ART_H
#define DRAW_ART_H

#include "paint.h"

typedef enum {
    ART_HEAD,
    ART_HEAD_BLINK,
    ART_HEAD_FIERCE,
    ART_HEAD_HAPPY,
    ART_HEAD_HURT,
    ART_HEAD_FRONT,
    ART_HAT,
    ART_HAT_FRONT,
    ART_EAR,
    ART_BODY,
    ART_TAIL,
    ART_ARM,
    ART_FOREARM,
    ART_THIGH,
    ART_SHIN,
    ART_FOOT,
    ART_SWORD,
    ART_SWOOSH,
    ART_COUNT
} Art;

typedef struct {
    const char *name;
    const Mark *layers[MAX_LAYERS];
} Drawing;

extern const Drawing everyday_outfit[ART_COUNT];
/* Other shapes, sizes and pivots. A drawing with no name is left as it is. */
extern const Drawing knight_outfit[ART_COUNT];
/* What the example game gives her to pick up. */
extern const Drawing acorn_drawing;

/* The "frost" map: a function of the old colour alone, which keeps alpha. */
Rgba frost_colour(Rgba colour);

#endif
