#include "plan/rate/rd_curve.h"

#include "plan/tuning.h"

#include <float.h>

/* An upper bound on what a candidate would gain for each of its bytes. */
typedef struct {
    float rate;
    int candidate;
} Bound;

typedef struct {
    const ErrorTable *table;
    double lambda;      /* a curve ends where a byte gains less than this, */
    int64_t most_bytes; /* or when this much is spent */
    float *errors;      /* of each column, with the pictures so far */
    Bound *heap;        /* one for each candidate, the highest first */
} Tracer;

/* Separate sums for each lane let the compiler use vectors without reordering anything. */
static double gain_of(const float *restrict errors, const float *restrict candidate,
                      const float *restrict shares, int stride) {
    float lanes[ROW_LANES] = {0};
    for (int i = 0; i < stride; i += ROW_LANES)
        for (int k = 0; k < ROW_LANES; k++)
            lanes[k] +=
                shares[i + k] * (errors[i + k] - min_float(errors[i + k], candidate[i + k]));
    double gain = 0;
    for (int k = 0; k < ROW_LANES; k++) gain += lanes[k];
    return gain;
}

static Bound bound_for(const Tracer *tracer, int index) {
    const ErrorTable *table = tracer->table;
    const Candidate *candidate = &table->candidates.items[index];
    return (Bound){
        (float)(gain_of(tracer->errors, candidate->errors, table->shares, table->stride) /
                candidate->picture->cost),
        index};
}

static void sift_down(const Tracer *tracer, int at, Bound bound) {
    Bound *heap = tracer->heap;
    int count = tracer->table->candidates.count;
    for (int child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1].rate > heap[child].rate;
        if (heap[child].rate <= bound.rate) break;
        heap[at] = heap[child];
    }
    heap[at] = bound;
}

static void add_point(Arena *arena, const Tracer *tracer, RdCurve *curve, int index) {
    const ErrorTable *table = tracer->table;
    const Candidate *candidate = &table->candidates.items[index];
    for (int i = 0; i < table->stride; i++)
        tracer->errors[i] = min_float(tracer->errors[i], candidate->errors[i]);
    int64_t before = curve->points.count ? LIST_END(curve->points)[-1].bytes : 0;
    *PUSH(arena, &curve->points) =
        (RdPoint){index, before + candidate->picture->cost, table_total(table, tracer->errors)};
    if (!curve->shortest && table_is_served(table, tracer->errors))
        curve->shortest = curve->points.count;
}

/* Adding a picture only lowers what the others would gain, so an old figure is an upper bound, and
 * only the leader's need be worked out again. */
static int best_next(const Tracer *tracer, double lambda) {
    while (tracer->heap[0].rate > lambda) {
        Bound fresh = bound_for(tracer, tracer->heap[0].candidate);
        sift_down(tracer, 0, fresh);
        if (tracer->heap[0].candidate != fresh.candidate || fresh.rate <= lambda) continue;
        sift_down(tracer, 0, (Bound){0, fresh.candidate});
        return fresh.candidate;
    }
    return -1;
}

static RdCurve trace_from(Arena *arena, const Tracer *tracer, int first) {
    const ErrorTable *table = tracer->table;
    RdCurve curve = {0};
    for (int i = 0; i < table->columns.count; i++) tracer->errors[i] = FLT_MAX;
    add_point(arena, tracer, &curve, first);
    for (int i = table->candidates.count - 1; i >= 0; i--)
        sift_down(tracer, i, bound_for(tracer, i));
    while (!curve.shortest || LIST_END(curve.points)[-1].bytes < tracer->most_bytes) {
        int next = best_next(tracer, curve.shortest ? tracer->lambda : 0);
        if (next < 0) break;
        add_point(arena, tracer, &curve, next);
    }
    if (!curve.shortest) curve.shortest = curve.points.count;
    return curve;
}

/* Of the candidates that are starts, or of those that are not, the one that alone serves best. */
static int best_alone(const ErrorTable *table, bool starts) {
    int best = -1;
    double least = DBL_MAX;
    for (int i = 0; i < table->candidates.count; i++) {
        const Candidate *candidate = &table->candidates.items[i];
        if (candidate->starts != starts) continue;
        double error = table_total(table, candidate->errors);
        if (error < least) best = i;
        least = fmin(least, error);
    }
    return best;
}

/* No rigid class repays many times its share of the budget, unless it is nearly alone. */
static int64_t most_bytes_for(const Solver *solver, const PartClass *cls) {
    double share =
        LARGEST_SHARE * fmax(solver->copies, 2) * solver->sets[cls->number].typical->cost;
    bool is_bounded = cls->merging != MERGE_WHOLE && !solver->blank->policy->art.keeps_pixels;
    return (int64_t)fmin(solver_room(solver, 0), is_bounded ? share : DBL_MAX);
}

ClassCurves rd_curves_trace(Arena *arena, const Solver *solver, ErrorTable table,
                            double lowest_lambda) {
    ClassCurves curves = {.table = table};
    if (!table.columns.count) return curves;
    const ArtRules *art = &solver->blank->policy->art;
    Tracer tracer = {&table, fmax(lowest_lambda, solver->lambdas.picture / LAMBDA_REACH),
                     most_bytes_for(solver, table.cls), NEW_ARRAY(arena, float, table.stride),
                     NEW_ARRAY(arena, Bound, table.candidates.count)};
    int finest = best_alone(&table, true);
    /* Unturned pixel art must have its own pixels, so it always begins with them. */
    int alone = art->keeps_pixels && finest >= 0 ? -1 : best_alone(&table, false);
    /* Where there are many pictures to be had, it hardly matters which comes first. */
    bool tries_all = (double)table.candidates.count * table.stride < LARGE_TABLE;
    for (int first = 0; first < table.candidates.count; first++) {
        bool is_tried = tries_all || finest < 0
                            ? table.candidates.items[first].starts || first == alone
                            : first == finest || !first;
        if (!is_tried) continue;
        RdCurve curve = trace_from(arena, &tracer, first);
        *PUSH(arena, &curves.curves) = curve;
    }
    return curves;
}

RdPoint rd_curves_seek(ClassCurves *curves, double lambda) {
    const RdPoint *best = NULL;
    for (const RdCurve *curve = curves->curves.items; curve < LIST_END(curves->curves); curve++)
        for (int length = curve->shortest; length <= curve->points.count; length++) {
            const RdPoint *last = &curve->points.items[length - 1];
            if (best && last->error - best->error >= lambda * (double)(best->bytes - last->bytes))
                continue;
            best = last;
            curves->points = curve->points.items;
            curves->length = length;
            curves->least = curve->shortest;
            curves->most = curve->points.count;
        }
    return best ? *best : (RdPoint){0};
}
