/* Cutting every image of a layering into blocks of the sizes that its lane has. */
#ifndef TARGETS_GEDS_LIMBS_CUT_H
#define TARGETS_GEDS_LIMBS_CUT_H

#include "targets/geds/limbs/design.h"
#include "targets/geds/limbs/limbs.h"

/* Blocks, placed in their image. They agree wherever they overlap, so their order is free. */
typedef struct {
    PlacedBitmap stamps[STOCK_MAX_LIMBS];
    int count;
} LimbCut;

typedef struct {
    BitmapSet blocks;
    LimbCut *cuts[STOCK_MAX_LIMBS]; /* for each lane, one for each image */
} Cutting;

/* Fails when the limbs cannot cover an image, which is then added to `hard` if there is room, or
 * as soon as the tiles are clearly too many. */
bool stock_cut(Arena *arena, const Layering *layering, const StockDesign *design, Cutting *cutting,
               HardImages *hard, StockFailure *why);

#endif
