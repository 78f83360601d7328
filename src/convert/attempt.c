#include "convert/attempt.h"

#include "base/parallel.h"
#include "exporters/spr.h"
#include "pack/mirror.h"
#include "pack/pack.h"
#include "plan/arts.h"
#include "plan/fit.h"
#include "plan/measure.h"
#include "plan/planner.h"

#include <limits.h>

enum {
    USUAL_OBJ_COST =
        64, /* bytes: an OBJ also takes the player's time and a share of the screen's */
    LONGEST_HOLD = 12,
    MOST_ATTEMPTS = 24
};
#define SMALLEST_SHRINK 0.55F
/* Modelled errors. Plain affine has about 0.2, so above these something better is worth a try. */
#define POOR 0.4
#define POOR_PIXEL_ART 0.25

Plan attempt_prepare(Arena *arena, const Scene *scene, const Options *options) {
    Plan base = {arena, scene, options, ideal_create(arena, scene),
                 .threads = parallel_threads(options->threads)};
    arts_measure(&base);
    return base;
}

Tactics attempt_first_tactics(const Plan *base, Budget budget) {
    bool simple = !base->options->effort && !base->scene->pixel_art && budget.matrices;
    return (Tactics){.simple = simple,
                     .survey = !simple,
                     .parts = max_int(1, budget.objs * 3 / 4),
                     .obj_cost = USUAL_OBJ_COST,
                     .hold = 1,
                     .shrink = 1};
}

typedef struct {
    Arena *arena;
    const Packed *packed;
    Bytes *spr;
    Report *report;
} EncodeCall;

static bool call_encoder(void *context) {
    const EncodeCall *call = context;
    return encode_spr(call->arena, call->packed, call->spr, call->report);
}

/* The encoder refuses only what passes a limit of the format, which a smaller plan will not. */
static bool encode_quietly(Arena *arena, const Packed *packed, Bytes *spr) {
    Report *ignored = s2s_report_create();
    if (!ignored) arena_exhausted();
    EncodeCall call = {arena, packed, spr, ignored};
    bool encoded = report_guard(ignored, call_encoder, &call);
    bool exhausted = report_first_error(ignored) == S2S_KIND_MEMORY;
    s2s_report_destroy(ignored);
    if (exhausted) arena_exhausted();
    return encoded;
}

static int fixed_bytes(const Plan *plan) {
    Packed empty = pack_empty(plan->arena, plan->scene, plan->options, &plan->budget);
    Bytes spr = {0};
    packed_add_mirrors(plan->arena, &empty);
    return plan->budget.file_bytes && encode_quietly(plan->arena, &empty, &spr) ? (int)spr.size : 0;
}

static void take_stock(const Plan *plan, Attempt *attempt) {
    attempt->error = measure_error(plan);
    for (const Shot *shot = plan->shots.items; shot < plan->shots.items + plan->shots.count;
         shot++) {
        bool forced = false;
        for (int i = 0; i < shot->shown_count; i++) forced |= shot->shown[i]->sighting->forced;
        attempt->forced += forced / (double)plan->shots.count;
    }
    for (int k = 0; k < plan->kinds.count; k++)
        for (int p = 0; p < plan->kinds.items[k]->pictures.count; p++)
            attempt->picture_bytes += plan->kinds.items[k]->pictures.items[p]->cost;
}

Attempt attempt_plan(const Plan *base, Budget budget, Tactics tactics) {
    Attempt attempt = {arena_child(base->arena), .budget = budget};
    Plan plan = *base;
    plan.arena = arena_child(attempt.arena);
    plan.budget = budget;
    plan.streamed = budget.upload_bytes > 0;
    plan.tactics = tactics;
    plan.fixed_bytes = fixed_bytes(&plan);
    attempt.over = planner_run(&plan);
    attempt.tactics = plan.tactics;
    if (!attempt.over.limit) {
        take_stock(&plan, &attempt);
        plan_progress(&plan, 0.6);
        if (plan.options->effort && !plan.scene->pixel_art) fit_texels(&plan);
        plan_progress(&plan, 0.9);
        attempt.packed = pack_plan(attempt.arena, &plan);
        packed_add_mirrors(attempt.arena, &attempt.packed);
    }
    arena_destroy(plan.arena);
    return attempt;
}

static bool shrink(Tactics *tactics, const Plan *base, Budget budget) {
    if (tactics->shrink <= SMALLEST_SHRINK || !budget.matrices || base->scene->pixel_art)
        return false;
    tactics->shrink = max_float(tactics->shrink - 0.16F, SMALLEST_SHRINK);
    return true;
}

static bool merge_more(Tactics *tactics) {
    if (tactics->bake_all) return false;
    tactics->bake_all = tactics->parts <= 8;
    tactics->parts = min_int(tactics->parts, 32) / 2 + 1;
    return true;
}

