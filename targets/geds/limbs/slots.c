#include "targets/geds/limbs/slots.h"

enum { EMPTY_SLOT = -1 };

/* What each limb shows in one hold, in the character's space. */
typedef struct {
    PlacedBitmap limbs[STOCK_MAX_LIMBS];
} Slots;

/* The limbs of one size in one layer, which can stand in for each other. */
typedef struct {
    int layer, size;
    int first, count;
} SlotGroup;

/* The pages of a group's limbs in one animation. */
typedef struct {
    int animation;
    uint16_t *holders; /* for each block, a bit for each limb whose page has it */
    int load[STOCK_MAX_LIMBS];
    bool has_clear[STOCK_MAX_LIMBS];
} Pages;

typedef struct {
    Arena *arena;
    const Layering *layering;
    const StockPieces *pieces;
    Slots *slots; /* one for each hold */
    int layer_of[STOCK_MAX_LIMBS];
} Assigner;

/* The pieces that `hold` has for `group`. */
static ImagePieces pieces_for(const Assigner *assigner, const Hold *hold, SlotGroup group) {
    const Cel *cel = hold_cel(hold, group.layer);
    ImagePieces wanted = {0};
    if (!cel) return wanted;
    const ImagePieces *own = &assigner->pieces->of_image[group.layer][cel->image.index];
    Block image = cel_image(assigner->layering, cel);
    for (int i = 0; i < own->count; i++) {
        Block block = assigner->pieces->blocks.bitmaps.items[own->items[i].index];
        if (stock_size_of(block.width, block.height) == group.size)
            wanted.items[wanted.count++] = placed_through(cel->image, image, own->items[i], block);
    }
    return wanted;
}

/* Of the free limbs among `candidates`, the one with the emptiest page, or -1. */
static int emptiest(const Pages *pages, const PlacedBitmap *slots, int count, unsigned candidates) {
    int best = -1;
    for (int limb = 0; limb < count; limb++)
        if (candidates >> limb & 1 && slots[limb].index == EMPTY_SLOT &&
            (best < 0 || pages->load[limb] < pages->load[best]))
            best = limb;
    return best;
}

/* A piece whose block is already in a page goes first, to that limb, where it takes no more room.
 */
static void assign_pieces(Pages *pages, ImagePieces wanted, PlacedBitmap *slots, int count) {
    ImagePieces unassigned = {0};
    for (int limb = 0; limb < count; limb++) slots[limb].index = EMPTY_SLOT;
    for (const PlacedBitmap *piece = wanted.items; piece < wanted.items + wanted.count; piece++) {
        int limb = emptiest(pages, slots, count, pages->holders[piece->index]);
        if (limb >= 0)
            slots[limb] = *piece;
        else
            unassigned.items[unassigned.count++] = *piece;
    }
    for (const PlacedBitmap *piece = unassigned.items; piece < unassigned.items + unassigned.count;
         piece++) {
        int limb = emptiest(pages, slots, count, ~0U);
        slots[limb] = *piece;
        pages->holders[piece->index] |= 1U << limb;
        pages->load[limb]++;
    }
    for (int limb = 0; limb < count; limb++) {
        if (slots[limb].index != EMPTY_SLOT || pages->has_clear[limb]) continue;
        pages->has_clear[limb] = true;
        pages->load[limb]++;
    }
}

/* Returns the fullest page, whose ratio is at most 1 if every page fits. */
static StockFailure assign_group(const Assigner *assigner, SlotGroup group) {
    StockFailure fullest = {STOCK_OVER_PAGES, -1, -1, 0};
    Pages pages = {.animation = -1};
    for (int i = 0; i < assigner->layering->holds.count; i++) {
        const Hold *hold = &assigner->layering->holds.items[i];
        if (hold->animation != pages.animation) {
            pages = (Pages){.animation = hold->animation};
            pages.holders =
                NEW_ARRAY(assigner->arena, uint16_t, assigner->pieces->blocks.bitmaps.count);
        }
        assign_pieces(&pages, pieces_for(assigner, hold, group),
                      &assigner->slots[i].limbs[group.first], group.count);
        for (int limb = 0; limb < group.count; limb++) {
            double ratio = (double)pages.load[limb] / stock_page_blocks(group.size);
            if (ratio <= fullest.ratio) continue;
            if (fullest.ratio <= 1 || fullest.animation != hold->animation)
                fullest.tick = hold->tick;
            fullest.animation = hold->animation;
            fullest.ratio = ratio;
        }
    }
    return fullest;
}

