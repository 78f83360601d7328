#include "targets/geds/limbs/bitmaps.h"

/* The key of a bitmap: its width, and then its pixels. */
static void write_key(Buffer *key, Block source, Rect area, bool flip_x, bool flip_y) {
    key->size = 0;
    buffer_u32(key, (uint32_t)rect_width(area));
    uint8_t *to = buffer_extend(key, (size_t)rect_width(area) * (size_t)rect_height(area));
    for (int row = 0; row < rect_height(area); row++)
        for (int column = 0; column < rect_width(area); column++) {
            int x = flip_x ? area.right - 1 - column : area.left + column;
            int y = flip_y ? area.bottom - 1 - row : area.top + row;
            bool inside = x >= 0 && x < source.width && y >= 0 && y < source.height;
            *to++ = inside ? source.pixels[y * source.width + x] : 0;
        }
}

PlacedBitmap bitmaps_add(Arena *arena, BitmapSet *set, Block source, Rect area) {
    Buffer *key = &set->key;
    set->known.arena = key->arena = arena;
    for (int flips = 0; flips < 4; flips++) {
        write_key(key, source, area, flips & 1, flips & 2);
        int index = intern_find(&set->known, key->data, key->size);
        if (index >= 0) return (PlacedBitmap){index, area.left, area.top, flips & 1, flips & 2};
    }
    write_key(key, source, area, false, false);
    uint8_t *pixels = arena_copy(arena, key->data + 4, key->size - 4, 1);
    *PUSH(arena, &set->bitmaps) = (Block){rect_width(area), rect_height(area), .pixels = pixels};
    return (PlacedBitmap){intern_add(&set->known, key->data, key->size), area.left, .y = area.top};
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

PlacedBitmap placed_through(PlacedBitmap outer, Block image, PlacedBitmap inner, Block block) {
    return (PlacedBitmap){
        .index = inner.index,
        .x = outer.x + (outer.flip_x ? image.width - inner.x - block.width : inner.x),
        .y = outer.y + (outer.flip_y ? image.height - inner.y - block.height : inner.y),
        .flip_x = inner.flip_x != outer.flip_x,
        .flip_y = inner.flip_y != outer.flip_y};
}
