#include "plan/rate/allocation.h"

#include "base/parallel.h"

#define HIGHEST_LAMBDA 1e22
enum { BISECTIONS = 24 };

typedef struct {
    const Solver *solver;
    float *const *demands;
    ClassCurves *classes;
} Tracing;

static void trace_class(void *context, int index, const Worker *worker) {
    const Tracing *tracing = context;
    ErrorTable table =
        candidates_in_demand(worker->arena, &tracing->solver->sets[index], tracing->demands[index]);
    tracing->classes[index] = rd_curves_trace(worker->arena, tracing->solver, table,
                                              tracing->solver->blank->policy->art.lowest_lambda);
}

Allocation allocation_trace(Arena *arena, const Solver *solver, float *const *demands) {
    int count = plan_class_count(solver->blank);
    Allocation allocation = {NEW_ARRAY(arena, ClassCurves, count), .count = count};
    parallel_for(arena, solver->blank->policy->threads, count, trace_class,
                 &(Tracing){solver, demands, allocation.classes});
    return allocation;
}

void allocation_at(Allocation *allocation, double lambda) {
    allocation->lambda = lambda;
    allocation->error = 0;
    allocation->bytes = 0;
    for (int k = 0; k < allocation->count; k++) {
        RdPoint point = rd_curves_seek(&allocation->classes[k], lambda);
        allocation->error += point.error;
        allocation->bytes += point.bytes;
    }
}

/* A lambda can leave room unspent when one class's next step is a large one. */
static void fill_remainder(Allocation *allocation, int64_t bytes) {
    for (;;) {
        ClassCurves *best = NULL;
        double best_rate = 0;
        for (ClassCurves *curves = allocation->classes;
             curves < allocation->classes + allocation->count; curves++) {
            if (curves->length == curves->most) continue;
            const RdPoint *next = &curves->points[curves->length];
            int64_t cost = next->bytes - next[-1].bytes;
            double rate = (next[-1].error - next->error) / (double)cost;
            if (allocation->bytes + cost > bytes || rate <= best_rate) continue;
            best = curves;
            best_rate = rate;
        }
        if (!best) return;
        const RdPoint *next = &best->points[best->length++];
        allocation->bytes += next->bytes - next[-1].bytes;
        allocation->error += next->error - next[-1].error;
    }
}

int64_t allocation_least_bytes(const Allocation *allocation) {
    int64_t bytes = 0;
    for (const ClassCurves *curves = allocation->classes;
         curves < allocation->classes + allocation->count; curves++)
        if (curves->length) bytes += curves->points[curves->least - 1].bytes;
    return bytes;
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
