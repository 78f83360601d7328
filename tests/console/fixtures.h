/* .spr files made without the planner, so that a test decides exactly what the hardware is given.
 */
#ifndef TESTS_CONSOLE_FIXTURES_H
#define TESTS_CONSOLE_FIXTURES_H

#include "base/bytes.h"

typedef enum {
    ANIM_SHAPES, /* all 12, with every flip, and one that blends */
    ANIM_TILT,   /* all 12 through matrices, within the boxes' clear first columns */
    ANIM_SPIN,   /* all 12 right round, scaled, at single and double size, and clipped */
    ANIM_WALK,   /* a solid body and a kept hand, with moves and cues */
    ANIM_TURN,   /* ends in pop */
    ANIM_ONCE,
    ANIM_POINT, /* the hand turns, and can be aimed about the origin */
    FIXTURE_ANIMATIONS
} FixtureAnimation;

enum {
    FIXTURE_TICKS = 16, /* of each loop; the others have half */
    WALK_LAP_PIXELS = 24,
    WALK_LAP_CUES = 3,
    HAND_LIMB = 1 << 0,
    SKIN_SHAPES = 1 << 0, /* other blocks, and a part hidden */
    SKIN_COLORS = 1 << 1
};

typedef struct {
    int bpp;
    bool streamed;
    unsigned seed;   /* for its pixels and colours */
    bool compressed; /* and every fifth block raw */
} FixtureStyle;

Bytes fixture_spr(Arena *arena, FixtureStyle style);

enum { CROWD_OBJS = 15, CROWD_MATRICES = 4 };

/* One loop in which every OBJ moves and changes its picture or matrix on every tick. */
Bytes crowd_spr(Arena *arena, int affine_objs, bool streamed);

#endif
