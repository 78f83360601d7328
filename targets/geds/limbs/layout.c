#include "targets/geds/limbs/layout.h"

#include "format/tile_chunk.h"
#include "targets/geds/limbs/sizes.h"

#include <string.h>

const PackedPart *stock_part(PackedFrame frame, int limb) {
    for (int i = 0; i < frame.count; i++)
        if (frame.parts[i].stock_limb == limb) return &frame.parts[i];
    return NULL;
}

/* The size of the largest limb that is ever absent. */
static int clear_pixels_needed(const Packed *stock) {
    int pixels = 0;
    for (int a = 0; a < stock->animations.count; a++)
        for (int tick = 0; tick < stock->animations.items[a].track.tick_count; tick++)
            for (int limb = 0; limb < stock->stock.count; limb++)
                if (!stock_part(stock->animations.items[a].frames[tick], limb))
                    pixels = max_int(pixels, stock->stock.width[limb] * stock->stock.height[limb]);
    return pixels;
}

/* Returns the block's first tile. Its tiles are appended, and then taken back as far as they repeat
 * a run of those before them, or the end of those. */
static int lay_block(Buffer *laid, Block block) {
    size_t end = laid->size, at = 0;
    block_write_tiles(laid, &block, 8);
    size_t size = laid->size - end;
    uint8_t *tiles = laid->data + end;
    while (at < end && memcmp(laid->data + at, tiles, at + size <= end ? size : end - at) != 0)
        at += TILE_PIXELS;
    size_t added = at + size > end ? at + size - end : 0;
    memmove(tiles, tiles + size - added, added);
    laid->size = end + added;
    return (int)(at / TILE_PIXELS);
}

StockTiles stock_lay_tiles(Arena *arena, const Packed *stock) {
    Buffer laid = {.arena = arena};
    int *first_tile = NEW_ARRAY(arena, int, stock->blocks.count);
    buffer_extend(&laid, (size_t)clear_pixels_needed(stock));
    for (int size = STOCK_SIZES - 1; size >= 0; size--)
        for (int i = 0; i < stock->blocks.count; i++) {
            Block block = stock->blocks.items[i];
            if (stock_size_of(block.width, block.height) == size)
                first_tile[i] = lay_block(&laid, block);
        }
    return (StockTiles){buffer_bytes(&laid), (int)(laid.size / TILE_PIXELS), first_tile};
}

int stock_first_tile(const Packed *stock, const StockTiles *tiles, const PackedPart *part) {
    if (!part) return STOCK_CLEAR_TILE;
    return tiles->first_tile[stock->pictures.items[part->picture].looks[0].pieces[0].block];
}

Rect stock_part_place(const Packed *stock, const PackedPart *part) {
    int width = stock->stock.width[part->stock_limb];
    int height = stock->stock.height[part->stock_limb];
    int left = part->x / SUBPIXELS - (part->flip_x ? width : 0);
    int top = part->y / SUBPIXELS - (part->flip_y ? height : 0);
    return (Rect){left, top, left + width, top + height};
}

/* The shift nearest `wanted` that fits a signed byte, and makes both `low` and `high` fit one. */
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
