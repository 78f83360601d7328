/* Where a stock character's blocks go among the file's tiles, and its sprites around the origin.
 * The packer asks in order to know whether it fits, and the encoder in order to write it. */
#ifndef TARGETS_GEDS_LIMBS_LAYOUT_H
#define TARGETS_GEDS_LIMBS_LAYOUT_H

#include "base/bytes.h"
#include "format/packed.h"

/* If any limb is ever absent, a clear block of its size starts at this tile. */
enum { STOCK_CLEAR_TILE = 0 };

typedef struct {
    Bytes pixels; /* 64 for each tile */
    int count;
    int *first_tile; /* for each block */
} StockTiles;

/* A block is any run of consecutive tiles, so blocks share the runs that they have in common. */
StockTiles stock_lay_tiles(Arena *arena, const Packed *stock);

/* What `limb` shows in `frame`, or NULL where it is absent. */
const PackedPart *stock_part(PackedFrame frame, int limb);
/* Where the part's block starts. For NULL that is the clear block. */
int stock_first_tile(const Packed *stock, const StockTiles *tiles, const PackedPart *part);
/* The pixels that a part's sprite spans. */
Rect stock_part_place(const Packed *stock, const PackedPart *part);

/* A coordinates word holds a sprite's top-left corner plus the animation's origin. */
typedef struct {
    int x, y;     /* from the body box's corner, unless a coordinate would overflow */
    double ratio; /* above 1 if some coordinate overflows even so */
    int tick;     /* the furthest out */
} StockOrigin;

StockOrigin stock_origin(const Packed *stock, const PackedAnimation *animation);

#endif
