#include "plan/rate/realise.h"

#include "base/parallel.h"
#include "plan/model/error.h"
#include "plan/picture/picture.h"

#include <float.h>

typedef struct {
    const Solver *solver;
    const Allocation *allocation;
    Pictures *pictures; /* for each class */
    Pictures undrawn;
} Realising;

static int best_picture(const Plan *plan, const Pictures *pictures, Column column) {
    int best = 0;
    float least = FLT_MAX;
    for (int p = 0; p < pictures->count; p++) {
        float error = column_error(plan, column, pictures->items[p], least);
        if (error < least) best = p;
        least = min_float(least, error);
    }
    return best;
}

/* Mixes a pose, taken back into the picture's coordinates, into a weighted mean pose. */
static void add_to_mean(PartLimb *mean, const PartPose *pose, float counts, Assignment assignment) {
    float x = assignment.flip_x ? -1 : 1, y = assignment.flip_y ? -1 : 1;
    Affine back = {
        x, 0, 0, y, -x * (float)assignment.x / SUBPIXELS, -y * (float)assignment.y / SUBPIXELS};
    for (int m = 0; m < pose->cls->count; m++) {
        const PartLimb *limb = &pose->limbs[m];
        mean[m].weight += limb->weight * counts;
        float share = limb->weight * counts / mean[m].weight;
        mean[m].place = affine_mix(mean[m].place, affine_compose(back, limb->place), share);
        mean[m].alpha += (limb->alpha - mean[m].alpha) * share;
    }
}

/* One step of Lloyd's algorithm, for the pictures that are not drawn yet. */
static void recentre(const Plan *plan, const ErrorTable *table, const Pictures *pictures,
                     Arena *scratch) {
    const PartClass *cls = table->cls;
    PartLimb *means = NEW_ARRAY(scratch, PartLimb, pictures->count * cls->count);
    for (int i = 0; i < table->columns.count; i++) {
        const PartPose *pose = table->columns.items[i].pose;
        int p = best_picture(plan, pictures, table->columns.items[i]);
        if (!pictures->items[p]->looks)
            add_to_mean(means + p * cls->count, pose, table->shares[i],
                        error_direct(plan, pose, pictures->items[p], 0));
    }
    error_tally(plan, cls, (int64_t)table->columns.count * pictures->count);
    for (int p = 0; p < pictures->count; p++)
        for (int m = 0; m < cls->count; m++) {
            PartLimb *mean = &means[p * cls->count + m], *pose = &pictures->items[p]->limbs[m];
            /* The mean of poses that are far apart is a shrunken limb, not a better one. */
            float area = affine_determinant(mean->place) / affine_determinant(pose->place);
            if (mean->weight <= 0 || area < 0.85F || area > 1.2F) continue;
            pose->place = mean->place;
            pose->alpha = mean->alpha;
        }
}

static void centre_class(void *context, int index, const Worker *worker) {
    const Realising *realising = context;
    const Plan *plan = realising->solver->blank;
    const ClassCurves *curves = &realising->allocation->classes[index];
    Pictures *pictures = &realising->pictures[index];
    bool any_undrawn = false;
    for (int p = 0; p < curves->length; p++) {
        Picture *picture = curves->table.candidates.items[curves->points[p].candidate].picture;
        any_undrawn |= !picture->looks;
        *PUSH(worker->arena, pictures) = picture;
    }
    Arena *scratch = arena_child(worker->arena);
    int steps = any_undrawn ? plan->policy->effort.centring_steps : 0;
    for (int step = 0; step < steps; step++) recentre(plan, &curves->table, pictures, scratch);
    arena_destroy(scratch);
}

static void draw_one(void *context, int index, const Worker *worker) {
    const Realising *realising = context;
    picture_draw(worker->arena, realising->solver->blank, realising->undrawn.items[index], NULL);
}

static void cost_class(void *context, int index, const Worker *worker) {
    (void)worker;
    const Realising *realising = context;
    CandidateSet *set = &realising->solver->sets[index];
    for (Candidate *candidate = set->table.candidates.items;
         candidate < LIST_END(set->table.candidates); candidate++)
        if (candidate->picture->looks && !candidate->is_drawn)
            candidate_measure(realising->solver->blank, set, candidate);
}

Pictures *realise_pictures(Arena *arena, const Solver *solver, const Allocation *allocation) {
    const Plan *plan = solver->blank;
    int threads = plan->policy->threads, classes = plan_class_count(plan);
    Realising realising = {solver, allocation, .pictures = NEW_ARRAY(arena, Pictures, classes)};
    parallel_for(arena, threads, classes, centre_class, &realising);
    for (const Pictures *own = realising.pictures; own < realising.pictures + classes; own++)
        for (int p = 0; p < own->count; p++)
            if (!own->items[p]->looks) *PUSH(arena, &realising.undrawn) = own->items[p];
    parallel_for(plan->arena, threads, realising.undrawn.count, draw_one, &realising);
    parallel_for(arena, threads, classes, cost_class, &realising);
    return realising.pictures;
}
