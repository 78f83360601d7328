#include "targets/geds/limbs/cut.h"

#include "targets/geds/limbs/cover.h"

enum {
    BREADTH = 6,
    REUSE_REACH = 2, /* how far a block may have moved since the image before, and be found */
    /* Blocks that share tiles can save a little, so the count that ends the work is above 1024. */
    HOPELESS_TILES = STOCK_MAX_TILES * 5 / 4
};

/* One lane's use of its pages in the current animation. */
typedef struct {
    int animation;
    int images_left;
    SizeMix used;
    int *image_seen; /* 1 + the last animation that showed each image, and likewise each block */
    LIST(int) block_seen;
    const Layer *last; /* what the lane showed before */
} LaneState;

typedef struct {
    Arena *arena;
    const Layering *layering;
    const StockDesign *design;
    Cutting *cutting;
    LaneState states[STOCK_MAX_LIMBS];
    int tiles;
    double area_cut;
} Cutter;

static Block block_of(const Cutter *cutter, PlacedBitmap stamp) {
    return cutter->cutting->blocks.bitmaps.items[stamp.index];
}

static Block image_of(const Cutter *cutter, const Layer *layer) {
    return cutter->layering->lanes[layer->lane].images.bitmaps.items[layer->image.index];
}

/* How many pixels of `rest` the stamp shows, or 0 if any of its pixels is wrong for `image`. */
static int pixels_shown(Block block, PlacedBitmap stamp, Block image, Block rest) {
    int shown = 0;
    for (int y = 0; y < block.height; y++)
        for (int x = 0; x < block.width; x++) {
            uint8_t pixel = bitmap_pixel(block, x, y, stamp.flip_x, stamp.flip_y);
            if (!pixel) continue;
            int u = stamp.x + x, v = stamp.y + y;
            if (u < 0 || v < 0 || u >= image.width || v >= image.height) return 0;
            if (image.pixels[v * image.width + u] != pixel) return 0;
            shown += rest.pixels[v * image.width + u] != 0;
        }
    return shown;
}

static void erase(Block block, PlacedBitmap stamp, Block rest) {
    for (int y = 0; y < block.height; y++)
        for (int x = 0; x < block.width; x++)
            if (bitmap_pixel(block, x, y, stamp.flip_x, stamp.flip_y))
                rest.pixels[(stamp.y + y) * rest.width + stamp.x + x] = 0;
}

/* Moves `stamp` to a place nearby where it does enough to be worth a limb. */
static bool fit_nearby(Block block, PlacedBitmap *stamp, Block image, Block rest) {
    enum { SIDE = 2 * REUSE_REACH + 1 };
    for (int i = 0; i < SIDE * SIDE; i++) {
        PlacedBitmap moved = *stamp;
        moved.x += i % SIDE - REUSE_REACH;
        moved.y += i / SIDE - REUSE_REACH;
        if (pixels_shown(block, moved, image, rest) * 4 < block.width * block.height) continue;
        *stamp = moved;
        return true;
    }
    return false;
}

/* The blocks of the lane's last image that are still right, such as feet that stand still. They
 * are erased from `rest` and taken from `spare`. */
static LimbCut reuse_blocks(const Cutter *cutter, const Layer *layer, Block rest, SizeMix *spare) {
    const Layer *last = cutter->states[layer->lane].last;
    LimbCut reused = {0};
    if (!last) return reused;
    const LimbCut *before = &cutter->cutting->cuts[layer->lane][last->image.index];
    for (int i = 0; i < before->count; i++) {
        Block block = block_of(cutter, before->stamps[i]);
        PlacedBitmap stamp =
            stamp_through(last->image, image_of(cutter, last), before->stamps[i], block);
        stamp.x -= layer->image.x;
        stamp.y -= layer->image.y;
        if (!fit_nearby(block, &stamp, image_of(cutter, layer), rest)) continue;
        erase(block, stamp, rest);
        spare->count[stock_size_of(block.width, block.height)]--;
        reused.stamps[reused.count++] = stamp;
    }
    return reused;
}

/* Keeps to an even share of what is left of the pages, if that is enough. */
static StockCover cover_fairly(const Cutter *cutter, int lane, Block bitmap, SizeMix spare) {
    const LaneState *state = &cutter->states[lane];
    SizeMix share = spare;
    for (int size = 0; size < STOCK_SIZES; size++) {
        int room = cutter->design->lanes[lane].count[size] * (stock_page_blocks(size) - 1) -
                   state->used.count[size];
        int even = (room + state->images_left / 2) / max_int(state->images_left, 1);
        share.count[size] = clamp_int(even, 0, spare.count[size]);
    }
    StockCover cover = stock_cover(cutter->arena, bitmap, share, BREADTH);
    if (cover.uncovered && size_mix_tiles(share) < size_mix_tiles(spare))
        cover = stock_cover(cutter->arena, bitmap, spare, BREADTH);
    return cover;
}

