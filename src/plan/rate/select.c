#include "plan/rate/select.h"

#include "plan/rate/allocation.h"
#include "plan/tuning.h"

#include <float.h>

enum {
    BYTES_PER_FRAME = 4,
    BYTES_PER_POSE = 5, /* a word, and now and then a second or a matrix */
    LAMBDA_TRIALS = 7
};

typedef enum { BAKE_FORCED, BAKE_SOME, BAKE_ALL } Baking;

typedef struct {
    Solver *solver;
    Plan *plan;
    const CandidateSet *sets;
    Arena *scratch;
    /* For each class and each pose in its sample: its error as parts, and the bytes that it
     * answers for. */
    float **errors, **bytes;
} Selector;

int select_room(const Solver *solver, int64_t command_bytes) {
    const Plan *plan = solver->plan;
    int64_t room = plan->policy->tile_bytes;
    int64_t in_file = plan->policy->budget.file_bytes - solver->fixed_bytes - command_bytes;
    if (plan->policy->budget.file_bytes && in_file < room) room = in_file;
    if (plan->policy->concessions.picture_bytes && plan->policy->concessions.picture_bytes < room)
        room = plan->policy->concessions.picture_bytes;
    return room > 0 ? (int)room : 0;
}

float select_parting_error(const Plan *plan, const Frame *frame, const Run *run) {
    float error = -run->whole.rounding_error;
    for (int i = 0; i < run->part_count; i++) error += run->parts[i].rounding_error;
    return error + plan->policy->art.seam_error * frame->held->seam_energy *
                       (float)(run->part_count - 1) /
                       (float)max_int(frame->held->pose.count - 1, 1);
}

static void add_share(PartPose *pose, const Frame *frame) {
    if (pose) pose->share += (float)frame->held->ticks / (float)pose->ticks;
}

/* Follows the poses' `baked` flags. Returns the error that comes of not baking the rest. */
static double share_out(Solver *solver) {
    Plan *plan = solver->plan;
    for (int k = 0; k < plan->classes.count; k++)
        for (int i = 0; i < plan->classes.items[k]->poses.count; i++)
            plan->classes.items[k]->poses.items[i]->share = 0;
    double error = 0, commands = BYTES_PER_FRAME * (double)plan->frames.count;
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++)
        for (Run *run = frame->runs; run < frame->runs + frame->run_count; run++) {
            run->baked = run->whole.pose && run->whole.pose->baked;
            if (run->baked) add_share(run->whole.pose, frame);
            for (int i = 0; i < run->part_count && !run->baked; i++)
                add_share(run->parts[i].pose, frame);
            if (run->whole.pose && !run->baked)
                error += select_parting_error(plan, frame, run) * (float)frame->held->ticks;
        }
    for (int k = 0; k < plan->classes.count; k++)
        for (int i = 0; i < plan->classes.items[k]->poses.count; i++)
            commands += plan->classes.items[k]->poses.items[i]->share > 0 ? BYTES_PER_POSE : 0;
    solver->picture_bytes = select_room(solver, (int64_t)commands);
    return error;
}

/* Shares each bought picture's bytes among the poses that it serves, by weight. */
static void charge_poses(const Selector *selector, const ClassCurves *curves, Arena *arena) {
    const PartClass *cls = curves->set->cls;
    const Candidate *candidates = curves->set->candidates.items;
    int *served_by = NEW_ARRAY(arena, int, cls->sample.count);
    float *load = NEW_ARRAY(arena, float, curves->set->candidates.count),
          *errors = selector->errors[cls->number];
    for (int i = 0; i < cls->sample.count; i++) errors[i] = FLT_MAX;
    for (int p = 0; p < curves->length; p++) {
        int candidate = curves->chosen->items[p].candidate;
        for (int i = 0; i < cls->sample.count; i++) {
            served_by[i] = candidates[candidate].errors[i] < errors[i] ? candidate : served_by[i];
            errors[i] = min_float(errors[i], candidates[candidate].errors[i]);
        }
    }
    for (int i = 0; i < cls->poses.count; i++)
        load[served_by[cls->poses.items[i]->column]] += cls->poses.items[i]->weight;
    for (int i = 0; i < cls->sample.count; i++)
        selector->bytes[cls->number][i] = (float)candidates[served_by[i]].picture->cost *
                                          cls->sample.items[i]->weight / load[served_by[i]];
}

/* Gives each whole run's pose the error and bytes of its parts. */
static void sum_parts(const Selector *selector) {
    const Plan *plan = selector->plan;
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++)
        for (const Run *run = frame->runs; run < frame->runs + frame->run_count; run++) {
            const PartPose *whole = run->whole.pose;
            if (!whole || whole->forced) continue;
            float *error = &selector->errors[whole->cls->number][whole->index];
            *error += select_parting_error(plan, frame, run) * (float)frame->held->ticks;
            for (int i = 0; i < run->part_count; i++) {
                const PartPose *part = run->parts[i].pose;
                if (!part) continue;
                float share = (float)frame->held->ticks / (float)part->ticks;
                float bytes = sample_ratio(part) * selector->bytes[part->cls->number][part->column];
                *error +=
                    share * sample_ratio(part) * selector->errors[part->cls->number][part->column];
                selector->bytes[whole->cls->number][whole->index] +=
                    share * (bytes + (plan->policy->budget.file_bytes ? BYTES_PER_POSE : 0));
            }
        }
}

