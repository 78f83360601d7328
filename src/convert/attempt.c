#include "convert/attempt.h"

#include "base/parallel.h"
#include "convert/oversize.h"
#include "convert/target.h"
#include "exporters/spr/spr.h"
#include "format/tile_chunk.h"
#include "pack/mirror.h"
#include "pack/pack.h"
#include "plan/assign/measure.h"
#include "plan/picture/fit.h"
#include "plan/planner.h"

static int64_t count_limbs(const Scene *scene) {
    int64_t limbs = 0;
    for (const SceneAnimation *animation = scene->animations.items;
         animation < LIST_END(scene->animations); animation++)
        for (int tick = 0; tick < animation->track.tick_count; tick++)
            limbs += animation->poses[tick].count;
    return limbs;
}

Search search_prepare(Arena *arena, const Scene *scene, const Options *options,
                      const Target *target) {
    Policy policy = policy_create(options, scene->pixel_art, (Budget){0}, (PlanRequest){0});
    Search search = {arena, target, .problem = problem_measured(arena, scene, options, &policy)};
    search.widest = oversize_measure(arena, &search.problem);
    int64_t limbs = count_limbs(scene);
    search.is_large = limbs > LARGE_SCENE;
    search.patience = fmax((double)limbs / HUGE_SCENE, 1);
    return search;
}

static double work_left(const Search *search) {
    double patience =
        search->patience * (search->problem.options->effort > 1 ? THOROUGH_PATIENCE : 1);
    return patience * SEARCH_WORK - (double)search->problem.work->done;
}

bool search_has_time(const Search *search) {
    return work_left(search) > 0;
}

/* An attempt leaves some work for the next. What a trial may take does not depend on what came
 * before it, so it has the same result wherever it is made. */
static void set_deadline(const Search *search, PlanRequest request) {
    double least = search->patience * TRIAL_WORK;
    Work *work = search->problem.work;
    work->deadline =
        work->done +
        (int64_t)(request.is_trial ? least : fmax(ATTEMPT_SHARE * work_left(search), least));
}

static const Problem *surveyed_problem(Search *search, const Policy *policy) {
    const Problem **surveyed = &search->surveyed[policy->request.is_draft];
    if (*surveyed) return *surveyed;
    Problem problem = problem_surveyed(search->arena, &search->problem, policy);
    return *surveyed = arena_copy(search->arena, &problem, 1, sizeof problem);
}

/* A large scene can seldom afford whole frames, and its limbs overlap. */
int search_frame_texels(const Search *search) {
    enum { LIMB_OVERLAP = 2 };
    return oversize_usual_pixels(search) * (search->is_large ? LIMB_OVERLAP : 1);
}

