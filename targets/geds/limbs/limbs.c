/* frames -> lanes of images -> a design of limb sizes -> blocks -> a limb for each block. */
#include "targets/geds/limbs/limbs.h"

#include "targets/geds/limbs/layout.h"
#include "targets/geds/limbs/seating.h"

enum { STOCK_BOUNDARY = 64 };

typedef struct {
    Arena *arena; /* holds everything below */
    bool fits;
    Packed stock;
    int tiles;
    StockFailure why;
} Attempt;

static Packed without_pictures(Arena *arena, const Packed *baked) {
    Packed stock = {.bpp = 8,
                    .boundary = STOCK_BOUNDARY,
                    .scale = baked->scale,
                    .first_color = baked->first_color,
                    .color_count = baked->color_count,
                    .fixed_palette = baked->fixed_palette,
                    .roundings = baked->roundings,
                    .vocabulary = baked->vocabulary};
    for (int i = 0; i < COUNT_OF(stock.colors); i++) stock.colors[i] = baked->colors[i];
    for (int a = 0; a < baked->animations.count; a++) {
        Track track = baked->animations.items[a].track;
        *PUSH(arena, &stock.animations) =
            (PackedAnimation){NEW_ARRAY(arena, PackedFrame, track.tick_count), track};
    }
    return stock;
}

static void add_pictures(Arena *arena, const BitmapSet *blocks, Packed *stock) {
    for (int i = 0; i < blocks->bitmaps.count; i++) {
        PackedLook *look = NEW(arena, PackedLook);
        *look = (PackedLook){NO_SKIN, NEW(arena, PackedPiece), 1};
        look->pieces->block = i;
        *PUSH(arena, &stock->blocks) = blocks->bitmaps.items[i];
        *PUSH(arena, &stock->pictures) = (PackedPicture){look, 1};
    }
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
static void try_design(Attempt *attempt, const Packed *baked, const Layering *layering,
                       const StockDesign *design, HardImages *hard) {
    Cutting cutting;
    attempt->why = (StockFailure){0};
    if (!stock_cut(attempt->arena, layering, design, &cutting, hard, &attempt->why)) return;
    attempt->stock = without_pictures(attempt->arena, baked);
    add_pictures(attempt->arena, &cutting.blocks, &attempt->stock);
    bool seated =
        stock_seat(attempt->arena, layering, design, &cutting, &attempt->stock, &attempt->why);
    attempt->tiles = stock_lay_tiles(attempt->arena, &attempt->stock).count;
    double ratio = (double)attempt->tiles / STOCK_MAX_TILES;
    if (ratio > 1 && ratio > attempt->why.ratio)
        attempt->why = (StockFailure){STOCK_OVER_TILES, -1, -1, ratio};
    attempt->fits = within_reach(&attempt->stock, &attempt->why) && seated && ratio <= 1;
}

static bool left_pixels_out(const Attempt *attempt) {
    return !attempt->fits && attempt->why.limit == STOCK_OVER_LIMBS;
}

/* A design comes from a few of the images, so it is made again when it fails on another. */
static Attempt try_lanes(Arena *arena, const Packed *baked, const Layering *layering, int limbs) {
    Attempt attempt = {.arena = arena};
    HardImages hard = {0};
    for (int round = 0; round <= STOCK_MAX_HARD_IMAGES; round++) {
        StockDesign design = stock_design(arena, layering, limbs, &hard);
        try_design(&attempt, baked, layering, &design, &hard);
        if (!left_pixels_out(&attempt)) return attempt;
    }
    if (layering->lane_count == 1) {
        StockDesign largest = {0};
        largest.lanes[0].count[STOCK_SIZES - 1] = limbs;
        try_design(&attempt, baked, layering, &largest, &hard);
    }
    return attempt;
}

static StockFailure too_large_for_one(const Layering *flat) {
    StockFailure why = {STOCK_OVER_LIMBS, -1, -1, 0};
    for (int i = 0; i < flat->holds.count; i++) {
        const Hold *hold = &flat->holds.items[i];
        if (!hold->layer_count) continue;
        Block image = flat->lanes[0].images.bitmaps.items[hold->layers[0].image.index];
        double ratio = (double)max_int(image.width, image.height) / STOCK_LARGEST_SIDE;
        if (ratio > why.ratio)
            why = (StockFailure){STOCK_OVER_LIMBS, hold->animation, hold->tick, ratio};
    }
    return why;
}

static Attempt try_one_limb(Arena *arena, const Packed *baked, const Layering *flat) {
    Attempt attempt = {.arena = arena};
    StockDesign design;
    if (stock_design_one_limb(flat, &design))
        try_design(&attempt, baked, flat, &design, &(HardImages){0});
    else
        attempt.why = too_large_for_one(flat);
    return attempt;
}

static Attempt try_whole_frames(Arena *parent, const Packed *baked, int limbs) {
    Arena *arena = arena_child(parent);
    Layering flat;
    stock_layer(arena, baked, LANES_FLAT, &flat);
    Attempt single = try_one_limb(arena, baked, &flat);
    return single.fits || limbs == 1 ? single : try_lanes(arena, baked, &flat, limbs);
}

/* Keeps the frames' own parts apart, which repays pictures that recur in other company. */
static Attempt try_parts(Arena *parent, const Packed *baked, int limbs) {
    Arena *arena = arena_child(parent);
    Layering layering;
    if ((stock_layer(arena, baked, LANES_BY_LIMB, &layering) ||
         stock_layer(arena, baked, LANES_BY_DEPTH, &layering)) &&
        layering.lane_count > 1 && layering.lane_count <= limbs)
        return try_lanes(arena, baked, &layering, limbs);
    return (Attempt){.arena = arena, .why = {STOCK_OVER_LIMBS, -1, -1, INFINITY}};
}

/* Between two failures, the one that fewer pictures would mend, and then the nearer miss. */
static bool is_better(const Attempt *a, const Attempt *b) {
    if (a->fits != b->fits) return a->fits;
    if (a->fits) return b->stock.stock.count > 1 && a->tiles < b->tiles;
    if (left_pixels_out(a) != left_pixels_out(b)) return left_pixels_out(b);
    return a->why.ratio < b->why.ratio;
}

static bool conclude(const Attempt *attempt, Packed *stock, StockFailure *why) {
    if (attempt->fits) {
        *stock = attempt->stock;
    } else {
        *why = attempt->why;
        arena_destroy(attempt->arena);
    }
    return attempt->fits;
}

bool stock_assign_at_most(Arena *arena, const Packed *baked, int limbs, Packed *stock,
                          StockFailure *why) {
    limbs = clamp_int(limbs, 1, STOCK_MAX_LIMBS);
    Attempt parts = try_parts(arena, baked, limbs);
    if (baked->vocabulary.kept.count && !left_pixels_out(&parts))
        return conclude(&parts, stock, why);
    Attempt whole = try_whole_frames(arena, baked, limbs);
    bool by_parts = is_better(&parts, &whole);
    arena_destroy(by_parts ? whole.arena : parts.arena);
    return conclude(by_parts ? &parts : &whole, stock, why);
}
