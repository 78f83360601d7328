#include "targets/geds/limbs/pieces.h"

#include "targets/geds/limbs/cover.h"

enum {
    BREADTH = 6,
    REUSE_REACH = 2, /* how far a block may have moved since the image before, and be found */
    /* Blocks that share tiles can save a little, so the count that ends the work is above 1024. */
    GIVE_UP_TILES = STOCK_MAX_TILES * 5 / 4
};

/* One layer's use of its pages in the current animation. */
typedef struct {
    int animation;
    int images_left;
    SizeMix used;
    int *image_seen; /* 1 + the last animation that showed each image, and likewise each block */
    LIST(int) block_seen;
    const Cel *last; /* what the layer showed before */
} LayerState;

typedef struct {
    Arena *arena;
    const Layering *layering;
    const StockDesign *design;
    StockPieces *pieces;
    LayerState states[STOCK_MAX_LIMBS];
    int tiles;
    double area_cut;
} Cutter;

static Block block_of(const Cutter *cutter, PlacedBitmap piece) {
    return cutter->pieces->blocks.bitmaps.items[piece.index];
}

/* How many pixels of `rest` the piece shows, or 0 if any of its pixels is wrong for `image`. */
static int pixels_shown(Block block, PlacedBitmap piece, Block image, Block rest) {
    int shown = 0;
    for (int y = 0; y < block.height; y++)
        for (int x = 0; x < block.width; x++) {
            uint8_t pixel = bitmap_pixel(block, x, y, piece.flip_x, piece.flip_y);
            if (!pixel) continue;
            int u = piece.x + x, v = piece.y + y;
            if (u < 0 || v < 0 || u >= image.width || v >= image.height) return 0;
            if (image.pixels[v * image.width + u] != pixel) return 0;
            shown += rest.pixels[v * image.width + u] != 0;
        }
    return shown;
}

static void erase(Block block, PlacedBitmap piece, Block rest) {
    for (int y = 0; y < block.height; y++)
        for (int x = 0; x < block.width; x++)
            if (bitmap_pixel(block, x, y, piece.flip_x, piece.flip_y))
                rest.pixels[(piece.y + y) * rest.width + piece.x + x] = 0;
}

/* Moves `piece` to a place nearby where it does enough to be worth a limb. */
static bool fit_nearby(Block block, PlacedBitmap *piece, Block image, Block rest) {
    enum { SIDE = 2 * REUSE_REACH + 1 };
    for (int i = 0; i < SIDE * SIDE; i++) {
        PlacedBitmap moved = *piece;
        moved.x += i % SIDE - REUSE_REACH;
        moved.y += i / SIDE - REUSE_REACH;
        if (pixels_shown(block, moved, image, rest) * 4 < block.width * block.height) continue;
        *piece = moved;
        return true;
    }
    return false;
}

/* The blocks of the layer's last image that are still right, such as feet that stand still. They
 * are erased from `rest` and taken from `spare`. */
static ImagePieces reuse_blocks(const Cutter *cutter, const Cel *cel, Block rest, SizeMix *spare) {
    const Cel *last = cutter->states[cel->layer].last;
    ImagePieces reused = {0};
    if (!last) return reused;
    const ImagePieces *before = &cutter->pieces->of_image[cel->layer][last->image.index];
    for (int i = 0; i < before->count; i++) {
        Block block = block_of(cutter, before->items[i]);
        PlacedBitmap piece =
            placed_through(last->image, cel_image(cutter->layering, last), before->items[i], block);
        piece.x -= cel->image.x;
        piece.y -= cel->image.y;
        if (!fit_nearby(block, &piece, cel_image(cutter->layering, cel), rest)) continue;
        erase(block, piece, rest);
        spare->count[stock_size_of(block.width, block.height)]--;
        reused.items[reused.count++] = piece;
    }
    return reused;
}

/* Keeps to an even share of what is left of the pages, if that is enough. */
static StockCover cover_within_share(const Cutter *cutter, int layer, Block bitmap, SizeMix spare) {
    const LayerState *state = &cutter->states[layer];
    SizeMix share = spare;
    for (int size = 0; size < STOCK_SIZES; size++) {
        int room = size_mix_room(cutter->design->layers[layer], size) - state->used.count[size];
        int even = (room + state->images_left / 2) / max_int(state->images_left, 1);
        share.count[size] = clamp_int(even, 0, spare.count[size]);
    }
    return stock_cover_sparingly(cutter->arena, bitmap, share, spare, BREADTH);
}

static void store_blocks(Cutter *cutter, Block image, const StockCover *cover, ImagePieces *own) {
    BitmapSet *blocks = &cutter->pieces->blocks;
    for (int i = 0; i < cover->count; i++) {
        int size = cover->sprites[i].size, x = cover->sprites[i].x, y = cover->sprites[i].y;
        int known = blocks->bitmaps.count;
        Rect area = {x, y, x + stock_width(size), y + stock_height(size)};
        own->items[own->count++] = bitmaps_add(cutter->arena, blocks, image, area);
        if (blocks->bitmaps.count > known) cutter->tiles += stock_tiles(size);
    }
}

