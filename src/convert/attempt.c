#include "convert/attempt.h"

#include "base/parallel.h"
#include "convert/bulk.h"
#include "exporters/spr/spr.h"
#include "pack/mirror.h"
#include "pack/pack.h"
#include "plan/arts.h"
#include "plan/fit.h"
#include "plan/measure.h"
#include "plan/planner.h"

#include <limits.h>

/* A modelled error at which limbs are, on average, four pixels from their places. Such a plan keeps
 * its budgets only by showing the wrong poses. */
#define UNRECOGNISABLE 8.0

Plan attempt_prepare(Arena *arena, const Scene *scene, const Options *options) {
    Plan base = {arena, scene, options, ideal_create(arena, scene),
                 .threads = parallel_threads(options->threads)};
    arts_measure(&base);
    bulk_measure(&base);
    return base;
}

Tactics attempt_first_tactics(const Plan *base, Budget budget) {
    bool simple = !base->options->effort && !base->scene->pixel_art && budget.matrices;
    return (Tactics){.simple = simple,
                     .parts = max_int(1, budget.objs * 3 / 4),
                     .obj_cost = USUAL_OBJ_COST,
                     .hold = 1,
                     .shrink = 1};
}

typedef struct {
    Encoder *encoder;
    Arena *arena;
    const Packed *packed;
    Bytes *spr;
    Report *report;
} EncodeCall;

static bool call_encoder(void *context) {
    const EncodeCall *call = context;
    return call->encoder(call->arena, call->packed, call->spr, call->report);
}

bool attempt_encode_quietly(Encoder *encoder, Arena *arena, const Packed *packed, Bytes *spr) {
    Report *ignored = s2s_report_create();
    if (!ignored) arena_exhausted();
    EncodeCall call = {encoder, arena, packed, spr, ignored};
    bool encoded = report_guard(ignored, call_encoder, &call);
    bool exhausted = report_first_error(ignored) == S2S_KIND_MEMORY;
    s2s_report_destroy(ignored);
    if (exhausted) arena_exhausted();
    return encoded;
}

static int fixed_bytes(const Plan *plan) {
    if (!plan->budget.file_bytes) return 0;
    Packed empty = pack_empty(plan->arena, plan->scene, plan->options, &plan->budget);
    Bytes spr = {0};
    packed_add_mirrors(plan->arena, &empty);
    return attempt_encode_quietly(encode_spr, plan->arena, &empty, &spr) ? (int)spr.size : 0;
}

static void take_stock(const Plan *plan, Attempt *attempt) {
    attempt->error = measure_error(plan);
    attempt->stray = measure_stray(plan);
    attempt->judder = plan->tactics.hold > 1 ? measure_judder(plan) : 0;
    for (const HeldFrame *shot = plan->shots.items; shot < LIST_END(plan->shots); shot++) {
        bool forced = false;
        for (int i = 0; i < shot->shown_count; i++) forced |= shot->shown[i]->sighting->forced;
        attempt->forced += forced / (double)plan->shots.count;
    }
    for (int k = 0; k < plan->kinds.count; k++)
        for (int p = 0; p < plan->kinds.items[k]->pictures.count; p++)
            attempt->picture_bytes += plan->kinds.items[k]->pictures.items[p]->cost;
}

static Overrun what_starved(const Plan *plan) {
    const Budget *budget = &plan->budget;
    if (plan->pinch.limit && !plan->streamed) return plan->pinch;
    if (plan->streamed || plan->picture_bytes < budget->vram_bytes)
        return (Overrun){LIMIT_SIZE, 2 * budget->file_bytes, -1, -1, false};
    return (Overrun){LIMIT_VRAM, 2 * budget->vram_bytes, -1, -1, false};
}

Attempt attempt_plan(const Plan *base, Budget budget, Tactics tactics) {
    Attempt attempt = {arena_child(base->arena), .budget = budget};
    Plan plan = *base;
    plan.arena = arena_child(attempt.arena);
    plan.budget = budget;
    plan.streamed = budget.upload_bytes > 0;
    plan.tactics = tactics;
    plan.fixed_bytes = fixed_bytes(&plan);
    attempt.over = bulk_overrun(base, budget, tactics.shrink);
    if (!attempt.over.limit) attempt.over = planner_run(&plan);
    attempt.tactics = plan.tactics;
    if (!attempt.over.limit) take_stock(&plan, &attempt);
    if (attempt.error > UNRECOGNISABLE && plan.options->target == TARGET_DS)
        attempt.over = what_starved(&plan);
    if (!attempt.over.limit) {
        plan_progress(&plan, 0.6);
        if (plan.options->effort && !plan.scene->pixel_art) fit_texels(&plan);
        plan_progress(&plan, 0.9);
        attempt.packed = pack_plan(attempt.arena, &plan);
        packed_add_mirrors(attempt.arena, &attempt.packed);
    }
    arena_destroy(plan.arena);
    return attempt;
}

bool attempt_encode(Attempt *attempt) {
    int limit = attempt->budget.file_bytes;
    bool encoded =
        attempt_encode_quietly(encode_spr, attempt->arena, &attempt->packed, &attempt->spr);
    if (encoded && (!limit || attempt->spr.size <= (size_t)limit)) return true;
    /* The encoder refuses only what passes a limit of the format, which a smaller plan will not. */
    int excess = encoded ? (int)attempt->spr.size - limit : attempt->picture_bytes / 2;
    int retries = attempt->tactics.picture_bytes ? 4 : 1;
    attempt->tactics.picture_bytes =
        max_int(1, attempt->picture_bytes - retries * (excess + excess / 4 + limit / 500));
    attempt->over =
        (Overrun){LIMIT_SIZE, encoded ? (int)attempt->spr.size : INT_MAX, -1, -1, false};
    return false;
}
