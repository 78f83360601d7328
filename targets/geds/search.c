/* Planning for libgeds: the same planner, with no matrices and as many pictures as its limbs hold.
 */
#include "targets/geds/geds.h"
#include "targets/geds/limbs/layout.h"
#include "targets/geds/limbs/limbs.h"
#include "targets/targets.h"

#include <limits.h>

enum {
    SHORTEST_STOCK_HOLD = 2,
    TILE_BYTES = 64,
    ROOM = 2 * STOCK_MAX_TILES * TILE_BYTES, /* the planner never needs more */
    MOST_TRIES = 12,
    /* Parts are cut again into limbs, and a part can need several. */
    STOCK_PARTS = STOCK_MAX_LIMBS / 2
};
/* The modelled error above which separate parts might beat whole frames. */
#define WORTH_PARTING 0.1

static Budget stock_budget(const Options *options) {
    Options stock = *options;
    stock.budget.boundary = STOCK_BOUNDARY;
    Budget budget = budget_resolve(&stock, false);
    budget.objs = min_int(budget.objs, STOCK_MAX_LIMBS);
    budget.matrices = 0;
    return budget;
}

static int file_bytes(Attempt *attempt) {
    Bytes spr = {0};
    return attempt_encode_quietly(encode_geds, attempt->arena, &attempt->packed, &spr)
               ? (int)spr.size
               : 0;
}

/* The engine's limbs are all in OAM on every tick, so at worst they share one scanline. */
static double check_lines(const Packed *stock, Budget budget, Attempt *attempt, StockFailure *why) {
    int cycles = 0;
    for (int i = 0; i < stock->stock.count; i++) cycles += stock->stock.width[i];
    if (cycles <= budget.line_cycles) return 0;
    attempt->violation = (Violation){LIMIT_LINE_CYCLES, cycles, -1, -1};
    *why = (StockFailure){STOCK_OVER_LIMBS, -1, -1, (double)cycles / budget.line_cycles};
    return why->ratio;
}

/* Returns by what ratio the attempt is over the engine's limits or the user's, or 0 if it fits. */
static double cut_into_limbs(Search *search, Budget budget, Attempt *attempt, StockFailure *why) {
    Packed stock;
    int limbs = search->problem.options->one_sprite ? 1 : budget.objs;
    if (!stock_assign_at_most(attempt->arena, &attempt->packed, limbs, &stock, why)) {
        attempt->violation = (Violation){LIMIT_TARGET, 0, why->animation, why->tick};
        return why->ratio;
    }
    attempt->packed = stock;
    int bytes = stock_lay_tiles(attempt->arena, &stock).count * TILE_BYTES;
    int size = budget.file_bytes ? file_bytes(attempt) : 0;
    if (bytes <= budget.vram_bytes && size <= budget.file_bytes)
        return check_lines(&stock, budget, attempt, why);
    bool is_vram = bytes > budget.vram_bytes;
    attempt->violation =
        (Violation){is_vram ? LIMIT_VRAM : LIMIT_SIZE, is_vram ? bytes : size, -1, -1};
    *why = (StockFailure){STOCK_OVER_TILES, -1, -1,
                          is_vram ? (double)bytes / budget.vram_bytes
                                  : (double)size / budget.file_bytes};
    return why->ratio;
}

static int pictures_shown(Arena *arena, const Packed *packed, int animation) {
    const PackedAnimation *shown = &packed->animations.items[animation];
    bool *seen = NEW_ARRAY(arena, bool, packed->pictures.count);
    int count = 0;
    for (const PackedFrame *frame = shown->frames; frame < shown->frames + shown->track.tick_count;
         frame++)
        for (int i = 0; i < frame->count; i++) {
            count += !seen[frame->parts[i].picture];
            seen[frame->parts[i].picture] = true;
        }
    return count;
}

