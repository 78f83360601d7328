#include "convert/attempt.h"

#include "convert/oversize.h"
#include "convert/target.h"
#include "exporters/spr/spr.h"
#include "pack/mirror.h"
#include "pack/pack.h"
#include "plan/assign/measure.h"
#include "plan/picture/fit.h"
#include "plan/planner.h"
#include "plan/tuning.h"

#include <limits.h>

Search search_prepare(Arena *arena, const Scene *scene, const Options *options,
                      const Target *target) {
    Policy policy = policy_create(options, scene->pixel_art, (Budget){0}, (Concessions){0});
    Search search = {arena, target, .problem = problem_measured(arena, scene, options, &policy)};
    search.widest = oversize_measure(arena, &search.problem);
    return search;
}

static const Problem *surveyed_problem(Search *search, const Policy *policy) {
    Surveyed wanted = {policy->concessions.hold, policy->concessions.is_draft, NULL};
    for (const Surveyed *old = search->surveyed.items; old < LIST_END(search->surveyed); old++)
        if (old->hold == wanted.hold && old->is_draft == wanted.is_draft) return old->problem;
    Problem problem = problem_surveyed(search->arena, &search->problem, policy);
    wanted.problem = arena_copy(search->arena, &problem, 1, sizeof problem);
    *PUSH(search->arena, &search->surveyed) = wanted;
    return wanted.problem;
}

Concessions attempt_first_concessions(const Search *search, Budget budget) {
    const Problem *problem = &search->problem;
    return (Concessions){.is_draft = !problem->options->effort && !problem->scene->pixel_art &&
                                     budget.matrices,
                         .parts = max_int(1, budget.objs * 3 / 4),
                         .obj_cost = USUAL_OBJ_COST,
                         .hold = search->target->shortest_hold,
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

static int bytes_without_pictures(Plan *plan) {
    Arena *scratch = arena_child(plan->arena);
    Packed commands = pack_commands(scratch, plan);
    packed_add_mirrors(scratch, &commands);
    Bytes spr = {0};
    attempt_encode_quietly(encode_spr, scratch, &commands, &spr);
    arena_destroy(scratch);
    return (int)spr.size;
}

static void take_stock(const Plan *plan, Attempt *attempt) {
    attempt->error = measure_error(plan);
    attempt->stray = measure_stray(plan);
    attempt->judder = plan->policy->concessions.hold > 1 ? measure_judder(plan) : 0;
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        bool forced = false;
        for (int i = 0; i < frame->shown_count; i++) forced |= frame->shown[i]->pose->forced;
        attempt->forced += forced / (double)plan->frames.count;
    }
    for (int k = 0; k < plan->classes.count; k++)
        for (int p = 0; p < plan->classes.items[k]->pictures.count; p++)
            attempt->picture_bytes += plan->classes.items[k]->pictures.items[p]->cost;
}

static Violation what_starved(const Plan *plan) {
    const Budget *budget = &plan->policy->budget;
    if (plan->binding.limit && !budget->upload_bytes) return plan->binding;
    if (budget->upload_bytes || (budget->file_bytes && budget->file_bytes <= budget->vram_bytes))
        return (Violation){LIMIT_SIZE, 2 * budget->file_bytes, -1, -1, false};
    return (Violation){LIMIT_VRAM, 2 * budget->vram_bytes, -1, -1, false};
}

Attempt attempt_plan(Search *search, Budget budget, Concessions concessions) {
    const Problem *measured = &search->problem;
    Attempt attempt = {arena_child(search->arena), .budget = budget, .concessions = concessions};
    Policy policy =
        policy_create(measured->options, measured->scene->pixel_art, budget, concessions);
    attempt.violation = oversize_violation(&search->widest, &policy);
    if (attempt.violation.limit) return attempt;
    Plan plan = plan_create(arena_child(attempt.arena), surveyed_problem(search, &policy), &policy);
    attempt.violation = planner_run(&plan, bytes_without_pictures);
    attempt.concessions.obj_cost = plan.obj_cost;
    if (!attempt.violation.limit) {
        take_stock(&plan, &attempt);
        attempt.starved = what_starved(&plan);
        problem_progress(measured, 0.6);
        if (policy.effort.fit_samples > 0) fit_texels(&plan);
        problem_progress(measured, 0.9);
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