/* Returns how many pixels the limbs could not cover. */
static int cut_image(Cutter *cutter, const Cel *cel, ImagePieces *own) {
    Block image = cel_image(cutter->layering, cel), rest = image;
    SizeMix mix = cutter->design->layers[cel->layer], spare = mix;
    rest.pixels =
        arena_copy(cutter->arena, image.pixels, (size_t)image.width, (size_t)image.height);
    ImagePieces reused = reuse_blocks(cutter, cel, rest, &spare);
    StockCover cover = cover_within_share(cutter, cel->layer, image, mix);
    if (reused.count) {
        StockCover others = cover_within_share(cutter, cel->layer, rest, spare);
        if (!others.uncovered && (cover.uncovered || others.tiles < cover.tiles)) {
            *own = reused;
            cover = others;
        }
    }
    if (cover.uncovered) cover = stock_cover(cutter->arena, image, mix, STOCK_COVER_BROADEST);
    store_blocks(cutter, image, &cover, own);
    cutter->area_cut += bitmap_area(image);
    return cover.uncovered;
}

static void count_page_use(Cutter *cutter, LayerState *state, const ImagePieces *own) {
    while (state->block_seen.count < cutter->pieces->blocks.bitmaps.count)
        *PUSH(cutter->arena, &state->block_seen) = 0;
    for (int i = 0; i < own->count; i++) {
        Block block = block_of(cutter, own->items[i]);
        int *seen = &state->block_seen.items[own->items[i].index];
        if (*seen <= state->animation)
            state->used.count[stock_size_of(block.width, block.height)]++;
        *seen = state->animation + 1;
    }
    state->images_left--;
}

/* Returns how many pixels the limbs could not cover. */
static int cut_cel(Cutter *cutter, int animation, const Cel *cel) {
    LayerState *state = &cutter->states[cel->layer];
    if (state->animation != animation) {
        state->animation = animation;
        state->images_left = cutter->layering->layers[cel->layer].shown[animation];
        state->used = (SizeMix){{0}};
    }
    ImagePieces *own = &cutter->pieces->of_image[cel->layer][cel->image.index];
    int uncovered = own->count ? 0 : cut_image(cutter, cel, own);
    int *seen = &state->image_seen[cel->image.index];
    if (*seen <= animation) count_page_use(cutter, state, own);
    *seen = animation + 1;
    state->last = cel;
    return uncovered;
}

/* The images not yet cut are taken to cost as much for their area as the others did. */
static StockFailure too_many_tiles(const Cutter *cutter) {
    double area = 0;
    for (int layer = 0; layer < cutter->layering->layer_count; layer++) {
        const BitmapSet *images = &cutter->layering->layers[layer].images;
        for (int i = 0; i < images->bitmaps.count; i++)
            area += bitmap_area(images->bitmaps.items[i]);
    }
    double tiles = cutter->tiles * area / cutter->area_cut;
    return (StockFailure){STOCK_OVER_TILES, -1, -1, tiles / STOCK_MAX_TILES};
}

static bool cut_hold(Cutter *cutter, const Hold *hold, HardImages *hard, StockFailure *why) {
    for (const Cel *cel = hold->cels; cel < hold->cels + hold->cel_count; cel++) {
        int uncovered = cut_cel(cutter, hold->animation, cel);
        if (!uncovered) continue;
        if (hard->count < STOCK_MAX_HARD_IMAGES) {
            hard->items[hard->count].layer = cel->layer;
            hard->items[hard->count++].image = cel->image.index;
        }
        int area = bitmap_area(cel_image(cutter->layering, cel));
        double ratio = (double)area / max_int(area - uncovered, 1);
        *why = (StockFailure){STOCK_OVER_LIMBS, hold->animation, hold->tick, ratio};
        return false;
    }
    if (cutter->tiles > GIVE_UP_TILES) *why = too_many_tiles(cutter);
    return cutter->tiles <= GIVE_UP_TILES;
}

bool stock_cut(Arena *arena, const Layering *layering, const StockDesign *design,
               StockPieces *pieces, HardImages *hard, StockFailure *why) {
    *pieces = (StockPieces){0};
    Cutter cutter = {.arena = arena, .layering = layering, .design = design, .pieces = pieces};
    for (int layer = 0; layer < STOCK_MAX_LIMBS; layer++) {
        int images = layering->layers[layer].images.bitmaps.count;
        pieces->of_image[layer] = NEW_ARRAY(arena, ImagePieces, images);
        cutter.states[layer].animation = -1;
        cutter.states[layer].image_seen = NEW_ARRAY(arena, int, images);
    }
    for (int i = 0; i < layering->holds.count; i++)
        if (!cut_hold(&cutter, &layering->holds.items[i], hard, why)) return false;
    return true;
}
