/* Cutting every image of a layering into blocks of the sizes that its lane has. */
#ifndef PACK_STOCK_CUT_H
#define PACK_STOCK_CUT_H

#include "pack/stock/design.h"
#include "pack/stock_limbs.h"

/* Blocks, placed in their image. They agree wherever they overlap, so their order is free. */
typedef struct {
    Stamp stamps[STOCK_MAX_LIMBS];
    int count;
} Cut;

typedef struct {
    BitmapSet blocks;
    Cut *cuts[STOCK_MAX_LIMBS]; /* for each lane, one for each image */
} Cutting;

/* Fails when the limbs cannot cover an image, which is then added to `hard` if there is room, or
 * as soon as the tiles are clearly too many. */
bool stock_cut(Arena *arena, const Layering *layering, const StockDesign *design, Cutting *cutting,
               HardImages *hard, StockFailure *why);

#endif
