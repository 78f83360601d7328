#include "plan/rate/candidates.h"

#include "base/parallel.h"
#include "plan/model/error.h"
#include "plan/picture/picture.h"
#include "plan/rate/affine_candidates.h"
#include "plan/tuning.h"

#include <float.h>
#include <limits.h>

/* Poses are in order of time, so a short step cannot pass over a whole movement. */
enum { LONGEST_STEP = 6, FEWEST_POSES = 6 };

typedef struct {
    const Solver *solver;
    float most_poses; /* for any one class */
} Proposing;

void candidate_measure(const Plan *plan, const CandidateSet *set, Candidate *candidate) {
    const ErrorTable *table = &set->table;
    Picture *picture = candidate->picture;
    float *direct = candidate->direct,
          *errors = picture->turnable ? NEW_ARRAY(set->arena, float, table->stride) : direct;
    for (int i = 0; i < table->columns.count; i++) {
        const PartPose *pose = table->columns.items[i].pose;
        float limit = pose->cls->merging == MERGE_RIGID ? FLT_MAX : HOPELESS * pose->weight;
        direct[i] = error_direct(plan, pose, picture, limit).error;
        if (picture->turnable)
            errors[i] = min_float(direct[i], error_turned(plan, pose, picture, direct[i]));
    }
    error_tally(plan, table->cls, table->columns.count);
    candidate->errors = errors;
    candidate->is_drawn = picture->looks;
}

Candidate *candidates_add(const Plan *plan, CandidateSet *set, Picture *picture) {
    picture->candidate = set->table.candidates.count;
    Candidate *candidate = PUSH(set->arena, &set->table.candidates);
    *candidate = (Candidate){picture, .direct = NEW_ARRAY(set->arena, float, set->table.stride)};
    candidate_measure(plan, set, candidate);
    return candidate;
}

CandidateSet candidates_only(Arena *arena, const CandidateSet *set, const Pictures *pictures) {
    CandidateSet only = *set;
    only.table.candidates.items = NEW_ARRAY(arena, Candidate, pictures->count);
    only.table.candidates.count = only.table.candidates.capacity = pictures->count;
    for (int p = 0; p < pictures->count; p++)
        only.table.candidates.items[p] = set->table.candidates.items[pictures->items[p]->candidate];
    return only;
}

void candidates_add_mode(CandidateSet *set, Mode mode) {
    if (set->mode_count < MOST_MODES) set->modes[set->mode_count++] = mode;
}

static const PartPose *heaviest_pose(const PartClass *cls) {
    const PartPose *heaviest = cls->poses.items[0];
    for (int i = 1; i < cls->poses.count; i++)
        if (cls->poses.items[i]->weight > heaviest->weight) heaviest = cls->poses.items[i];
    return heaviest;
}

static void draw_typical(void *context, int index, const Worker *worker) {
    const Solver *solver = context;
    const PartClass *cls = solver->blank->grouping->classes.items[index];
    CandidateSet *set = &solver->sets[index];
    *set = (CandidateSet){arena_child(worker->arena), .table.cls = cls, .mode_count = 1};
    set->typical = picture_propose(set->arena, cls, heaviest_pose(cls)->limbs, 1);
    if (solver->blank->policy->effort.prerenders)
        picture_draw(set->arena, solver->blank, set->typical, NULL);
}

void candidates_create(Solver *solver) {
    const Plan *plan = solver->blank;
    solver->sets = NEW_ARRAY(plan->arena, CandidateSet, plan_class_count(plan));
    parallel_for(plan->arena, plan->policy->threads, plan_class_count(plan), draw_typical, solver);
}

typedef struct {
    const Solver *solver;
    bool loose;
} Covering;

static void cover_typical(void *context, int index, const Worker *worker) {
    (void)worker;
    const Covering *covering = context;
    const CandidateSet *set = &covering->solver->sets[index];
    if ((set->table.cls->merging == MERGE_LOOSE) == covering->loose)
        picture_cover_again(set->arena, covering->solver->blank, set->typical);
}

void candidates_cover_again(Solver *solver, bool loose) {
    const Plan *plan = solver->blank;
    parallel_for(plan->arena, plan->policy->threads, plan_class_count(plan), cover_typical,
                 &(Covering){solver, loose});
}

/* Makes about `wanted` columns, each the heaviest of a few poses in a row. */
static void sample_poses(CandidateSet *set, int wanted) {
    ErrorTable *table = &set->table;
    const PartClass *cls = table->cls;
    int step = clamp_int(cls->poses.count / max_int(wanted, 1), 1, LONGEST_STEP), room = 0;
    set->column_of = NEW_ARRAY(set->arena, int, cls->poses.count);
    for (int i = 0; i < cls->poses.count; i++) {
        const PartPose *pose = cls->poses.items[i];
        if (!i || pose->ticks > room) {
            PUSH(set->arena, &table->columns)->pose = pose;
            room = step;
        }
        room -= pose->ticks;
        Column *column = &table->columns.items[set->column_of[i] = table->columns.count - 1];
        if (pose->weight > column->pose->weight) column->pose = pose;
    }
    table->stride = round_up(table->columns.count, ROW_LANES);
    float *shares = NEW_ARRAY(set->arena, float, table->stride);
    for (int i = 0; i < cls->poses.count; i++)
        shares[set->column_of[i]] += candidates_ratio(set, cls->poses.items[i]);
    table->shares = shares;
}

