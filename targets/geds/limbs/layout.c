#include "targets/geds/limbs/layout.h"

#include "targets/geds/limbs/sizes.h"

#include <string.h>

enum { LARGEST_BLOCK_BYTES = STOCK_LARGEST_SIDE * STOCK_LARGEST_SIDE };

static int clear_tiles_needed(const Packed *stock) {
    unsigned always = ~0U;
    for (int a = 0; a < stock->animations.count; a++) {
        const PackedAnimation *animation = &stock->animations.items[a];
        for (int tick = 0; tick < animation->track.tick_count; tick++) {
            unsigned present = 0;
            for (int i = 0; i < animation->frames[tick].count; i++)
                present |= 1U << animation->frames[tick].parts[i].stock_limb;
            always &= present;
        }
    }
    int pixels = 0;
    for (int limb = 0; limb < stock->stock.count; limb++)
        if (!(always >> limb & 1))
            pixels = max_int(pixels, stock->stock.width[limb] * stock->stock.height[limb]);
    return pixels / STOCK_TILE_BYTES;
}

static void write_tiles(Block block, uint8_t *out) {
    for (int top = 0; top < block.height; top += STOCK_TILE_SIDE)
        for (int left = 0; left < block.width; left += STOCK_TILE_SIDE)
            for (int y = top; y < top + STOCK_TILE_SIDE; y++, out += STOCK_TILE_SIDE)
                memcpy(out, &block.pixels[y * block.width + left], STOCK_TILE_SIDE);
}

/* Finds the block's tiles among those laid, or running on from their end. */
static int lay_block(Buffer *laid, Block block) {
    uint8_t tiles[LARGEST_BLOCK_BYTES];
    size_t size = (size_t)block.width * (size_t)block.height, at = 0;
    write_tiles(block, tiles);
    for (; at < laid->size; at += STOCK_TILE_BYTES)
        if (!memcmp(laid->data + at, tiles, at + size <= laid->size ? size : laid->size - at))
            break;
    if (at + size > laid->size)
        buffer_append(laid, tiles + (laid->size - at), at + size - laid->size);
    return (int)(at / STOCK_TILE_BYTES);
}

StockTiles stock_lay_tiles(Arena *arena, const Packed *stock) {
    Buffer laid = {.arena = arena};
    int *first_tile = NEW_ARRAY(arena, int, stock->blocks.count);
    buffer_extend(&laid, (size_t)clear_tiles_needed(stock) * STOCK_TILE_BYTES);
    for (int size = STOCK_SIZES - 1; size >= 0; size--)
        for (int i = 0; i < stock->blocks.count; i++) {
            Block block = stock->blocks.items[i];
            if (stock_size_of(block.width, block.height) == size)
                first_tile[i] = lay_block(&laid, block);
        }
    return (StockTiles){buffer_bytes(&laid), (int)(laid.size / STOCK_TILE_BYTES), first_tile};
}

Rect stock_part_place(const Packed *stock, const PackedPart *part) {
    int width = stock->stock.width[part->stock_limb];
    int height = stock->stock.height[part->stock_limb];
    int left = part->x / SUBPIXELS - (part->flip_x ? width : 0);
    int top = part->y / SUBPIXELS - (part->flip_y ? height : 0);
    return (Rect){left, top, left + width, top + height};
}

/* The shift nearest `wanted` that brings `low` to `high` within a signed byte, and is one itself.
 */
static int shift_into_byte(int low, int high, int wanted) {
    return clamp_int(clamp_int(wanted, INT8_MIN - low, INT8_MAX - high), INT8_MIN, INT8_MAX);
}

static double byte_ratio(int value) {
    return value < 0 ? (double)value / INT8_MIN : (double)value / INT8_MAX;
}

StockOrigin stock_origin(const Packed *stock, const PackedAnimation *animation) {
    Rect corners = {0};
    for (int tick = 0; tick < animation->track.tick_count; tick++)
        for (int i = 0; i < animation->frames[tick].count; i++) {
            Rect at = stock_part_place(stock, &animation->frames[tick].parts[i]);
            corners = rect_union(corners, (Rect){at.left, at.top, at.left + 1, at.top + 1});
        }
    Rect body = animation->track.body;
    StockOrigin origin = {.x = shift_into_byte(corners.left, corners.right - 1, -body.left),
                          .y = shift_into_byte(corners.top, corners.bottom - 1, -body.top)};
    for (int tick = 0; tick < animation->track.tick_count; tick++)
        for (int i = 0; i < animation->frames[tick].count; i++) {
            Rect at = stock_part_place(stock, &animation->frames[tick].parts[i]);
            double ratio = fmax(byte_ratio(at.left + origin.x), byte_ratio(at.top + origin.y));
            if (ratio > origin.ratio) origin.ratio = ratio, origin.tick = tick;
        }
    return origin;
}
