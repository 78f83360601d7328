/* Cutting every image of a layering into pieces of the sizes that its layer has. */
#ifndef TARGETS_GEDS_LIMBS_PIECES_H
#define TARGETS_GEDS_LIMBS_PIECES_H

#include "targets/geds/limbs/design.h"
#include "targets/geds/limbs/limbs.h"

/* A piece is a block, placed in its image. Pieces agree wherever they overlap, so their order is
 * free. */
typedef struct {
    PlacedBitmap items[STOCK_MAX_LIMBS];
    int count;
} ImagePieces;

typedef struct {
    BitmapSet blocks;
    ImagePieces *of_image[STOCK_MAX_LIMBS]; /* for each layer, one for each image */
} StockPieces;

/* Fails when the limbs cannot cover an image, which is then added to `hard` if there is room, or
 * as soon as the tiles are clearly too many. */
bool stock_cut(Arena *arena, const Layering *layering, const StockDesign *design,
               StockPieces *pieces, HardImages *hard, StockFailure *why);

#endif
