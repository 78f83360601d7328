/* Covering a bitmap with as few tiles as a given handful of sprites allows. */
#ifndef TARGETS_GEDS_LIMBS_COVER_H
#define TARGETS_GEDS_LIMBS_COVER_H

#include "format/packed.h"
#include "targets/geds/limbs/sizes.h"

typedef struct {
    struct {
        int size, x, y;
    } sprites[STOCK_MAX_LIMBS];
    int count;
    int tiles;
    int uncovered; /* pixels; when there are any, the sprites are not filled in */
} StockCover;

/* Covers the pixels that are not clear. Sprites may overlap and stick out. The time taken grows
 * with `breadth`, which is from 1 to STOCK_COVER_BROADEST. */
enum { STOCK_COVER_BROADEST = 32 };
StockCover stock_cover(Arena *arena, Block bitmap, SizeMix allowed, int breadth);
/* Covers with `share`, a part of `allowed`, if that is enough, and otherwise with all of it. */
StockCover stock_cover_sparingly(Arena *arena, Block bitmap, SizeMix share, SizeMix allowed,
                                 int breadth);

#endif
