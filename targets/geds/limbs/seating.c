#include "targets/geds/limbs/seating.h"

enum { EMPTY_SEAT = -1 };

/* What each limb shows in one hold, in the character's space. */
typedef struct {
    PlacedBitmap limbs[STOCK_MAX_LIMBS];
} Seats;

/* The limbs of one size in one lane, which can stand in for each other. */
typedef struct {
    int lane, size;
    int first, count;
} Bench;

/* The pages of a bench's limbs in one animation. */
typedef struct {
    int animation;
    uint16_t *holders; /* for each block, a bit for each limb whose page has it */
    int load[STOCK_MAX_LIMBS];
    bool has_clear[STOCK_MAX_LIMBS];
} Pages;

typedef struct {
    Arena *arena;
    const Layering *layering;
    const Cutting *cutting;
    Seats *seats; /* one for each hold */
    int lane_of[STOCK_MAX_LIMBS];
} Usher;

/* The blocks that `hold` has for `bench`. */
static LimbCut blocks_for(const Usher *usher, const Hold *hold, Bench bench) {
    const Layer *layer = hold_layer(hold, bench.lane);
    LimbCut wanted = {0};
    if (!layer) return wanted;
    const LimbCut *cut = &usher->cutting->cuts[bench.lane][layer->image.index];
    Block image = usher->layering->lanes[bench.lane].images.bitmaps.items[layer->image.index];
    for (int i = 0; i < cut->count; i++) {
        Block block = usher->cutting->blocks.bitmaps.items[cut->stamps[i].index];
        if (stock_size_of(block.width, block.height) == bench.size)
            wanted.stamps[wanted.count++] =
                stamp_through(layer->image, image, cut->stamps[i], block);
    }
    return wanted;
}

/* Of the free limbs among `candidates`, the one with the emptiest page, or -1. */
static int emptiest(const Pages *pages, const PlacedBitmap *seats, int count, unsigned candidates) {
    int best = -1;
    for (int limb = 0; limb < count; limb++)
        if (candidates >> limb & 1 && seats[limb].index == EMPTY_SEAT &&
            (best < 0 || pages->load[limb] < pages->load[best]))
            best = limb;
    return best;
}

/* Blocks that a page already has choose first, since they cost nothing there. */
static void seat_blocks(Pages *pages, LimbCut wanted, PlacedBitmap *seats, int count) {
    LimbCut unseated = {0};
    for (int limb = 0; limb < count; limb++) seats[limb].index = EMPTY_SEAT;
    for (const PlacedBitmap *stamp = wanted.stamps; stamp < wanted.stamps + wanted.count; stamp++) {
        int limb = emptiest(pages, seats, count, pages->holders[stamp->index]);
        *(limb >= 0 ? &seats[limb] : &unseated.stamps[unseated.count++]) = *stamp;
    }
    for (const PlacedBitmap *stamp = unseated.stamps; stamp < unseated.stamps + unseated.count;
         stamp++) {
        int limb = emptiest(pages, seats, count, ~0U);
        seats[limb] = *stamp;
        pages->holders[stamp->index] |= 1U << limb;
        pages->load[limb]++;
    }
    for (int limb = 0; limb < count; limb++) {
        if (seats[limb].index != EMPTY_SEAT || pages->has_clear[limb]) continue;
        pages->has_clear[limb] = true;
        pages->load[limb]++;
    }
}

/* Returns the fullest page, whose ratio is at most 1 if every page fits. */
static StockFailure seat_bench(const Usher *usher, Bench bench) {
    StockFailure fullest = {STOCK_OVER_PAGES, -1, -1, 0};
    Pages pages = {.animation = -1};
    for (int i = 0; i < usher->layering->holds.count; i++) {
        const Hold *hold = &usher->layering->holds.items[i];
        if (hold->animation != pages.animation) {
            pages = (Pages){.animation = hold->animation};
            pages.holders = NEW_ARRAY(usher->arena, uint16_t, usher->cutting->blocks.bitmaps.count);
        }
        seat_blocks(&pages, blocks_for(usher, hold, bench), &usher->seats[i].limbs[bench.first],
                    bench.count);
        for (int limb = 0; limb < bench.count; limb++) {
            double ratio = (double)pages.load[limb] / stock_page_blocks(bench.size);
            if (ratio <= fullest.ratio) continue;
            if (fullest.ratio <= 1 || fullest.animation != hold->animation)
                fullest.tick = hold->tick;
            fullest.animation = hold->animation;
            fullest.ratio = ratio;
        }
    }
    return fullest;
}

