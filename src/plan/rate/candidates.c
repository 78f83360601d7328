#include "plan/rate/candidates.h"

#include "base/parallel.h"
#include "plan/model/error.h"
#include "plan/picture/picture.h"
#include "plan/rate/affine_candidates.h"
#include "plan/tuning.h"

#include <float.h>
#include <limits.h>

enum { FEWEST_POSES = 6 };

typedef struct {
    const Solver *solver;
    CandidateSet *sets;
    float copies;     /* how many times over the budget holds one picture of each class of part */
    float most_poses; /* for any one class */
} Proposing;

float error_at_best(const Plan *plan, const PartPose *pose, Picture *picture, float limit) {
    float direct = error_direct(plan, pose, picture, limit).error;
    if (!picture->turnable) return direct;
    return min_float(direct, error_turned(plan, pose, picture, min_float(direct, limit)));
}

static float candidate_error(const Plan *plan, const PartPose *pose, Picture *picture) {
    bool optional = pose->cls->whole && !pose->forced;
    return error_at_best(plan, pose, picture, optional ? HOPELESS * pose->weight : FLT_MAX);
}

Candidate *candidates_add(const Plan *plan, CandidateSet *set, Picture *picture) {
    const PartClass *cls = set->cls;
    Candidate *candidate = PUSH(set->arena, &set->candidates);
    *candidate = (Candidate){picture, .errors = NEW_ARRAY(set->arena, float, set->stride)};
    for (int i = 0; i < cls->sample.count; i++)
        candidate->errors[i] = candidate_error(plan, cls->sample.items[i], picture);
    return candidate;
}

static const PartPose *heaviest_pose(const PartClass *cls) {
    const PartPose *heaviest = cls->poses.items[0];
    for (int i = 1; i < cls->poses.count; i++)
        if (cls->poses.items[i]->weight > heaviest->weight) heaviest = cls->poses.items[i];
    return heaviest;
}

static void draw_typical(void *context, int index, const Worker *worker) {
    Proposing *proposing = context;
    CandidateSet *set = &proposing->sets[index];
    set->typical = picture_propose(worker->arena, set->cls, heaviest_pose(set->cls)->limbs, 1);
    if (proposing->solver->plan->policy->effort.prerenders)
        picture_draw(worker->arena, proposing->solver->plan, set->typical, NULL);
}

void candidates_create(Solver *solver) {
    Plan *plan = solver->plan;
    CandidateSet *sets = solver->sets = NEW_ARRAY(plan->arena, CandidateSet, plan->classes.count);
    for (int k = 0; k < plan->classes.count; k++) {
        sets[k].cls = plan->classes.items[k];
    }
    Proposing proposing = {solver, .sets = sets};
    parallel_for(plan->arena, plan->policy->threads, plan->classes.count, draw_typical, &proposing);
}

static int estimate_cost(const CandidateSet *set, const PartLimb *limbs) {
    int lead = set->cls->lead;
    float growth = set->typical->limbs[lead].norm / limbs[lead].norm;
    return max_int(1, (int)((float)set->typical->cost * min_float(growth * sqrtf(growth), 1e3F)));
}

/* Picks a pose with a chance in proportion to how badly it is served so far. Returns -1 when
 * all are served exactly. The sequence is the golden ratio's, so it is even and repeatable. */
static int neediest(const PartClass *cls, const float *unserved, int turn) {
    double total = 0;
    for (int i = 0; i < cls->sample.count; i++) total += unserved[i];
    double mark = fmod(turn * 0.6180339887498949, 1) * total;
    for (int i = 0; i < cls->sample.count; i++)
        if ((mark -= unserved[i]) < 0) return i;
    return -1;
}

/* Adds poses for what the first `earlier` candidates serve worst. */
static void propose_poses(const Plan *plan, CandidateSet *set, int count, int earlier) {
    PartClass *cls = set->cls;
    float *unserved = NEW_ARRAY(set->arena, float, cls->sample.count);
    for (int i = 0; i < cls->sample.count; i++) {
        const PartPose *pose = cls->sample.items[i];
        bool is_needy = pose->no_matrix || pose->forced || pose->penalty_rises;
        unserved[i] = pose->weight * (is_needy ? 1e3F : 0.25F);
        for (int k = 0; k < earlier; k++)
            unserved[i] = min_float(unserved[i], set->candidates.items[k].errors[i]);
    }
    for (int turn = 0; turn < count; turn++) {
        int next = turn || earlier ? neediest(cls, unserved, turn) : heaviest_pose(cls)->column;
        if (next < 0) break;
        const PartLimb *limbs = cls->sample.items[next]->limbs;
        Picture *picture = picture_propose(set->arena, cls, limbs, 1);
        picture->cost = estimate_cost(set, limbs);
        const float *errors = candidates_add(plan, set, picture)->errors;
        for (int i = 0; i < cls->sample.count; i++) {
            bool exact = errors[i] < 1e-6F * cls->sample.items[i]->weight;
            unserved[i] = exact ? 0 : min_float(unserved[i], errors[i]);
        }
    }
}