/* Bakes the runs of one class that repay it at `lambda`. Returns the bytes that this adds. */
static double bake_class(const Selector *selector, const CandidateSet *set, double lambda,
                         Arena *arena) {
    const PartClass *cls = set->cls;
    const float *bytes = selector->bytes[cls->number];
    float *before = selector->errors[cls->number], *shares = NEW_ARRAY(arena, float, set->stride);
    for (int i = 0; i < cls->poses.count; i++) {
        before[i] =
            min_float(before[i] + (float)lambda * bytes[i], HOPELESS * cls->poses.items[i]->weight);
        shares[i] = !cls->poses.items[i]->forced;
    }
    float *after = arena_copy(arena, before, set->stride, sizeof(float));
    RdCurve curve = rd_curve_trace(
        arena, set, (CurveRequest){-1, shares, after, lambda, selector->solver->picture_bytes});
    double added = curve.count ? (double)curve.items[curve.count - 1].bytes : 0;
    for (int i = 0; i < cls->poses.count; i++) {
        PartPose *pose = cls->poses.items[i];
        pose->baked = pose->forced || after[i] < before[i];
        if (pose->baked) added -= bytes[i];
    }
    return added;
}

/* Returns the bytes that the plan would then take, or -1 if nothing more was baked. */
static double bake_at_lambda(const Selector *selector, Allocation *unbaked, double lambda) {
    const Plan *plan = selector->plan;
    Arena *arena = arena_child(selector->scratch);
    allocation_at(unbaked, lambda);
    for (int k = 0; k < plan->classes.count; k++) {
        selector->errors[k] = NEW_ARRAY(arena, float, selector->sets[k].stride);
        selector->bytes[k] = NEW_ARRAY(arena, float, selector->sets[k].stride);
        if (!plan->classes.items[k]->whole && unbaked->classes[k].chosen)
            charge_poses(selector, &unbaked->classes[k], arena);
    }
    sum_parts(selector);
    double added = 0;
    for (int k = 0; k < plan->classes.count; k++)
        if (plan->classes.items[k]->whole)
            added += bake_class(selector, &selector->sets[k], lambda, arena);
    arena_destroy(arena);
    return added != 0 ? (double)unbaked->bytes + added : -1;
}

/* Returns whether anything more was baked. */
static bool bake_some(const Selector *selector, Allocation *unbaked, int room) {
    double lambda = unbaked->lambda, step = 4;
    double bytes = bake_at_lambda(selector, unbaked, lambda);
    for (int trial = 0; trial < LAMBDA_TRIALS && bytes >= 0 && fabs(bytes - room) > 0.03 * room;
         trial++) {
        lambda = bytes > room ? lambda * step : lambda / step;
        step = trial ? sqrt(step) : step;
        bytes = bake_at_lambda(selector, unbaked, lambda);
    }
    return bytes >= 0;
}

static void bake_every(Plan *plan, bool all) {
    for (int k = 0; k < plan->classes.count; k++)
        for (int i = 0; i < plan->classes.items[k]->poses.count && plan->classes.items[k]->whole;
             i++) {
            PartPose *pose = plan->classes.items[k]->poses.items[i];
            pose->baked = all || pose->forced;
        }
}

static Allocation allocate(const Selector *selector) {
    Solver *solver = selector->solver;
    double parting_error = share_out(solver);
    Allocation allocation = allocation_trace(selector->scratch, solver);
    allocation_fit(&allocation, (int64_t)(solver->picture_bytes * OVERSPEND));
    allocation.error += parting_error;
    return allocation;
}

static void adopt(Plan *plan, const Allocation *allocation) {
    for (int k = 0; k < allocation->count; k++) {
        const ClassCurves *curves = &allocation->classes[k];
        PartClass *cls = plan->classes.items[k];
        cls->pictures.count = 0;
        for (int p = 0; p < curves->length; p++)
            *PUSH(plan->arena, &cls->pictures) =
                curves->set->candidates.items[curves->chosen->items[p].candidate].picture;
    }
}

/* The lower the better: a plan that fits beats any that does not. */
static double merit(const Solver *solver, const Allocation *allocation) {
    return (double)allocation->bytes > solver->picture_bytes * OVERSPEND
               ? 1e30 * (double)allocation->bytes
               : allocation->error;
}

static bool could_bake_all(const Selector *selector, double best) {
    double bytes = 0;
    for (int k = 0; k < selector->plan->classes.count; k++) {
        const CandidateSet *set = &selector->sets[k];
        if (set->cls->whole) bytes += (double)set->typical->cost * set->cls->poses.count;
    }
    return bytes > 0 && (best > 1e30 || bytes < 6.0 * selector->solver->picture_bytes);
}

void select_pictures(Solver *solver) {
    Plan *plan = solver->plan;
    Arena *scratch = arena_child(plan->arena);
    Selector selector = {solver,
                         plan,
                         solver->sets,
                         scratch,
                         NEW_ARRAY(scratch, float *, plan->classes.count),
                         NEW_ARRAY(scratch, float *, plan->classes.count)};
    bake_every(plan, false);
    Allocation unbaked = allocate(&selector);
    int room = solver->picture_bytes;
    double best = merit(solver, &unbaked);
    adopt(plan, &unbaked);
    Baking winner = BAKE_FORCED;
    if (could_bake_all(&selector, best)) {
        bake_every(plan, true);
        Allocation allocation = allocate(&selector);
        if (merit(solver, &allocation) < best) {
            best = merit(solver, &allocation);
            winner = BAKE_ALL;
            adopt(plan, &allocation);
        }
    }
    if (plan->policy->effort.merges && bake_some(&selector, &unbaked, room)) {
        Allocation allocation = allocate(&selector);
        if (merit(solver, &allocation) < best) {
            winner = BAKE_SOME;
            adopt(plan, &allocation);
        }
    }
    if (winner != BAKE_SOME) bake_every(plan, winner == BAKE_ALL);
    share_out(solver);
    arena_destroy(scratch);
}