/* Grows `group` from the most that one hold needs until its pages fit or it has `most` limbs. */
static StockFailure assign_to_fewest(const Assigner *assigner, SlotGroup *group, int most) {
    for (int i = 0; i < assigner->layering->holds.count; i++)
        group->count = max_int(
            group->count, pieces_for(assigner, &assigner->layering->holds.items[i], *group).count);
    StockFailure fullest = assign_group(assigner, *group);
    while (fullest.ratio > 1 && group->count < most) {
        group->count++;
        fullest = assign_group(assigner, *group);
    }
    return fullest;
}

/* A flip mirrors a part about its position, which is then the far edge of its block. */
static PackedPart part_of(const StockLimbs *limbs, int limb, PlacedBitmap piece, int kept) {
    return (PackedPart){.picture = piece.index,
                        .matrix = NO_MATRIX,
                        .x = (piece.x + (piece.flip_x ? limbs->width[limb] : 0)) * SUBPIXELS,
                        .y = (piece.y + (piece.flip_y ? limbs->height[limb] : 0)) * SUBPIXELS,
                        .flip_x = piece.flip_x,
                        .flip_y = piece.flip_y,
                        .kept = kept,
                        .stock_limb = limb};
}

static void write_frames(const Assigner *assigner, const Hold *hold, const Slots *slots,
                         Packed *stock) {
    PackedFrame frame = {NEW_ARRAY(assigner->arena, PackedPart, stock->stock.count), 0};
    for (const Cel *cel = hold->cels; cel < hold->cels + hold->cel_count; cel++)
        for (int limb = 0; limb < stock->stock.count; limb++)
            if (assigner->layer_of[limb] == cel->layer && slots->limbs[limb].index != EMPTY_SLOT)
                frame.parts[frame.count++] =
                    part_of(&stock->stock, limb, slots->limbs[limb], cel->kept);
    for (int tick = hold->tick; tick < hold->tick + hold->tick_count; tick++)
        stock->animations.items[hold->animation].frames[tick] = frame;
}

static void add_limbs(Assigner *assigner, SlotGroup group, StockLimbs *limbs) {
    for (; limbs->count < group.first + group.count; limbs->count++) {
        assigner->layer_of[limbs->count] = group.layer;
        limbs->width[limbs->count] = stock_width(group.size);
        limbs->height[limbs->count] = stock_height(group.size);
    }
}

bool stock_assign_slots(Arena *arena, const Layering *layering, const StockDesign *design,
                        const StockPieces *pieces, Packed *stock, StockFailure *why) {
    Assigner assigner = {
        arena, layering, pieces, NEW_ARRAY(arena, Slots, layering->holds.count), {0}};
    StockFailure fullest = {0};
    for (int layer = 0; layer < layering->layer_count; layer++)
        for (int size = STOCK_SIZES - 1; size >= 0; size--) {
            SlotGroup group = {layer, size, stock->stock.count, 0};
            StockFailure page =
                assign_to_fewest(&assigner, &group, design->layers[layer].count[size]);
            if (page.ratio > fullest.ratio) fullest = page;
            add_limbs(&assigner, group, &stock->stock);
        }
    for (int i = 0; i < layering->holds.count; i++)
        write_frames(&assigner, &layering->holds.items[i], &assigner.slots[i], stock);
    /* A character that never shows anything is still an object of one clear sprite. */
    if (!stock->stock.count) add_limbs(&assigner, (SlotGroup){.count = 1}, &stock->stock);
    if (fullest.ratio > 1) *why = fullest;
    return fullest.ratio <= 1;
}