PlanRequest search_request(const Search *search, Budget budget) {
    const Problem *problem = &search->problem;
    return (PlanRequest){.is_draft = !problem->options->effort && !search->is_trial &&
                                     !problem->scene->pixel_art && budget.matrices &&
                                     problem->options->blend != BLEND_DITHER,
                         .is_trial = search->is_trial,
                         .is_large = search->is_large,
                         .hold = search->target->shortest_hold,
                         .frame_pixels = budget.decode_percent ? search_frame_texels(search) : 0};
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

/* Plans only the doubtful ticks, with a file of any size. What they cannot keep, all the ticks
 * together cannot, and that would take many times as long to find. The result has no pictures. */
static Plan probe(const Search *search, const Policy *policy) {
    if (!search->doubtful.count || policy->request.most_parts || policy->request.is_draft)
        return (Plan){0};
    Budget budget = policy->budget;
    budget.file_bytes = budget.decode_percent = 0;
    PlanRequest request = {
        .is_trial = true, .only = search->doubtful, .hold = policy->request.hold};
    Policy own =
        policy_create(search->problem.options, search->problem.scene->pixel_art, budget, request);
    Arena *scratch = arena_child(search->arena);
    Problem problem = problem_surveyed(scratch, &search->problem, &own);
    Plan plan = planner_widen(scratch, &(PlanTask){&problem, &own, NULL, 0}, (Plan){0});
    arena_destroy(scratch);
    /* A search that persists finds its own cost, from all the frames. */
    return (Plan){.obj_cost = policy->effort.persists ? 0 : plan.obj_cost,
                  .violation = plan.violation};
}

static Plan plan_in_stages(Arena *arena, Search *search, const Policy *policy) {
    Plan probed = probe(search, policy);
    if (probed.violation.limit) return probed;
    PlanTask task = {surveyed_problem(search, policy), policy, bytes_without_pictures,
                     probed.obj_cost};
    if (policy->request.starts_wide) return planner_widen(arena, &task, (Plan){0});
    NarrowPlan narrow = planner_narrow(arena, &task);
    bool is_long = task.problem->frames.count > 4 * PROBE_FRAMES,
         may_fail = !narrow.plan.problem || narrow.plan.violation.limit;
    search->doubtful = (Ticks){0};
    for (int i = 0; i < narrow.overloaded.count && is_long && may_fail; i++)
        *PUSH(search->arena, &search->doubtful) = narrow.overloaded.items[i];
    if (!narrow.pressing) return narrow.plan;
    if (narrow.pressing == LIMIT_UPLOAD && policy->request.may_upload_more)
        return (Plan){.violation = {LIMIT_UPLOAD, policy->budget.upload_bytes + 1, -1, -1}};
    probed = probe(search, policy);
    if (probed.violation.limit) return probed;
    task.obj_cost = probed.obj_cost;
    Plan plan = planner_widen(arena, &task, narrow.plan);
    if (!plan.violation.limit) search->doubtful = (Ticks){0};
    return plan;
}

Attempt attempt_plan(Search *search, Budget budget, PlanRequest request) {
    const Problem *measured = &search->problem;
    Attempt attempt = {arena_child(search->arena), .budget = budget, .request = request};
    Policy *policy = NEW(attempt.arena, Policy);
    *policy = policy_create(measured->options, measured->scene->pixel_art, budget, request);
    attempt.violation = oversize_violation(&search->widest, policy);
    if (search->give_up_at > 0 && (double)measured->work->done > search->give_up_at)
        attempt.violation = (Violation){LIMIT_TARGET, 0, -1, -1};
    if (attempt.violation.limit) return attempt;
    set_deadline(search, request);
    attempt.plan = plan_in_stages(attempt.arena, search, policy);
    attempt.violation = attempt.plan.violation;
    if (attempt.violation.limit) {
        arena_destroy(attempt.plan.arena);
        return attempt;
    }
    attempt.request.starts_wide = attempt.plan.is_wide;
    attempt.error = attempt.plan.error;
    attempt.binding = attempt.plan.binding;
    attempt.picture_bytes = (int)measure_picture_bytes(&attempt.plan);
    return attempt;
}

/* Neither needs the other, so they take a thread each. */
static void pack_or_describe(void *context, int turn, const Worker *worker) {
    Attempt *attempt = context;
    if (turn == 0) {
        attempt->packed = pack_plan(attempt->arena, &attempt->plan);
        packed_add_mirrors(attempt->arena, &attempt->packed);
    } else {
        attempt->treatments = treatments_of(worker->arena, &attempt->plan);
        attempt->shortcomings = shortcomings_of(&attempt->plan, &attempt->treatments);
    }
}

void attempt_pack(Attempt *attempt) {
    Plan *plan = &attempt->plan;
    problem_progress(plan->problem);
    if (plan->policy->effort.fit_samples > 0) fit_texels(plan);
    problem_progress(plan->problem);
    parallel_for(attempt->arena, plan->policy->threads, 2, pack_or_describe, attempt);
    arena_destroy(plan->arena);
    *plan = (Plan){0};
}
