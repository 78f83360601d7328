#include "convert/attempt.h"

#include "convert/oversize.h"
#include "convert/target.h"
#include "exporters/spr/spr.h"
#include "format/tile_chunk.h"
#include "pack/mirror.h"
#include "pack/pack.h"
#include "plan/assign/measure.h"
#include "plan/picture/fit.h"
#include "plan/planner.h"

Search search_prepare(Arena *arena, const Scene *scene, const Options *options,
                      const Target *target) {
    Policy policy = policy_create(options, scene->pixel_art, (Budget){0}, (PlanRequest){0});
    Search search = {arena, target, .problem = problem_measured(arena, scene, options, &policy)};
    search.widest = oversize_measure(arena, &search.problem);
    return search;
}

static const Problem *surveyed_problem(Search *search, const Policy *policy) {
    const Problem **surveyed = &search->surveyed[policy->request.is_draft];
    if (*surveyed) return *surveyed;
    Problem problem = problem_surveyed(search->arena, &search->problem, policy);
    return *surveyed = arena_copy(search->arena, &problem, 1, sizeof problem);
}

PlanRequest search_request(const Search *search, Budget budget) {
    const Problem *problem = &search->problem;
    return (PlanRequest){.is_draft = !problem->options->effort && !search->is_trial &&
                                     !problem->scene->pixel_art && budget.matrices &&
                                     problem->options->blend != BLEND_DITHER,
                         .is_trial = search->is_trial,
                         .hold = search->target->shortest_hold,
                         .frame_pixels = budget.decode_percent ? oversize_usual_pixels(search) : 0};
}

typedef struct {
    bool (*work)(void *context, Report *report);
    void *context;
    Report *report;
} QuietCall;

static bool call_work(void *context) {
    const QuietCall *call = context;
    return call->work(call->context, call->report);
}

bool attempt_quietly(bool (*work)(void *context, Report *report), void *context) {
    QuietCall call = {work, context, s2s_report_create()};
    if (!call.report) arena_exhausted();
    bool succeeded = report_guard(call.report, call_work, &call);
    bool exhausted = report_first_error(call.report) == S2S_KIND_MEMORY;
    s2s_report_destroy(call.report);
    if (exhausted) arena_exhausted();
    return succeeded;
}

typedef struct {
    Encoder *encoder;
    Arena *arena;
    const Packed *packed;
    Bytes *spr;
} EncodeCall;

static bool call_encoder(void *context, Report *report) {
    const EncodeCall *call = context;
    return call->encoder(call->arena, call->packed, call->spr, report);
}

bool attempt_encode_quietly(Encoder *encoder, Arena *arena, const Packed *packed, Bytes *spr) {
    return attempt_quietly(call_encoder, &(EncodeCall){encoder, arena, packed, spr});
}

static int bytes_without_pictures(Plan *plan) {
    Arena *scratch = arena_child(plan->arena);
    Packed commands = pack_commands(scratch, plan);
    commands.has_triples = plan->policy->budget.decode_percent > 0;
    packed_add_mirrors(scratch, &commands);
    Bytes spr = {0};
    attempt_encode_quietly(encode_spr, scratch, &commands, &spr);
    arena_destroy(scratch);
    return (int)spr.size + (plan->policy->budget.decode_percent ? tile_chunk_overhead(0) : 0);
}

Attempt attempt_plan(Search *search, Budget budget, PlanRequest request) {
    const Problem *measured = &search->problem;
    Attempt attempt = {arena_child(search->arena), .budget = budget, .request = request};
    Policy *policy = NEW(attempt.arena, Policy);
    *policy = policy_create(measured->options, measured->scene->pixel_art, budget, request);
    attempt.violation = oversize_violation(&search->widest, policy);
    if (attempt.violation.limit) return attempt;
    attempt.plan = planner_run(attempt.arena, surveyed_problem(search, policy), policy,
                               bytes_without_pictures);
    attempt.violation = attempt.plan.violation;
    if (attempt.violation.limit) {
        arena_destroy(attempt.plan.arena);
        return attempt;
    }
    attempt.error = attempt.plan.error;
    attempt.binding = attempt.plan.binding;
    attempt.picture_bytes = (int)measure_picture_bytes(&attempt.plan);
    return attempt;
}

void attempt_pack(Attempt *attempt) {
    Plan *plan = &attempt->plan;
    problem_progress(plan->problem);
    if (plan->policy->effort.fit_samples > 0) fit_texels(plan);
    problem_progress(plan->problem);
    attempt->shortcomings = shortcomings_of(plan);
    attempt->treatments = treatments_of(attempt->arena, plan);
    attempt->packed = pack_plan(attempt->arena, plan);
    packed_add_mirrors(attempt->arena, &attempt->packed);
    arena_destroy(plan->arena);
    *plan = (Plan){0};
}