static bool hold_longer(Tactics *tactics) {
    if (tactics->hold >= LONGEST_HOLD) return false;
    tactics->hold += (tactics->hold + 1) / 2;
    return true;
}

static bool set_obj_cost(Tactics *tactics, int cost) {
    bool changes = tactics->obj_cost != cost && !tactics->obj_cost_is_final;
    if (changes) tactics->obj_cost = cost;
    tactics->obj_cost_is_final = true;
    return changes;
}

/* Gives up the least that could mend `over`. Returns false when there is nothing left to give. */
static bool tighten(Tactics *tactics, const Plan *base, Budget budget, Overrun over) {
    if (tactics->simple) {
        tactics->simple = false;
        tactics->survey = true;
        return true;
    }
    switch (over.limit) {
    case LIMIT_OBJS:
        return set_obj_cost(tactics, DEAREST_OBJ) || merge_more(tactics) ||
               shrink(tactics, base, budget);
    case LIMIT_SIZE:
        return hold_longer(tactics) || merge_more(tactics) || shrink(tactics, base, budget);
    case LIMIT_VRAM:
        if (!budget.upload_bytes) return set_obj_cost(tactics, 0) || shrink(tactics, base, budget);
        /* fall through */
    case LIMIT_UPLOAD:
        return merge_more(tactics) || set_obj_cost(tactics, 0) || shrink(tactics, base, budget);
    default: return merge_more(tactics) || set_obj_cost(tactics, 0);
    }
}

/* Returns false if the file came out too large, and lowers the cap on pictures to mend that. */
static bool encode_within_size(Attempt *attempt) {
    int limit = attempt->budget.file_bytes;
    bool encoded = encode_quietly(attempt->arena, &attempt->packed, &attempt->spr);
    if (encoded && (!limit || attempt->spr.size <= (size_t)limit)) return true;
    int excess = encoded ? (int)attempt->spr.size - limit : attempt->picture_bytes / 2;
    int retries = attempt->tactics.picture_bytes ? 4 : 1;
    attempt->tactics.picture_bytes =
        max_int(1, attempt->picture_bytes - retries * (excess + excess / 4 + limit / 500));
    attempt->over = (Overrun){LIMIT_SIZE, encoded ? (int)attempt->spr.size : INT_MAX, -1, -1};
    return false;
}

static Attempt attempt_until_it_fits(const Plan *base, Budget budget, Tactics tactics,
                                     bool may_give_up_on_vram) {
    for (int tries = 1;; tries++) {
        Attempt attempt = attempt_plan(base, budget, tactics);
        bool was_planned = !attempt.over.limit;
        if (was_planned && encode_within_size(&attempt)) return attempt;
        tactics = attempt.tactics;
        bool gives_up = may_give_up_on_vram && attempt.over.limit == LIMIT_VRAM && !tactics.simple;
        if (!was_planned) tactics.picture_bytes = 0;
        if (tries == MOST_ATTEMPTS || gives_up ||
            (!was_planned && !tighten(&tactics, base, budget, attempt.over)))
            return attempt;
        arena_destroy(attempt.arena);
    }
}

static Attempt better_of(Attempt first, Attempt second, double advantage) {
    bool second_wins =
        first.over.limit || (!second.over.limit && second.error < first.error * advantage);
    arena_destroy(second_wins ? first.arena : second.arena);
    return second_wins ? second : first;
}

/* A plan can fit and still be poor, if commands left no room for pictures or shots were baked for
 * want of anything smaller. Giving up something else may then do better. */
static Attempt attempt_within(const Plan *base, bool streamed, bool may_give_up_on_vram) {
    Budget budget = budget_resolve(base->options, streamed);
    Attempt best = attempt_until_it_fits(base, budget, attempt_first_tactics(base, budget),
                                         may_give_up_on_vram);
    for (double before = INFINITY; !best.over.limit && best.error > POOR && best.error < before;) {
        before = best.error;
        Tactics tactics = best.tactics;
        tactics.picture_bytes = 0;
        bool is_starved = budget.file_bytes && best.picture_bytes < budget.file_bytes / 2;
        if (tactics.simple ||
            !(is_starved ? hold_longer(&tactics) : best.forced > 0 && merge_more(&tactics)))
            break;
        best = better_of(best, attempt_until_it_fits(base, budget, tactics, true), 0.8);
    }
    return best;
}

Attempt attempt_for_player(const Plan *base) {
    Choice stream = base->options->stream;
    Attempt first = attempt_within(base, stream == CHOICE_YES, stream == CHOICE_AUTO);
    double poor = base->scene->pixel_art ? POOR_PIXEL_ART : POOR;
    if (stream != CHOICE_AUTO ||
        (!first.over.limit && (first.error < poor || first.tactics.simple)))
        return first;
    if (first.over.limit && first.over.limit != LIMIT_VRAM) return first;
    return better_of(first, attempt_within(base, true, false), 0.5);
}