static void store_blocks(Cutter *cutter, Block image, const StockCover *cover, LimbCut *cut) {
    BitmapSet *blocks = &cutter->cutting->blocks;
    for (int i = 0; i < cover->count; i++) {
        int size = cover->sprites[i].size, x = cover->sprites[i].x, y = cover->sprites[i].y;
        int known = blocks->bitmaps.count;
        Rect area = {x, y, x + stock_width(size), y + stock_height(size)};
        cut->stamps[cut->count++] = bitmaps_add(cutter->arena, blocks, image, area);
        if (blocks->bitmaps.count > known) cutter->tiles += stock_tiles(size);
    }
}

/* Returns how many pixels the limbs could not cover. */
static int cut_image(Cutter *cutter, const Layer *layer, LimbCut *cut) {
    Block image = image_of(cutter, layer), rest = image;
    SizeMix mix = cutter->design->lanes[layer->lane], spare = mix;
    rest.pixels =
        arena_copy(cutter->arena, image.pixels, (size_t)image.width, (size_t)image.height);
    LimbCut reused = reuse_blocks(cutter, layer, rest, &spare);
    StockCover cover = cover_fairly(cutter, layer->lane, image, mix);
    if (reused.count) {
        StockCover others = cover_fairly(cutter, layer->lane, rest, spare);
        if (!others.uncovered && (cover.uncovered || others.tiles < cover.tiles)) {
            *cut = reused;
            cover = others;
        }
    }
    if (cover.uncovered) cover = stock_cover(cutter->arena, image, mix, STOCK_COVER_BROADEST);
    store_blocks(cutter, image, &cover, cut);
    cutter->area_cut += bitmap_area(image);
    return cover.uncovered;
}

static void charge_pages(Cutter *cutter, LaneState *state, const LimbCut *cut) {
    while (state->block_seen.count < cutter->cutting->blocks.bitmaps.count)
        *PUSH(cutter->arena, &state->block_seen) = 0;
    for (int i = 0; i < cut->count; i++) {
        Block block = block_of(cutter, cut->stamps[i]);
        int *seen = &state->block_seen.items[cut->stamps[i].index];
        if (*seen <= state->animation)
            state->used.count[stock_size_of(block.width, block.height)]++;
        *seen = state->animation + 1;
    }
    state->images_left--;
}

/* Returns how many pixels the limbs could not cover. */
static int visit(Cutter *cutter, int animation, const Layer *layer) {
    LaneState *state = &cutter->states[layer->lane];
    if (state->animation != animation) {
        state->animation = animation;
        state->images_left = cutter->layering->lanes[layer->lane].shown[animation];
        state->used = (SizeMix){{0}};
    }
    LimbCut *cut = &cutter->cutting->cuts[layer->lane][layer->image.index];
    int uncovered = cut->count ? 0 : cut_image(cutter, layer, cut);
    int *seen = &state->image_seen[layer->image.index];
    if (*seen <= animation) charge_pages(cutter, state, cut);
    *seen = animation + 1;
    state->last = layer;
    return uncovered;
}

/* The images not yet cut are taken to cost as much for their area as the others did. */
static StockFailure too_many_tiles(const Cutter *cutter) {
    double area = 0;
    for (int lane = 0; lane < cutter->layering->lane_count; lane++) {
        const BitmapSet *images = &cutter->layering->lanes[lane].images;
        for (int i = 0; i < images->bitmaps.count; i++)
            area += bitmap_area(images->bitmaps.items[i]);
    }
    double tiles = cutter->tiles * area / cutter->area_cut;
    return (StockFailure){STOCK_OVER_TILES, -1, -1, tiles / STOCK_MAX_TILES};
}

static bool cut_hold(Cutter *cutter, const Hold *hold, HardImages *hard, StockFailure *why) {
    for (const Layer *layer = hold->layers; layer < hold->layers + hold->layer_count; layer++) {
        int uncovered = visit(cutter, hold->animation, layer);
        if (!uncovered) continue;
        if (hard->count < STOCK_MAX_HARD_IMAGES) {
            hard->items[hard->count].lane = layer->lane;
            hard->items[hard->count++].image = layer->image.index;
        }
        int area = bitmap_area(image_of(cutter, layer));
        double ratio = (double)area / max_int(area - uncovered, 1);
        *why = (StockFailure){STOCK_OVER_LIMBS, hold->animation, hold->tick, ratio};
        return false;
    }
    if (cutter->tiles > HOPELESS_TILES) *why = too_many_tiles(cutter);
    return cutter->tiles <= HOPELESS_TILES;
}

bool stock_cut(Arena *arena, const Layering *layering, const StockDesign *design, Cutting *cutting,
               HardImages *hard, StockFailure *why) {
    *cutting = (Cutting){0};
    Cutter cutter = {.arena = arena, .layering = layering, .design = design, .cutting = cutting};
    for (int lane = 0; lane < STOCK_MAX_LIMBS; lane++) {
        int images = layering->lanes[lane].images.bitmaps.count;
        cutting->cuts[lane] = NEW_ARRAY(arena, LimbCut, images);
        cutter.states[lane].animation = -1;
        cutter.states[lane].image_seen = NEW_ARRAY(arena, int, images);
    }
    for (int i = 0; i < layering->holds.count; i++)
        if (!cut_hold(&cutter, &layering->holds.items[i], hard, why)) return false;
    return true;
}
