/* Cutting a character again, into the few fixed-size sprites that libgeds gives an object. */
#ifndef TARGETS_GEDS_LIMBS_LIMBS_H
#define TARGETS_GEDS_LIMBS_LIMBS_H

#include "format/packed.h"

typedef enum {
    STOCK_OVER_TILES, /* more than 1024 tiles: fewer distinct pictures help */
    STOCK_OVER_PAGES, /* one animation has more blocks than its pages hold: likewise, in it */
    STOCK_OVER_LIMBS, /* one tick needs more than 12 sprites: only a smaller character helps */
    STOCK_OVER_REACH  /* a sprite is further from the origin than a coordinate can say */
} StockLimit;

typedef struct {
    StockLimit limit;
    int animation, tick; /* where the limit is passed by most; -1 where one does not apply */
    double ratio;        /* needed over allowed, so above 1 */
} StockFailure;

/* `baked` is 8bpp, with no matrices, skins or blending, and every frame lasts two ticks or more.
 * `stock` shows the same pixels and keeps the rules of StockLimbs. It shares `baked`'s tracks and
 * names, and has one limb if that is enough. Nothing stays in the arena after a failure.
 * It has at most `limbs` limbs. The script syntax can play only one, and STOCK_OVER_LIMBS then
 * means that a tick is larger than 32x32. */
bool stock_assign_at_most(Arena *arena, const Packed *baked, int limbs, Packed *stock,
                          StockFailure *why);

#endif
