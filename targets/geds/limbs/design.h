/* Choosing how many limbs of each size each layer has, from trial covers of a few of its images.
 *
 * Small limbs waste few pixels, but twelve of them cover little. A page holds 192 tiles whatever
 * its size of block, so a long animation also needs its tiles spread evenly over the limbs. */
#ifndef TARGETS_GEDS_LIMBS_DESIGN_H
#define TARGETS_GEDS_LIMBS_DESIGN_H

#include "targets/geds/limbs/layers.h"
#include "targets/geds/limbs/sizes.h"

enum { STOCK_MAX_HARD_IMAGES = 4 };

/* Images that an earlier design could not cover, and that the next must. */
typedef struct {
    struct {
        int layer, image;
    } items[STOCK_MAX_HARD_IMAGES];
    int count;
} HardImages;

typedef struct {
    SizeMix layers[STOCK_MAX_LIMBS];
} StockDesign;

StockDesign stock_design(Arena *arena, const Layering *layering, int limbs, const HardImages *hard);

#endif