/* A picture of one pose. Until it is drawn, its costs are the typical one's, allowing for scale. */
static Picture *propose_pose(const CandidateSet *set, const PartPose *pose) {
    const Picture *typical = set->typical;
    Picture *picture = picture_propose(set->arena, pose->cls, pose->limbs, 1);
    float growth =
        min_float(typical->limbs[pose->cls->lead].norm / pose->limbs[pose->cls->lead].norm, 100);
    float swell = growth * sqrtf(growth);
    picture->cost = max_int(1, (int)((float)typical->cost * swell));
    picture->vram = (int)((float)typical->vram * swell);
    picture->area = (int)((float)typical->area * swell);
    picture->objs = max_int(1, round_int((float)typical->objs * growth));
    return picture;
}

/* Picks a column with a chance in proportion to how badly it is served so far. Returns -1 when
 * all are served exactly. The sequence is the golden ratio's, so it is even and repeatable. */
static int neediest(const ErrorTable *table, const float *unserved) {
    double total = 0;
    for (int i = 0; i < table->columns.count; i++) total += unserved[i];
    double mark = fmod(table->candidates.count * 0.6180339887498949, 1) * total;
    for (int i = 0; i < table->columns.count; i++)
        if ((mark -= unserved[i]) < 0) return i;
    return -1;
}

/* Adds up to `count` poses, until every column's error is under `enough` for each unit of weight.
 */
static void propose_poses(const Plan *plan, CandidateSet *set, int count, float *unserved,
                          float enough) {
    const ErrorTable *table = &set->table;
    /* What is aimed needs a picture that turns, and more than its mean one only if it bends. */
    bool must_turn = table->cls->is_aimed && table->candidates.count;
    if (must_turn && table->cls->count == 1) return;
    for (int turn = 0; turn < count; turn++) {
        int next = table->candidates.count ? neediest(table, unserved)
                                           : set->column_of[heaviest_pose(table->cls)->index];
        if (next < 0) break;
        const PartPose *pose = table->columns.items[next].pose;
        const Candidate *added = must_turn ? affine_candidates_add_shape(plan, set, pose)
                                           : candidates_add(plan, set, propose_pose(set, pose));
        for (int i = 0; added && i < table->columns.count; i++)
            unserved[i] = added->errors[i] < enough * table->columns.items[i].pose->weight
                              ? 0
                              : min_float(unserved[i], added->errors[i]);
        unserved[next] = 0;
    }
}

/* Several times as many poses as the budget could hold, so that selection has a choice. */
static int poses_wanted(const Proposing *proposing, const CandidateSet *set) {
    const Solver *solver = proposing->solver;
    const PartClass *cls = set->table.cls;
    float choice = solver->blank->policy->effort.poses_per_picture, affordable = solver->copies;
    if (cls->merging != MERGE_RIGID) {
        int ticks = 0;
        for (int i = 0; i < cls->poses.count; i++) ticks += cls->poses.items[i]->ticks;
        if (cls->merging == MERGE_WHOLE)
            affordable = (float)solver_room(solver, 0) / (float)set->typical->cost;
        affordable *= (float)ticks / (float)solver->blank->problem->ticks;
        /* With room for few of them, only a pose that is long held can repay one. */
        bool has_rivals = solver->blank->policy->request.most_parts != 1;
        if (has_rivals && affordable * 8 < (float)cls->poses.count) choice /= 4;
    }
    float wanted = min_float(choice * affordable, proposing->most_poses) + FEWEST_POSES;
    return (int)min_float(wanted, (float)set->table.columns.count);
}

/* Loose limbs hardly ever come back to a pose, so none of theirs can stand for another. */
static int sample_wanted(const Solver *solver, const PartClass *cls) {
    const Effort *effort = &solver->blank->policy->effort;
    if (cls->merging != MERGE_RIGID) return INT_MAX;
    return (int)min_float(effort->least_sample + effort->sample_per_picture * solver->copies, 1e6F);
}

static void propose_first_poses(const Proposing *proposing, CandidateSet *set) {
    const ErrorTable *table = &set->table;
    float *unserved = NEW_ARRAY(set->arena, float, table->stride);
    bool may_lack_matrices = proposing->solver->blank->is_wide;
    for (int i = 0; i < table->columns.count; i++) {
        unserved[i] = UNSERVED * table->columns.items[i].pose->weight;
        for (const Candidate *other = table->candidates.items; other < LIST_END(table->candidates);
             other++)
            unserved[i] =
                min_float(unserved[i], (may_lack_matrices ? other->direct : other->errors)[i]);
    }
    propose_poses(proposing->solver->blank, set, poses_wanted(proposing, set), unserved, 1e-6F);
}

/* The share of a class's poses that are taken to be shown in a mode, before any frame has chosen.
 */
