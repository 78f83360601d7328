#include "convert/attempt.h"

#include "base/parallel.h"
#include "convert/oversize.h"
#include "exporters/spr/spr.h"
#include "pack/mirror.h"
#include "pack/pack.h"
#include "plan/assign/measure.h"
#include "plan/model/image_model.h"
#include "plan/picture/fit.h"
#include "plan/planner.h"

#include <limits.h>

/* A modelled error at which limbs are, on average, four pixels from their places. Such a plan keeps
 * its budgets only by showing the wrong poses. */
#define UNRECOGNISABLE 8.0

Plan attempt_prepare(Arena *arena, const Scene *scene, const Options *options) {
    Plan base = {arena, scene, options, ideal_create(arena, scene),
                 .threads = parallel_threads(options->threads)};
    image_models_measure(&base);
    oversize_measure(&base);
    return base;
}

Concessions attempt_first_concessions(const Plan *base, Budget budget) {
    bool simple = !base->options->effort && !base->scene->pixel_art && budget.matrices;
    return (Concessions){.simple = simple,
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
    attempt->judder = plan->concessions.hold > 1 ? measure_judder(plan) : 0;
    for (const HeldFrame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        bool forced = false;
        for (int i = 0; i < frame->shown_count; i++) forced |= frame->shown[i]->pose->forced;
        attempt->forced += forced / (double)plan->frames.count;
    }
    for (int k = 0; k < plan->classes.count; k++)
        for (int p = 0; p < plan->classes.items[k]->pictures.count; p++)
            attempt->picture_bytes += plan->classes.items[k]->pictures.items[p]->cost;
}

static Violation what_starved(const Plan *plan) {
    const Budget *budget = &plan->budget;
    if (plan->binding.limit && !plan->streamed) return plan->binding;
    if (plan->streamed || plan->picture_bytes < budget->vram_bytes)
        return (Violation){LIMIT_SIZE, 2 * budget->file_bytes, -1, -1, false};
    return (Violation){LIMIT_VRAM, 2 * budget->vram_bytes, -1, -1, false};
}

Attempt attempt_plan(const Plan *base, Budget budget, Concessions concessions) {
    Attempt attempt = {arena_child(base->arena), .budget = budget};
    Plan plan = *base;
    plan.arena = arena_child(attempt.arena);
    plan.budget = budget;
    plan.streamed = budget.upload_bytes > 0;
    plan.concessions = concessions;
    plan.fixed_bytes = fixed_bytes(&plan);
    attempt.violation = oversize_violation(base, budget, concessions.shrink);
    if (!attempt.violation.limit) attempt.violation = planner_run(&plan);
    attempt.concessions = plan.concessions;
    if (!attempt.violation.limit) take_stock(&plan, &attempt);
    if (attempt.error > UNRECOGNISABLE && plan.options->target == TARGET_DS)
        attempt.violation = what_starved(&plan);
    if (!attempt.violation.limit) {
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
    int retries = attempt->concessions.picture_bytes ? 4 : 1;
    attempt->concessions.picture_bytes =
        max_int(1, attempt->picture_bytes - retries * (excess + excess / 4 + limit / 500));
    attempt->violation =
        (Violation){LIMIT_SIZE, encoded ? (int)attempt->spr.size : INT_MAX, -1, -1, false};
    return false;
}