/* Several times as many poses as the budget could buy, so that selection has a choice. */
static int poses_wanted(const Proposing *proposing, const CandidateSet *set) {
    const Plan *plan = proposing->solver->plan;
    const PartClass *cls = set->cls;
    float choice = plan->policy->effort.poses_per_picture;
    float affordable = proposing->copies;
    bool forced = false;
    if (cls->whole) {
        int ticks = 0;
        for (int i = 0; i < cls->poses.count; i++) {
            ticks += cls->poses.items[i]->ticks;
            forced |= cls->poses.items[i]->forced;
        }
        affordable = (float)proposing->solver->picture_bytes / (float)set->typical->cost;
        if (!forced) affordable *= (float)ticks / (float)plan->problem->ticks;
        /* With room for few whole frames, only a pose that is long held can repay one. */
        if (!forced && affordable * 8 < (float)cls->poses.count) choice /= 4;
    }
    float wanted = min_float(choice * affordable, proposing->most_poses) + FEWEST_POSES;
    return (int)min_float(wanted, (float)cls->sample.count);
}

static int sample_wanted(const Proposing *proposing, const PartClass *cls) {
    const Plan *plan = proposing->solver->plan;
    const Effort *effort = &plan->policy->effort;
    if (cls->whole) return INT_MAX;
    return (int)min_float(effort->least_sample + effort->sample_per_picture * proposing->copies,
                          1e6F);
}

/* Samples again, keeping the errors that still hold. Returns how many poses had changed. */
static int revise_set(const Proposing *proposing, CandidateSet *set) {
    PartClass *cls = set->cls;
    int changed = 0;
    for (int i = 0; i < cls->poses.count; i++) changed += cls->poses.items[i]->changed;
    if (!changed && cls->sample.count) return 0;
    int *old_columns = NEW_ARRAY(set->arena, int, cls->poses.count); /* counted from 1 */
    for (int i = 0; i < cls->sample.count; i++) old_columns[cls->sample.items[i]->index] = i + 1;
    sample_poses(set->arena, cls, sample_wanted(proposing, cls));
    set->stride = sample_stride(cls);
    for (Candidate *candidate = set->candidates.items; candidate < LIST_END(set->candidates);
         candidate++) {
        float *errors = NEW_ARRAY(set->arena, float, set->stride);
        for (int i = 0; i < cls->sample.count; i++) {
            const PartPose *pose = cls->sample.items[i];
            int old = old_columns[pose->index];
            bool holds = old && !(pose->changed && (candidate->picture->turnable || pose->forced));
            errors[i] = holds ? candidate->errors[old - 1]
                              : candidate_error(proposing->solver->plan, pose, candidate->picture);
        }
        candidate->errors = errors;
    }
    for (int i = 0; i < cls->poses.count; i++) cls->poses.items[i]->changed = false;
    return changed;
}

static void fill_set(void *context, int index, const Worker *worker) {
    Proposing *proposing = context;
    const Plan *plan = proposing->solver->plan;
    CandidateSet *set = &proposing->sets[index];
    bool is_new = !set->arena;
    if (is_new) {
        set->arena = arena_child(worker->arena);
        set->cls->sample.count = 0;
    }
    int changed = revise_set(proposing, set), earlier = set->candidates.count;
    if (!is_new && !changed) return;
    affine_candidates_add(proposing->solver, set, proposing->copies);
    if ((!plan->policy->effort.prerenders || plan->policy->concessions.shrink < 1) &&
        set->candidates.count)
        return;
    int poses = poses_wanted(proposing, set);
    propose_poses(plan, set,
                  is_new ? poses : min_int(set->cls->whole ? poses : poses / 4 + 1, changed),
                  earlier);
}

void candidates_fill(Solver *solver) {
    Plan *plan = solver->plan;
    CandidateSet *sets = solver->sets;
    float one_of_each = 1, poses = 1;
    for (int k = 0; k < plan->classes.count; k++) {
        if (!sets[k].cls->whole) one_of_each += (float)sets[k].typical->cost;
        poses += (float)sets[k].cls->poses.count;
    }
    Proposing proposing = {solver, sets, (float)solver->picture_bytes / one_of_each,
                           MOST_ERRORS / poses};
    parallel_for(plan->arena, plan->policy->threads, plan->classes.count, fill_set, &proposing);
}