static float first_expectation(const Solver *solver, const CandidateSet *set, int mode) {
    const PartClass *cls = set->table.cls;
    float share = mode ? FIRST_MODE_SHARE : cls->is_hardened ? 0.5F : 1;
    if (cls->merging == MERGE_RIGID || solver->blank->policy->request.most_parts == 1) return share;
    float affordable = cls->merging == MERGE_WHOLE
                           ? (float)solver_room(solver, 0) / (float)set->typical->cost
                           : solver->copies;
    return share * min_float(max_float(POSES_SERVED * affordable /
                                           (float)solver->blank->problem->frames.count,
                                       LEAST_FIRST_SHARE),
                             1);
}

static void fill_set(void *context, int index, const Worker *worker) {
    (void)worker;
    const Proposing *proposing = context;
    const Solver *solver = proposing->solver;
    CandidateSet *set = &solver->sets[index];
    const ErrorTable *table = &set->table;
    sample_poses(set, sample_wanted(solver, table->cls));
    affine_candidates_add(solver, set);
    if (solver->blank->policy->effort.prerenders || !table->candidates.count)
        propose_first_poses(proposing, set);
    set->expected = NEW_ARRAY(set->arena, float, set->mode_count * table->stride);
    for (int i = 0; i < set->mode_count * table->stride; i++)
        set->expected[i] =
            first_expectation(solver, set, i / table->stride) * table->shares[i % table->stride];
}

void candidates_fill(Solver *solver) {
    const Plan *plan = solver->blank;
    float one_of_each = 1, limb_poses = 1;
    for (const CandidateSet *set = solver->sets; set < solver->sets + plan_class_count(plan);
         set++) {
        const PartClass *cls = set->table.cls;
        if (cls->merging == MERGE_RIGID && !cls->is_hardened)
            one_of_each += (float)set->typical->cost;
        limb_poses +=
            (float)cls->poses.count * (cls->merging == MERGE_LOOSE ? (float)cls->count : 1);
    }
    solver->copies = (float)solver_room(solver, 0) / one_of_each;
    parallel_for(plan->arena, plan->policy->threads, plan_class_count(plan), fill_set,
                 &(Proposing){solver, MOST_ERRORS / limb_poses});
}

void candidates_refine(const Solver *solver, CandidateSet *set, const float *demand) {
    const ErrorTable *table = &set->table;
    Arena *scratch = arena_child(set->arena);
    float *unserved = NEW_ARRAY(scratch, float, table->stride),
          *best = NEW_ARRAY(scratch, float, table->stride);
    int needy = 0;
    for (int m = table->cls->merging == MERGE_RIGID; m < set->mode_count && !set->modes[m].only;
         m++) {
        for (int i = 0; i < table->stride; i++)
            best[i] = demand[m * table->stride + i] > 0 ? FLT_MAX : 0;
        for (const Candidate *other = table->candidates.items; other < LIST_END(table->candidates);
             other++) {
            const float *row = candidate_row(other, set->modes[m]);
            for (int i = 0; i < table->stride && row; i++) best[i] = min_float(best[i], row[i]);
        }
        for (int i = 0; i < table->columns.count; i++) {
            float weight = table->columns.items[i].pose->weight;
            if (best[i] < WELL_SERVED * weight) continue;
            unserved[i] = max_float(unserved[i], min_float(best[i], LOST * weight));
            needy++;
        }
    }
    int most = (int)min_float(REFINEMENTS * solver->copies, MOST_REFINEMENTS) + FEWEST_POSES;
    propose_poses(solver->blank, set, min_int(needy, most), unserved, WELL_SERVED);
    arena_destroy(scratch);
}

ErrorTable candidates_in_demand(Arena *arena, const CandidateSet *set, const float *demand) {
    const ErrorTable *all = &set->table;
    ErrorTable table = {.cls = all->cls};
    int entries = set->mode_count * all->stride,
        *sources = arena_alloc_raw(arena, entries, sizeof(int)), ends[MOST_MODES];
    float *shares = NEW_ARRAY(arena, float, entries);
    for (int m = 0; m < set->mode_count; ends[m++] = table.columns.count)
        for (int i = 0; i < all->columns.count; i++) {
            if (demand[m * all->stride + i] <= 0) continue;
            sources[table.columns.count] = i;
            shares[table.columns.count] = demand[m * all->stride + i];
            *PUSH(arena, &table.columns) = (Column){all->columns.items[i].pose, set->modes[m]};
        }
    table.stride = round_up(table.columns.count, ROW_LANES);
    table.shares = shares;
    for (int c = 0; c < all->candidates.count && table.stride; c++) {
        const Candidate *candidate = &all->candidates.items[c];
        float *errors = NEW_ARRAY(arena, float, table.stride);
        for (int m = 0, i = 0; m < set->mode_count; m++) {
            const float *row = candidate_row(candidate, set->modes[m]);
            for (; i < ends[m]; i++)
                errors[i] =
                    row ? row[sources[i]] : IMPOSSIBLE * table.columns.items[i].pose->weight;
        }
        *PUSH(arena, &table.candidates) =
            (Candidate){candidate->picture, errors, .starts = candidate->starts};
    }
    return table;
}
