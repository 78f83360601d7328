#include "plan/choose/estimates.h"

#include "base/parallel.h"
#include "plan/model/error.h"
#include "plan/tuning.h"

#include <float.h>

typedef struct {
    const Solver *solver;
    ClassEstimates *classes;
    double lambda;
    const Plan *plan;
} Estimating;

/* Its shares are row `index` of those that the set expects. */
static ErrorTable table_for_mode(Arena *arena, const CandidateSet *set, Mode mode, int index) {
    ErrorTable table = {set->table.cls,
                        set->table.columns,
                        set->table.stride,
                        set->expected + index * set->table.stride,
                        {0}};
    for (int c = 0; c < set->table.candidates.count; c++) {
        Candidate candidate = set->table.candidates.items[c];
        candidate.errors = candidate_row(&candidate, mode);
        if (candidate.errors && (!mode.only || mode.only == candidate.picture))
            *PUSH(arena, &table.candidates) = candidate;
    }
    return table;
}

/* Gives each column the best of the pictures that are taken. */
static void serve_columns(Arena *arena, const ClassCurves *curves, Estimate *estimates) {
    const ErrorTable *table = &curves->table;
    int *served_by = NEW_ARRAY(arena, int, table->stride);
    float *errors = arena_alloc_raw(arena, table->stride, sizeof(float));
    for (int i = 0; i < table->stride; i++) errors[i] = FLT_MAX;
    for (int p = 0; p < curves->length; p++) {
        int candidate = curves->points[p].candidate;
        const float *row = table->candidates.items[candidate].errors;
        for (int i = 0; i < table->stride; i++) {
            served_by[i] = row[i] < errors[i] ? candidate : served_by[i];
            errors[i] = min_float(errors[i], row[i]);
        }
    }
    for (int i = 0; i < table->columns.count; i++) {
        const Candidate *candidate = &table->candidates.items[served_by[i]];
        bool is_possible = errors[i] < IMPOSSIBLE * table->columns.items[i].pose->weight;
        estimates[i] = (Estimate){is_possible ? candidate->picture : NULL,
                                  errors[i] < candidate->direct[i], errors[i], 0};
    }
}

static void serve_with_all(Arena *arena, ErrorTable table, Estimate *estimates) {
    RdPoint *points = NEW_ARRAY(arena, RdPoint, table.candidates.count);
    for (int p = 0; p < table.candidates.count; p++) points[p].candidate = p;
    if (table.candidates.count)
        serve_columns(arena,
                      &(ClassCurves){table, .points = points, .length = table.candidates.count},
                      estimates);
}

static void trace_class(void *context, int index, const Worker *worker) {
    const Estimating *estimating = context;
    const Solver *solver = estimating->solver;
    const CandidateSet *set = &solver->sets[index];
    ClassEstimates *own = &estimating->classes[index];
    int columns = set->table.columns.count;
    for (int m = 0; m < set->mode_count; m++) {
        own->curves[m] = rd_curves_trace(worker->arena, solver,
                                         table_for_mode(worker->arena, set, set->modes[m], m),
                                         solver_lowest_lambda(solver));
        own->columns[m] = NEW_ARRAY(worker->arena, Estimate, columns);
        own->shared[m] = NEW_ARRAY(worker->arena, Estimate, columns);
    }
    own->own = NEW_ARRAY(worker->arena, Estimate, columns);
    serve_with_all(worker->arena, table_for_mode(worker->arena, set, (Mode){.no_matrix = true}, 0),
                   own->own);
}

ClassEstimates *estimates_trace(Arena *arena, const Solver *solver) {
    int count = plan_class_count(solver->blank);
    Estimating estimating = {solver, .classes = NEW_ARRAY(arena, ClassEstimates, count)};
    parallel_for(arena, solver->blank->policy->threads, count, trace_class, &estimating);
    return estimating.classes;
}

/* Shares each picture's bytes among the columns that it serves, in every mode, by weight. A column
 * that few frames are expected to take is badly served by the curve, and may do better by itself.
 */
static void share_bytes(Arena *arena, const CandidateSet *set, ClassEstimates *own, float lambda) {
    const ErrorTable *table = &set->table;
    float *loads = NEW_ARRAY(arena, float, table->candidates.count);
    for (int m = 0; m < set->mode_count; m++)
        for (int i = 0; i < table->columns.count; i++)
            if (own->shared[m][i].picture)
                loads[own->shared[m][i].picture->candidate] +=
                    set->expected[m * table->stride + i] * table->columns.items[i].pose->weight;
    for (int m = 0; m < set->mode_count; m++)
        for (int i = 0; i < table->columns.count; i++) {
            Estimate shared = own->shared[m][i], alone = own->own[i];
            float weight = table->columns.items[i].pose->weight;
            if (shared.picture)
                shared.bytes = (float)shared.picture->cost * weight /
                               max_float(loads[shared.picture->candidate], weight);
            alone.bytes = alone.picture ? (float)alone.picture->cost : 0;
            bool goes_alone =
                alone.picture && !set->modes[m].only &&
                alone.error + lambda * alone.bytes < shared.error + lambda * shared.bytes;
            own->columns[m][i] = goes_alone ? alone : shared;
        }
}

static void estimate_class(void *context, int index, const Worker *worker) {
    const Estimating *estimating = context;
    ClassEstimates *own = &estimating->classes[index];
    Arena *scratch = arena_child(worker->arena);
    for (int m = 0; m < estimating->solver->sets[index].mode_count; m++) {
        ClassCurves *curves = &own->curves[m];
        const RdPoint *points = curves->points;
        int length = curves->length;
        rd_curves_seek(curves, estimating->lambda);
        if (curves->points != points || curves->length != length)
            serve_columns(scratch, curves, own->shared[m]);
    }
    share_bytes(scratch, &estimating->solver->sets[index], own, (float)estimating->lambda);
    arena_destroy(scratch);
}

void estimates_at(Arena *arena, const Solver *solver, ClassEstimates *estimates, double lambda) {
    parallel_for(arena, solver->blank->policy->threads, plan_class_count(solver->blank),
                 estimate_class, &(Estimating){solver, estimates, lambda, NULL});
}

static void estimate_pictures(void *context, int index, const Worker *worker) {
    const Estimating *estimating = context;
    Arena *scratch = arena_child(worker->arena);
    CandidateSet set = candidates_only(scratch, &estimating->solver->sets[index],
                                       &estimating->plan->pictures[index]);
    Estimate **columns = estimating->classes[index].columns;
    for (int m = 0; m < set.mode_count; m++) {
        columns[m] = NEW_ARRAY(worker->arena, Estimate, set.table.columns.count);
        serve_with_all(scratch, table_for_mode(scratch, &set, set.modes[m], m), columns[m]);
    }
    arena_destroy(scratch);
}

ClassEstimates *estimates_for_plan(Arena *arena, const Solver *solver, const Plan *plan) {
    Estimating estimating = {solver, NEW_ARRAY(arena, ClassEstimates, plan_class_count(plan)), 0,
                             plan};
    parallel_for(arena, plan->policy->threads, plan_class_count(plan), estimate_pictures,
                 &estimating);
    return estimating.classes;
}

void estimates_learn(CandidateSet *set, const float *demand) {
    const float *full = set->table.shares;
    int stride = set->table.stride;
    for (int i = 0; i < set->mode_count * stride; i++)
        set->expected[i] =
            max_float(set->expected[i] + LEARNING_RATE * (demand[i] - set->expected[i]),
                      LEAST_EXPECTED * full[i % stride]);
}
