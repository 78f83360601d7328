#include "targets/geds/pages.h"

int geds_page_find(const GedsPage *page, int first_tile) {
    for (int i = 0; i < page->count; i++)
        if (page->blocks[i] == first_tile) return i;
    return -1;
}

/* False if the page is full. */
static bool add_block(GedsPage *page, int first_tile) {
    if (geds_page_find(page, first_tile) >= 0) return true;
    if (page->count == stock_page_blocks(page->size)) return false;
    page->blocks[page->count++] = first_tile;
    return true;
}

/* Changes `page` only if all of `more` fits. */
static bool absorb(GedsPage *page, const GedsPage *more) {
    if (page->size != more->size) return false;
    GedsPage both = *page;
    for (int i = 0; i < more->count; i++)
        if (!add_block(&both, more->blocks[i])) return false;
    *page = both;
    return true;
}

int geds_page_for(Arena *arena, GedsPages *pages, const Packed *packed, const StockTiles *tiles,
                  const PackedAnimation *animation, int limb) {
    GedsPage needed = {.size =
                           stock_size_of(packed->stock.width[limb], packed->stock.height[limb])};
    for (int tick = 0; tick < animation->track.tick_count; tick++) {
        const PackedPart *part = stock_part(animation->frames[tick], limb);
        if (!add_block(&needed, stock_first_tile(packed, tiles, part))) return -1;
    }
    for (int i = 0; i < pages->count; i++)
        if (absorb(&pages->items[i], &needed)) return i;
    *PUSH(arena, pages) = needed;
    return pages->count - 1;
}
