/* Sorting the parts of every frame into lanes. A lane shows one image at a time and owns a run of
 * neighbouring limbs, so the order of the lanes is all that a pull mask has to express. */
#ifndef TARGETS_GEDS_LIMBS_LANES_H
#define TARGETS_GEDS_LIMBS_LANES_H

#include "targets/geds/limbs/bitmaps.h"

typedef enum {
    LANES_FLAT,     /* one lane, for the whole frame */
    LANES_BY_DEPTH, /* the nth part from the front is in the nth lane */
    LANES_BY_LIMB   /* a kept limb has a lane to itself, wherever it is in depth */
} LaneRule;

typedef struct {
    int lane, kept;
    PlacedBitmap image; /* among its lane's images */
} Layer;

/* A run of ticks that show the same. */
typedef struct {
    int animation, tick, tick_count;
    Layer layers[STOCK_MAX_LIMBS]; /* front to back; lanes rise in one run or two */
    int layer_count;
} Hold;

typedef struct {
    BitmapSet images; /* trimmed, and never empty */
    int *shown;       /* for each animation, how many of the images it shows */
} Lane;

typedef struct {
    Lane lanes[STOCK_MAX_LIMBS];
    int lane_count, animation_count;
    LIST(Hold) holds; /* by animation and tick */
} Layering;

/* False when some frame has too many parts for the rule, or an order that it cannot keep. */
bool stock_layer(Arena *arena, const Packed *baked, LaneRule rule, Layering *layering);

/* The layer that `hold` has in `lane`, or NULL. */
const Layer *hold_layer(const Hold *hold, int lane);

#endif
