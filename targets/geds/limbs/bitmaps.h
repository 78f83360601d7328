/* Bitmaps of palette indices, of any size, each stored once whichever way it is flipped. */
#ifndef TARGETS_GEDS_LIMBS_BITMAPS_H
#define TARGETS_GEDS_LIMBS_BITMAPS_H

#include "base/intern.h"
#include "format/packed.h"

/* A bitmap of a set with its top-left corner at (x, y). Flips turn it within that rectangle. */
typedef struct {
    int index, x, y;
    bool flip_x, flip_y;
} PlacedBitmap;

/* All zero is empty. */
typedef struct {
    LIST(Block) bitmaps;
    Interner known; /* numbers them as `bitmaps` does */
    Buffer key;     /* scratch */
} BitmapSet;

/* Adds the `area` of `source`, unless the set has it or a flip of it, and places it on that area.
 * Outside `source` is clear. */
PlacedBitmap bitmaps_add(Arena *arena, BitmapSet *set, Block source, Rect area);

/* The bounds of the pixels that are not clear. */
Rect bitmap_bounds(Block bitmap);
int bitmap_area(Block bitmap);

/* The pixel at (x, y) of `bitmap` once it is flipped. */
static inline uint8_t bitmap_pixel(Block bitmap, int x, int y, bool flip_x, bool flip_y) {
    return bitmap.pixels[(flip_y ? bitmap.height - 1 - y : y) * bitmap.width +
                         (flip_x ? bitmap.width - 1 - x : x)];
}

/* Where `inner`, which places `block` within `image`, lands when `outer` places that image. */
PlacedBitmap placed_through(PlacedBitmap outer, Block image, PlacedBitmap inner, Block block);

#endif
