/* The pages of a stock file. Limbs and animations share a page for as long as it has room. */
#ifndef TARGETS_GEDS_PAGES_H
#define TARGETS_GEDS_PAGES_H

#include "targets/geds/limbs/layout.h"
#include "targets/geds/limbs/sizes.h"

/* A block is known by its first tile. */
typedef struct {
    int size, count;
    int blocks[STOCK_PAGE_TILES];
} GedsPage;

typedef LIST(GedsPage) GedsPages;

/* The number of a page that now has every block which `limb` shows in `animation`, or -1 if they
 * are more than a page holds. */
int geds_page_for(Arena *arena, GedsPages *pages, const Packed *packed, const StockTiles *tiles,
                  const PackedAnimation *animation, int limb);

/* The block's number in the page, or -1. */
int geds_page_find(const GedsPage *page, int first_tile);

#endif