/* Plans and cuts, capping the pictures of each animation that overfills its pages. */
static Attempt fill_pages(Search *search, Budget budget, PlanRequest request, StockFailure *why,
                          double *ratio) {
    int animations = search->problem.scene->animations.count,
        *picture_caps = NEW_ARRAY(search->arena, int, animations);
    for (int a = 0; a < animations; a++) picture_caps[a] = INT_MAX;
    request.picture_caps = picture_caps;
    /* The planner's own OBJs only stand in for the engine's, and their bytes only steer the search.
     */
    Budget loose = {CONSOLE_OBJS, 0, CONSOLE_LINE_CYCLES, budget.boundary, .vram_bytes = ROOM};
    for (int tries = 0;; tries++) {
        Attempt attempt = attempt_plan(search, loose, request);
        *ratio = 0;
        if (attempt.violation.limit) {
            *why = (StockFailure){STOCK_OVER_TILES, -1, -1,
                                  fmax((double)attempt.violation.needed / budget.vram_bytes, 1.01)};
            attempt.violation.limit = LIMIT_TARGET;
            return attempt;
        }
        attempt_pack(&attempt);
        *ratio = cut_into_limbs(search, budget, &attempt, why);
        int a = why->animation;
        if (*ratio == 0 || why->limit != STOCK_OVER_PAGES || a < 0 || a >= animations ||
            tries == 4 * animations)
            return attempt;
        int fewer = (int)(pictures_shown(attempt.arena, &attempt.packed, a) / *ratio);
        if (fewer < 1 || fewer >= picture_caps[a]) return attempt;
        picture_caps[a] = fewer;
        arena_destroy(attempt.arena);
    }
}

/* Narrows in on the most pictures that the limbs hold. */
static Attempt fill_limbs(Search *search, PlanRequest request, StockFailure *why) {
    Budget budget = stock_budget(search->problem.options);
    request.picture_bytes = budget.vram_bytes;
    Attempt best = {.violation.limit = LIMIT_TARGET};
    int fitting = 0, failing = ROOM;
    for (int tries = 0; tries < MOST_TRIES && failing - fitting > failing / 25; tries++) {
        double ratio;
        StockFailure cause = {0};
        Attempt attempt = fill_pages(search, budget, request, &cause, &ratio);
        bool is_planned = ratio > 0 || !attempt.violation.limit;
        bool keeps = best.violation.limit ? is_planned || !tries : !attempt.violation.limit;
        arena_destroy(keeps ? best.arena : attempt.arena);
        if (keeps) best = attempt;
        if (keeps) *why = cause;
        if (!is_planned ||
            (ratio > 0 && cause.limit != STOCK_OVER_TILES && cause.limit != STOCK_OVER_PAGES))
            break;
        if (ratio == 0 && attempt.picture_bytes < request.picture_bytes * 0.9)
            break; /* it wants no more */
        if (ratio > 0)
            failing = attempt.picture_bytes;
        else
            fitting = request.picture_bytes;
        request.picture_bytes = ratio > 0 && !fitting
                                    ? (int)(failing / ratio * 0.98)
                                    : min_int((fitting + failing) / 2, fitting * 9 / 8);
    }
    best.budget = budget;
    return best;
}

static Attempt bake_or_part(Search *search, StockFailure *why) {
    PlanRequest request = search_request(search, stock_budget(search->problem.options));
    request.most_parts = 1;
    Attempt baked = fill_limbs(search, request, why);
    if (search->problem.options->one_sprite ||
        (!baked.violation.limit && baked.error < WORTH_PARTING))
        return baked;
    request.most_parts = STOCK_PARTS;
    StockFailure ignored;
    Attempt parted = fill_limbs(search, request, &ignored);
    bool parts_win =
        !parted.violation.limit && (baked.violation.limit || parted.error < 0.8 * baked.error);
    arena_destroy(parts_win ? baked.arena : parted.arena);
    return parts_win ? parted : baked;
}

static Attempt search_for_stock(Search *search) {
    static const char *const limits[] = {
        [STOCK_OVER_TILES] = "the 1024 tiles that libgeds allows",
        [STOCK_OVER_PAGES] = "the pages of blocks that libgeds allows",
        [STOCK_OVER_LIMBS] = "the area of the 12 limbs that libgeds allows",
        [STOCK_OVER_REACH] = "the distance from the origin that libgeds allows"};
    StockFailure why = {0};
    Attempt attempt = bake_or_part(search, &why);
    bool is_script = why.limit == STOCK_OVER_LIMBS && search->problem.options->one_sprite;
    attempt.target_limit =
        is_script ? "the one 32x32 sprite of a script that libgeds allows" : limits[why.limit];
    attempt.target_ratio = why.ratio;
    return attempt;
}

const Target geds_target = {.has_own_limits = true,
                            .shortest_hold = SHORTEST_STOCK_HOLD,
                            .search = search_for_stock,
                            .encode = encode_geds};
