#include "plan/rate/allocation.h"

#include "base/parallel.h"
#include "plan/model/error.h"
#include "plan/tuning.h"

#include <float.h>

#define HIGHEST_LAMBDA 1e22
enum { BISECTIONS = 24 };

typedef struct {
    const Solver *solver;
    ClassCurves *classes;
    double copies; /* how many times over the budget holds one picture of each class of part */
} Tracing;

/* The candidate that alone serves the poses best. */
static int best_alone(const CandidateSet *set, const float *shares) {
    int best = -1;
    double least = DBL_MAX;
    for (int i = 0; i < set->candidates.count; i++) {
        const Candidate *candidate = &set->candidates.items[i];
        if (candidate->starts) continue;
        double error = row_total(candidate->errors, shares, set->stride);
        if (error < least) best = i;
        least = fmin(least, error);
    }
    return best;
}

static void trace_class(void *context, int index, const Worker *worker) {
    const Tracing *tracing = context;
    const Solver *solver = tracing->solver;
    const Plan *plan = solver->plan;
    ClassCurves *curves = &tracing->classes[index];
    const CandidateSet *set = curves->set;
    const PartClass *cls = set->cls;
    float *shares = sample_shares(worker->arena, cls),
          *errors = NEW_ARRAY(worker->arena, float, set->stride);
    bool is_shown = false, has_start = false;
    for (int i = 0; i < cls->sample.count; i++) is_shown |= shares[i] > 0;
    if (!is_shown) return;
    for (int i = 0; i < set->candidates.count; i++) has_start |= set->candidates.items[i].starts;
    /* Unturned pixel art must have its own pixels, so it always begins with them. */
    int alone = plan->policy->art.keeps_pixels && has_start ? -1 : best_alone(set, shares);
    /* No class repays many times its share of the budget, unless it is nearly alone. */
    int64_t most_bytes =
        cls->whole || plan->policy->art.keeps_pixels
            ? solver->picture_bytes
            : (int64_t)fmin(solver->picture_bytes,
                            LARGEST_SHARE * fmax(tracing->copies, 2) * set->typical->cost);
    for (int first = 0; first < set->candidates.count; first++) {
        if (!set->candidates.items[first].starts && first != alone) continue;
        for (int i = 0; i < cls->sample.count; i++) errors[i] = FLT_MAX;
        CurveRequest request = {first, shares, errors, plan->policy->art.lowest_lambda, most_bytes};
        RdCurve curve = rd_curve_trace(worker->arena, set, request);
        *PUSH(worker->arena, &curves->options) = curve;
    }
}

Allocation allocation_trace(Arena *arena, const Solver *solver) {
    const Plan *plan = solver->plan;
    const CandidateSet *sets = solver->sets;
    Allocation allocation = {NEW_ARRAY(arena, ClassCurves, plan->classes.count),
                             .count = plan->classes.count};
    double one_of_each = 1;
    for (int k = 0; k < allocation.count; k++) {
        allocation.classes[k].set = &sets[k];
        one_of_each += sets[k].cls->whole ? 0 : sets[k].typical->cost;
    }
    parallel_for(arena, plan->policy->threads, allocation.count, trace_class,
                 &(Tracing){solver, allocation.classes, solver->picture_bytes / one_of_each});
    return allocation;
}

void allocation_at(Allocation *allocation, double lambda) {
    allocation->lambda = lambda;
    allocation->error = 0;
    allocation->bytes = 0;
    for (ClassCurves *curves = allocation->classes;
         curves < allocation->classes + allocation->count; curves++) {
        const RdPoint *best = NULL;
        for (const RdCurve *curve = curves->options.items; curve < LIST_END(curves->options);
             curve++)
            for (const RdPoint *last = curve->items; last < curve->items + curve->count; last++) {
                if (best &&
                    last->error - best->error >= lambda * (double)(best->bytes - last->bytes))
                    continue;
                best = last;
                curves->chosen = curve;
                curves->length = (int)(last - curve->items) + 1;
            }
        allocation->error += best ? best->error : 0;
        allocation->bytes += best ? best->bytes : 0;
    }
}

/* A lambda can leave room unspent when one class's next step is a large one. */
static void fill_remainder(Allocation *allocation, int64_t bytes) {
    for (;;) {
        ClassCurves *best = NULL;
        double best_rate = 0;
        for (ClassCurves *curves = allocation->classes;
             curves < allocation->classes + allocation->count; curves++) {
            if (!curves->chosen || curves->length == curves->chosen->count) continue;
            const RdPoint *next = &curves->chosen->items[curves->length];
            int64_t cost = next->bytes - next[-1].bytes;
            double rate = (next[-1].error - next->error) / (double)cost;
            if (allocation->bytes + cost > bytes || rate <= best_rate) continue;
            best = curves;
            best_rate = rate;
        }
        if (!best) return;
        const RdPoint *next = &best->chosen->items[best->length++];
        allocation->bytes += next->bytes - next[-1].bytes;
        allocation->error += next->error - next[-1].error;
    }
}

void allocation_fit(Allocation *allocation, int64_t bytes) {
    double low = 1, high = HIGHEST_LAMBDA;
    for (int i = 0; i < BISECTIONS; i++) {
        allocation_at(allocation, sqrt(low * high));
        if (allocation->bytes > bytes)
            low = allocation->lambda;
        else
            high = allocation->lambda;
    }
    allocation_at(allocation, high);
    fill_remainder(allocation, bytes);
}
