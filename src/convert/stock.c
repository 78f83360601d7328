#include "convert/stock.h"

enum {
    SHORTEST_STOCK_HOLD = 2,
    TILE_BYTES = 64,
    MOST_TRIES = 12,
    /* Parts are cut again into limbs, and a part can need several. */
    STOCK_PARTS = STOCK_MAX_LIMBS / 2
};
/* The modelled error above which separate parts might beat whole frames. */
#define WORTH_PARTING 0.1

static int tile_bytes(const Packed *packed) {
    int bytes = 0;
    for (int i = 0; i < packed->blocks.count; i++)
        bytes += packed->blocks.items[i].width * packed->blocks.items[i].height;
    return bytes;
}

/* Returns by what ratio the attempt is over the engine's limits or the user's, or 0 if it fits. */
static double cut_into_limbs(const Plan *base, Attempt *attempt, StockFailure *why) {
    Packed stock;
    bool fits = (base->options->one_sprite ? stock_assign_one_limb : stock_assign_limbs)(
        attempt->arena, &attempt->packed, &stock, why);
    if (!fits) {
        attempt->over = (Overrun){LIMIT_STOCK, 0, why->animation, why->tick, false};
        return why->ratio;
    }
    attempt->packed = stock;
    int allowed = budget_resolve(base->options, false).vram_bytes;
    if (tile_bytes(&stock) <= allowed) return 0;
    attempt->over = (Overrun){LIMIT_VRAM, tile_bytes(&stock), -1, -1, false};
    *why = (StockFailure){STOCK_OVER_TILES, -1, -1, (double)tile_bytes(&stock) / allowed};
    return why->ratio;
}

/* Narrows in on the most pictures that the limbs hold. The planner's own OBJs only stand in for the
 * engine's, so they are not limited, and their bytes only steer the search. */
static Attempt fill_limbs(const Plan *base, Tactics tactics, StockFailure *why) {
    Budget budget = budget_resolve(base->options, false), loose = budget;
    loose.objs = CONSOLE_OBJS;
    loose.line_cycles = CONSOLE_LINE_CYCLES;
    loose.vram_bytes = 2 * STOCK_MAX_TILES * TILE_BYTES;
    tactics.picture_bytes = budget.vram_bytes;
    Attempt best = {.over.limit = LIMIT_STOCK};
    int fitting = 0, failing = loose.vram_bytes;
    for (int tries = 0; tries < MOST_TRIES && failing - fitting > failing / 25; tries++) {
        Attempt attempt = attempt_plan(base, loose, tactics);
        bool was_planned = !attempt.over.limit;
        double ratio = was_planned ? cut_into_limbs(base, &attempt, why) : 0;
        bool keeps = best.over.limit ? was_planned || !tries : !attempt.over.limit;
        arena_destroy(keeps ? best.arena : attempt.arena);
        if (keeps) best = attempt;
        if (!was_planned ||
            (ratio > 0 && why->limit != STOCK_OVER_TILES && why->limit != STOCK_OVER_PAGES))
            break;
        if (ratio == 0 && attempt.picture_bytes < tactics.picture_bytes * 0.9)
            break; /* it wants no more */
        *(ratio > 0 ? &failing : &fitting) =
            ratio > 0 ? attempt.picture_bytes : tactics.picture_bytes;
        tactics.picture_bytes = ratio > 0 && !fitting
                                    ? (int)(failing / ratio * 0.98)
                                    : min_int((fitting + failing) / 2, fitting * 9 / 8);
    }
    best.budget = budget;
    return best;
}

Attempt attempt_for_stock(const Plan *base, StockFailure *why) {
    Tactics tactics = attempt_first_tactics(base, budget_resolve(base->options, false));
    tactics.hold = SHORTEST_STOCK_HOLD;
    tactics.obj_cost_is_final = true;
    tactics.parts = STOCK_PARTS;
    tactics.bake_all = true;
    Attempt baked = fill_limbs(base, tactics, why);
    if (base->options->one_sprite || (!baked.over.limit && baked.error < WORTH_PARTING))
        return baked;
    tactics.bake_all = false;
    StockFailure ignored;
    Attempt parted = fill_limbs(base, tactics, &ignored);
    bool parts_win = !parted.over.limit && (baked.over.limit || parted.error < 0.8 * baked.error);
    arena_destroy(parts_win ? baked.arena : parted.arena);
    return parts_win ? parted : baked;
}