/* Grows `bench` from the most that one hold needs until its pages fit or it has `most` limbs. */
static StockFailure seat_fewest(const Usher *usher, Bench *bench, int most) {
    for (int i = 0; i < usher->layering->holds.count; i++)
        bench->count = max_int(bench->count,
                               blocks_for(usher, &usher->layering->holds.items[i], *bench).count);
    StockFailure fullest = seat_bench(usher, *bench);
    while (fullest.ratio > 1 && bench->count < most) {
        bench->count++;
        fullest = seat_bench(usher, *bench);
    }
    return fullest;
}

/* A flip mirrors a part about its position, which is then the far edge of its block. */
static PackedPart part_of(const StockLimbs *limbs, int limb, PlacedBitmap stamp, int kept) {
    return (PackedPart){.picture = stamp.index,
                        .matrix = NO_MATRIX,
                        .x = (stamp.x + (stamp.flip_x ? limbs->width[limb] : 0)) * SUBPIXELS,
                        .y = (stamp.y + (stamp.flip_y ? limbs->height[limb] : 0)) * SUBPIXELS,
                        .flip_x = stamp.flip_x,
                        .flip_y = stamp.flip_y,
                        .kept = kept,
                        .stock_limb = limb};
}

static void write_frames(const Usher *usher, const Hold *hold, const Seats *seats, Packed *stock) {
    PackedFrame frame = {NEW_ARRAY(usher->arena, PackedPart, stock->stock.count), 0};
    for (const Layer *layer = hold->layers; layer < hold->layers + hold->layer_count; layer++)
        for (int limb = 0; limb < stock->stock.count; limb++)
            if (usher->lane_of[limb] == layer->lane && seats->limbs[limb].index != EMPTY_SEAT)
                frame.parts[frame.count++] =
                    part_of(&stock->stock, limb, seats->limbs[limb], layer->kept);
    for (int tick = hold->tick; tick < hold->tick + hold->tick_count; tick++)
        stock->animations.items[hold->animation].frames[tick] = frame;
}

static void add_limbs(Usher *usher, Bench bench, StockLimbs *limbs) {
    for (; limbs->count < bench.first + bench.count; limbs->count++) {
        usher->lane_of[limbs->count] = bench.lane;
        limbs->width[limbs->count] = stock_width(bench.size);
        limbs->height[limbs->count] = stock_height(bench.size);
    }
}

bool stock_seat(Arena *arena, const Layering *layering, const StockDesign *design,
                const Cutting *cutting, Packed *stock, StockFailure *why) {
    Usher usher = {arena, layering, cutting, NEW_ARRAY(arena, Seats, layering->holds.count), {0}};
    StockFailure fullest = {0};
    for (int lane = 0; lane < layering->lane_count; lane++)
        for (int size = STOCK_SIZES - 1; size >= 0; size--) {
            Bench bench = {lane, size, stock->stock.count, 0};
            StockFailure page = seat_fewest(&usher, &bench, design->lanes[lane].count[size]);
            if (page.ratio > fullest.ratio) fullest = page;
            add_limbs(&usher, bench, &stock->stock);
        }
    for (int i = 0; i < layering->holds.count; i++)
        write_frames(&usher, &layering->holds.items[i], &usher.seats[i], stock);
    /* A character that never shows anything is still an object of one clear sprite. */
    if (!stock->stock.count) add_limbs(&usher, (Bench){.count = 1}, &stock->stock);
    if (fullest.ratio > 1) *why = fullest;
    return fullest.ratio <= 1;
}
