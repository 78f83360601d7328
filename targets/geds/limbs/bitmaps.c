#include "targets/geds/limbs/bitmaps.h"

#include <string.h>

static void copy_area(Block source, Rect area, Block copy) {
    Rect inside = rect_intersection(area, (Rect){0, 0, source.width, source.height});
    if (rect_is_empty(inside)) return;
    for (int y = inside.top; y < inside.bottom; y++)
        memcpy(&copy.pixels[(y - area.top) * copy.width + inside.left - area.left],
               &source.pixels[y * source.width + inside.left], (size_t)rect_width(inside));
}

/* A pixel's weight depends only on its distance from the edges, so flips hash alike. */
static uint64_t hash_unflipped(Block bitmap) {
    uint64_t hash = (uint64_t)bitmap.width << 48 | (uint64_t)bitmap.height << 32;
    for (int y = 0; y < bitmap.height; y++) {
        uint64_t row = 0;
        for (int x = 0; x < bitmap.width; x++) {
            unsigned pixel = bitmap.pixels[y * bitmap.width + x];
            row += pixel * (pixel + 257U * (unsigned)min_int(x, bitmap.width - 1 - x));
        }
        hash += row * (row + 65537U * (unsigned)min_int(y, bitmap.height - 1 - y));
    }
    return hash;
}

static bool shows(Block stored, bool flip_x, bool flip_y, Block wanted) {
    if (stored.width != wanted.width || stored.height != wanted.height) return false;
    for (int y = 0; y < wanted.height; y++)
        for (int x = 0; x < wanted.width; x++)
            if (bitmap_pixel(stored, x, y, flip_x, flip_y) != wanted.pixels[y * wanted.width + x])
                return false;
    return true;
}

PlacedBitmap bitmaps_add(Arena *arena, BitmapSet *set, Block source, Rect area) {
    Block copy = {rect_width(area), rect_height(area), NULL};
    copy.pixels = NEW_ARRAY(arena, uint8_t, copy.width * copy.height);
    copy_area(source, area, copy);
    uint64_t hash = hash_unflipped(copy);
    for (int i = 0; i < set->hashes.count; i++) {
        if (set->hashes.items[i] != hash) continue;
        for (int flips = 0; flips < 4; flips++)
            if (shows(set->bitmaps.items[i], flips & 1, flips & 2, copy))
                return (PlacedBitmap){i, area.left, area.top, flips & 1, flips & 2};
    }
    *PUSH(arena, &set->bitmaps) = copy;
    *PUSH(arena, &set->hashes) = hash;
    return (PlacedBitmap){.index = set->bitmaps.count - 1, .x = area.left, .y = area.top};
}

Rect bitmap_bounds(Block bitmap) {
    Rect bounds = {0};
    for (int y = 0; y < bitmap.height; y++) {
        const uint8_t *row = &bitmap.pixels[y * bitmap.width];
        int left = 0, right = bitmap.width;
        while (left < right && !row[left]) left++;
        while (left < right && !row[right - 1]) right--;
        bounds = rect_union(bounds, (Rect){left, y, right, y + 1});
    }
    return bounds;
}

int bitmap_area(Block bitmap) {
    int area = 0;
    for (int i = 0; i < bitmap.width * bitmap.height; i++) area += bitmap.pixels[i] != 0;
    return area;
}

PlacedBitmap stamp_through(PlacedBitmap outer, Block image, PlacedBitmap inner, Block block) {
    return (PlacedBitmap){
        .index = inner.index,
        .x = outer.x + (outer.flip_x ? image.width - inner.x - block.width : inner.x),
        .y = outer.y + (outer.flip_y ? image.height - inner.y - block.height : inner.y),
        .flip_x = inner.flip_x != outer.flip_x,
        .flip_y = inner.flip_y != outer.flip_y};
}
