#include "plan/rate/prune.h"

#include "base/parallel.h"
#include "plan/model/error.h"
#include "plan/picture/picture.h"

#include <float.h>

typedef struct {
    Plan *plan;
    CandidateSet *chosen;
} Centring;

/* What dropping a class's least useful picture would cost. */
typedef struct {
    int candidate;
    double rate; /* error for each byte; DBL_MAX if none can go */
} Removal;

static int best_picture(const Plan *plan, const PartPose *pose) {
    const PartClass *cls = pose->cls;
    int best = 0;
    float least = FLT_MAX;
    for (int p = 0; p < cls->pictures.count; p++) {
        float error = error_at_best(plan, pose, cls->pictures.items[p], least);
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
static void recentre(const Plan *plan, PartClass *cls, Arena *scratch) {
    PartLimb *means = NEW_ARRAY(scratch, PartLimb, cls->pictures.count * cls->count);
    const float *shares = sample_shares(scratch, cls);
    for (int i = 0; i < cls->sample.count; i++) {
        const PartPose *pose = cls->sample.items[i];
        if (shares[i] <= 0) continue;
        int p = best_picture(plan, pose);
        Assignment assignment = error_direct(plan, pose, cls->pictures.items[p], FLT_MAX);
        if (!cls->pictures.items[p]->looks)
            add_to_mean(means + p * cls->count, pose, shares[i], assignment);
    }
    for (int p = 0; p < cls->pictures.count; p++)
        for (int m = 0; m < cls->count; m++) {
            PartLimb *mean = &means[p * cls->count + m], *pose = &cls->pictures.items[p]->limbs[m];
            /* The mean of poses that are far apart is a shrunken limb, not a better one. */
            float area = affine_determinant(mean->place) / affine_determinant(pose->place);
            if (mean->weight <= 0 || area < 0.85F || area > 1.2F) continue;
            pose->place = mean->place;
            pose->alpha = mean->alpha;
        }
}

static void centre_class(void *context, int index, const Worker *worker) {
    Centring *centring = context;
    const Plan *plan = centring->plan;
    PartClass *cls = plan->classes.items[index];
    bool any_undrawn = false;
    for (int p = 0; p < cls->pictures.count; p++) {
        Picture **picture = &cls->pictures.items[p];
        if ((*picture)->looks) continue;
        *picture = picture_propose(worker->arena, cls, (*picture)->limbs,
                                   1); /* the candidate set keeps its own */
        any_undrawn = true;
    }
    Arena *scratch = arena_child(worker->arena);
    int steps = any_undrawn ? plan->policy->effort.centring_steps : 0;
    for (int step = 0; step < steps; step++) recentre(plan, cls, scratch);
    arena_destroy(scratch);
}

typedef struct {
    const Plan *plan;
    LIST(Picture *) undrawn;
} Drawing;

static void draw_one(void *context, int index, const Worker *worker) {
    Drawing *drawing = context;
    picture_draw(worker->arena, drawing->plan, drawing->undrawn.items[index], NULL);
}

static void cost_class(void *context, int index, const Worker *worker) {
    Centring *centring = context;
    PartClass *cls = centring->plan->classes.items[index];
    CandidateSet *set = &centring->chosen[index];
    *set = (CandidateSet){worker->arena, cls, .stride = sample_stride(cls)};
    for (int p = 0; p < cls->pictures.count; p++) {
        cls->pictures.items[p]->is_dropped = cls->pictures.items[p]->is_needed = false;
        candidates_add(centring->plan, set, cls->pictures.items[p]);
    }
}

CandidateSet *prune_prepare(Arena *arena, Plan *plan) {
    int threads = plan->policy->threads;
    Centring centring = {plan, NEW_ARRAY(arena, CandidateSet, plan->classes.count)};
    parallel_for(arena, threads, plan->classes.count, centre_class, &centring);
    Drawing drawing = {.plan = plan};
    for (int k = 0; k < plan->classes.count; k++)
        for (int p = 0; p < plan->classes.items[k]->pictures.count; p++) {
            Picture *picture = plan->classes.items[k]->pictures.items[p];
            if (!picture->looks) *PUSH(arena, &drawing.undrawn) = picture;
        }
    parallel_for(arena, threads, drawing.undrawn.count, draw_one, &drawing);
    parallel_for(arena, threads, plan->classes.count, cost_class, &centring);
    return centring.chosen;
}

static Removal least_useful(const Plan *plan, const CandidateSet *set) {
    Removal least = {0, DBL_MAX};
    if (set->candidates.count < 2) return least;
    const PartClass *cls = set->cls;
    Arena *scratch = arena_child(plan->arena);
    double *losses = NEW_ARRAY(scratch, double, set->candidates.count);
    float *best = NEW_ARRAY(scratch, float, 2 * set->stride), *second = best + set->stride;
    int *owners = NEW_ARRAY(scratch, int, set->stride);
    for (int i = 0; i < 2 * set->stride; i++) best[i] = FLT_MAX;
    for (int p = 0; p < set->candidates.count; p++)
        for (int i = 0; i < set->stride; i++) {
            float error = set->candidates.items[p].errors[i];
            second[i] = min_float(second[i], max_float(best[i], error));
            owners[i] = error < best[i] ? p : owners[i];
            best[i] = min_float(best[i], error);
        }
    const float *shares = sample_shares(scratch, cls);
    for (int i = 0; i < cls->sample.count; i++)
        losses[owners[i]] += (double)shares[i] * (second[i] - best[i]);
    /* Pixel art keeps its first picture, which is the artist's own pixels. */
    for (int p = plan->policy->art.keeps_pixels && !cls->whole; p < set->candidates.count; p++) {
        double rate = losses[p] / set->candidates.items[p].picture->cost;
        if (rate < least.rate && !set->candidates.items[p].picture->is_needed)
            least = (Removal){p, rate};
    }
    arena_destroy(scratch);
    return least;
}

int64_t prune_pictures(Plan *plan, CandidateSet *chosen, int bytes) {
    int64_t total = 0;
    for (int k = 0; k < plan->classes.count; k++)
        for (int p = 0; p < chosen[k].candidates.count; p++)
            total += chosen[k].candidates.items[p].picture->cost;
    if (total <= bytes) return total;
    Removal *removals = NEW_ARRAY(plan->arena, Removal, plan->classes.count);
    for (int k = 0; k < plan->classes.count; k++) removals[k] = least_useful(plan, &chosen[k]);
    while (total > bytes) {
        int k = 0;
        for (int other = 1; other < plan->classes.count; other++)
            if (removals[other].rate < removals[k].rate) k = other;
        if (removals[k].rate == DBL_MAX) break;
        CandidateSet *set = &chosen[k];
        int dropped = removals[k].candidate, last = --set->candidates.count;
        total -= set->candidates.items[dropped].picture->cost;
        set->candidates.items[dropped].picture->is_dropped = true;
        set->candidates.items[dropped] = set->candidates.items[last];
        set->cls->pictures.items[dropped] = set->cls->pictures.items[last];
        set->cls->pictures.count = last;
        removals[k] = least_useful(plan, set);
    }
    return total;
}
