#include "plan/rate/prune.h"

#include "plan/model/error.h"

#include <float.h>

/* What dropping a class's least useful picture would cost. */
typedef struct {
    int candidate;
    double rate; /* error for each byte; DBL_MAX if none can go */
} Removal;

/* What each picture saves its columns over their next best; infinite if one has no other. */
static const double *losses_of(Arena *arena, const ErrorTable *table) {
    double *losses = NEW_ARRAY(arena, double, table->candidates.count);
    float *best = NEW_ARRAY(arena, float, 2 * table->stride), *second = best + table->stride;
    int *owners = NEW_ARRAY(arena, int, table->stride);
    for (int i = 0; i < 2 * table->stride; i++) best[i] = FLT_MAX;
    for (int p = 0; p < table->candidates.count; p++)
        for (int i = 0; i < table->stride; i++) {
            float error = table->candidates.items[p].errors[i];
            second[i] = min_float(second[i], max_float(best[i], error));
            owners[i] = error < best[i] ? p : owners[i];
            best[i] = min_float(best[i], error);
        }
    for (int i = 0; i < table->columns.count; i++) {
        bool has_other = second[i] < IMPOSSIBLE * table->columns.items[i].pose->weight;
        losses[owners[i]] +=
            has_other ? (double)table->shares[i] * (second[i] - best[i]) : INFINITY;
    }
    return losses;
}

static Removal least_useful(const Plan *plan, const ErrorTable *table) {
    Removal least = {0, DBL_MAX};
    if (table->candidates.count < 2) return least;
    Arena *scratch = arena_child(plan->arena);
    const double *losses = losses_of(scratch, table);
    /* Pixel art keeps its first picture, which is the artist's own pixels. */
    int first = plan->policy->art.keeps_pixels && table->cls->merging == MERGE_RIGID;
    for (int p = first; p < table->candidates.count; p++) {
        double rate = losses[p] / table->candidates.items[p].picture->cost;
        if (rate < least.rate) least = (Removal){p, rate};
    }
    arena_destroy(scratch);
    return least;
}

/* Returns the bytes that are left. */
static int64_t drop_pictures(Arena *arena, const Plan *plan, ErrorTable *tables, int64_t total,
                             int bytes) {
    int classes = plan_class_count(plan);
    Removal *removals = NEW_ARRAY(arena, Removal, classes);
    for (int k = 0; k < classes; k++) removals[k] = least_useful(plan, &tables[k]);
    while (total > bytes) {
        int k = 0;
        for (int other = 1; other < classes; other++)
            if (removals[other].rate < removals[k].rate) k = other;
        if (removals[k].rate == DBL_MAX) break;
        Candidate *dropped = &tables[k].candidates.items[removals[k].candidate];
        total -= dropped->picture->cost;
        *dropped = tables[k].candidates.items[--tables[k].candidates.count];
        removals[k] = least_useful(plan, &tables[k]);
    }
    return total;
}

int64_t prune_pictures(Plan *plan, const Solver *solver, const Pictures *drawn,
                       float *const *demands, int bytes) {
    Arena *scratch = arena_child(plan->arena);
    int classes = plan_class_count(plan);
    ErrorTable *tables = NEW_ARRAY(scratch, ErrorTable, classes);
    int64_t total = 0;
    for (int k = 0; k < classes; k++) {
        CandidateSet kept = candidates_only(scratch, &solver->sets[k], &drawn[k]);
        tables[k] = candidates_in_demand(scratch, &kept, demands[k]);
        for (int p = 0; p < tables[k].candidates.count; p++)
            total += tables[k].candidates.items[p].picture->cost;
    }
    if (total > bytes) total = drop_pictures(scratch, plan, tables, total, bytes);
    plan->pictures = NEW_ARRAY(plan->arena, Pictures, classes);
    for (int k = 0; k < classes; k++)
        for (int p = 0; p < tables[k].candidates.count; p++)
            *PUSH(plan->arena, &plan->pictures[k]) = tables[k].candidates.items[p].picture;
    arena_destroy(scratch);
    return total;
}
