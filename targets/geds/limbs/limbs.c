/* The frames are sorted into layers of images (layers.h), each layer gets limbs of certain sizes
 * (design.h), its images are cut into pieces of those sizes (pieces.h), and each piece is assigned
 * to a limb (slots.h). */
#include "targets/geds/limbs/limbs.h"

#include "targets/geds/limbs/layout.h"
#include "targets/geds/limbs/slots.h"

typedef struct {
    Arena *arena; /* holds everything below */
    bool fits;
    Packed stock;
    int tiles;
    StockFailure why;
} StockAttempt;

/* `baked`'s colours and tracks, with a picture for each block and with empty frames. */
static Packed start_stock(Arena *arena, const Packed *baked, const BitmapSet *blocks) {
    Packed stock = {.bpp = 8,
                    .boundary = TILE_PIXELS,
                    .scale = baked->scale,
                    .first_color = baked->first_color,
                    .color_count = baked->color_count,
                    .fixed_palette = baked->fixed_palette,
                    .roundings = baked->roundings,
                    .vocabulary = baked->vocabulary};
    for (int i = 0; i < COUNT_OF(stock.colors); i++) stock.colors[i] = baked->colors[i];
    for (int a = 0; a < baked->animations.count; a++)
        packed_add_animation(arena, &stock, baked->animations.items[a].track);
    for (int i = 0; i < blocks->bitmaps.count; i++) {
        PackedLook *look = NEW(arena, PackedLook);
        *look = (PackedLook){NO_SKIN, NEW(arena, PackedPiece), 1};
        look->pieces->block = i;
        *PUSH(arena, &stock.blocks) = blocks->bitmaps.items[i];
        *PUSH(arena, &stock.pictures) = (PackedPicture){look, 1};
    }
    return stock;
}

static bool within_reach(const Packed *stock, StockFailure *why) {
    for (int a = 0; a < stock->animations.count; a++) {
        StockOrigin origin = stock_origin(stock, &stock->animations.items[a]);
        if (origin.ratio <= 1) continue;
        *why = (StockFailure){STOCK_OVER_REACH, a, origin.tick, origin.ratio};
        return false;
    }
    return true;
}

/* Of too many tiles and too full a page, the failure names whichever is further over. */
static void try_design(StockAttempt *attempt, const Packed *baked, const Layering *layering,
                       const StockDesign *design, HardImages *hard) {
    StockPieces pieces;
    attempt->why = (StockFailure){0};
    if (!stock_cut(attempt->arena, layering, design, &pieces, hard, &attempt->why)) return;
    attempt->stock = start_stock(attempt->arena, baked, &pieces.blocks);
    bool assigned = stock_assign_slots(attempt->arena, layering, design, &pieces, &attempt->stock,
                                       &attempt->why);
    attempt->tiles = stock_lay_tiles(attempt->arena, &attempt->stock).count;
    double ratio = (double)attempt->tiles / STOCK_MAX_TILES;
    if (ratio > 1 && ratio > attempt->why.ratio)
        attempt->why = (StockFailure){STOCK_OVER_TILES, -1, -1, ratio};
    attempt->fits = within_reach(&attempt->stock, &attempt->why) && assigned && ratio <= 1;
}

static bool left_pixels_out(const StockAttempt *attempt) {
    return !attempt->fits && attempt->why.limit == STOCK_OVER_LIMBS;
}

/* A design comes from a few of the images, so it is made again when it fails on another. */
static StockAttempt try_layers(Arena *arena, const Packed *baked, const Layering *layering,
                               int limbs) {
    StockAttempt attempt = {.arena = arena};
    HardImages hard = {0};
    for (int round = 0; round <= STOCK_MAX_HARD_IMAGES; round++) {
        StockDesign design = stock_design(arena, layering, limbs, &hard);
        try_design(&attempt, baked, layering, &design, &hard);
        if (!left_pixels_out(&attempt)) return attempt;
    }
    if (layering->layer_count == 1) {
        StockDesign largest = {0};
        largest.layers[0].count[STOCK_SIZES - 1] = limbs;
        try_design(&attempt, baked, layering, &largest, &hard);
    }
    return attempt;
}

/* Tries the smallest single limb that holds every image. */
static StockAttempt try_one_limb(Arena *arena, const Packed *baked, const Layering *flat) {
    StockAttempt attempt = {.arena = arena, .why = {STOCK_OVER_LIMBS, -1, -1, 0}};
    int width = 0, height = 0;
    for (const Hold *hold = flat->holds.items; hold < LIST_END(flat->holds); hold++) {
        if (!hold->cel_count) continue;
        Block image = cel_image(flat, hold->cels);
        width = max_int(width, image.width);
        height = max_int(height, image.height);
        double ratio = (double)max_int(width, height) / STOCK_LARGEST_SIDE;
        if (ratio > attempt.why.ratio)
            attempt.why = (StockFailure){STOCK_OVER_LIMBS, hold->animation, hold->tick, ratio};
    }
    if (attempt.why.ratio > 1) return attempt;
    int size = 0;
    while (width > stock_width(size) || height > stock_height(size)) size++;
    StockDesign design = {0};
    design.layers[0].count[size] = 1;
    try_design(&attempt, baked, flat, &design, &(HardImages){0});
    return attempt;
}

static StockAttempt try_whole_frames(Arena *parent, const Packed *baked, int limbs) {
    Arena *arena = arena_child(parent);
    Layering flat;
    stock_make_layers(arena, baked, LAYERS_FLAT, &flat);
    StockAttempt single = try_one_limb(arena, baked, &flat);
    return single.fits || limbs == 1 ? single : try_layers(arena, baked, &flat, limbs);
}

/* Keeps the frames' parts apart, which saves tiles when a picture recurs in different frames. */
static StockAttempt try_parts(Arena *parent, const Packed *baked, int limbs) {
    Arena *arena = arena_child(parent);
    Layering layering;
    if ((stock_make_layers(arena, baked, LAYERS_BY_LIMB, &layering) ||
         stock_make_layers(arena, baked, LAYERS_BY_DEPTH, &layering)) &&
        layering.layer_count > 1 && layering.layer_count <= limbs)
        return try_layers(arena, baked, &layering, limbs);
    return (StockAttempt){.arena = arena, .why = {STOCK_OVER_LIMBS, -1, -1, INFINITY}};
}

/* Between two failures, the one that fewer pictures would mend, and then the nearer miss. */
static bool is_better(const StockAttempt *a, const StockAttempt *b) {
    if (a->fits != b->fits) return a->fits;
    if (a->fits) return b->stock.stock.count > 1 && a->tiles < b->tiles;
    if (left_pixels_out(a) != left_pixels_out(b)) return left_pixels_out(b);
    return a->why.ratio < b->why.ratio;
}

bool stock_assign_at_most(Arena *arena, const Packed *baked, int limbs, Packed *stock,
                          StockFailure *why) {
    limbs = clamp_int(limbs, 1, STOCK_MAX_LIMBS);
    StockAttempt best = try_parts(arena, baked, limbs);
    /* Whole frames would give no kept limb a limb of its own, so for those they are a last resort.
     */
    if (!baked->vocabulary.kept.count || left_pixels_out(&best)) {
        StockAttempt whole = try_whole_frames(arena, baked, limbs);
        bool by_parts = is_better(&best, &whole);
        arena_destroy(by_parts ? whole.arena : best.arena);
        if (!by_parts) best = whole;
    }
    if (best.fits) {
        *stock = best.stock;
    } else {
        *why = best.why;
        arena_destroy(best.arena);
    }
    return best.fits;
}
