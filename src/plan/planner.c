#include "plan/planner.h"

#include "plan/assign/assign.h"
#include "plan/assign/constraints.h"
#include "plan/assign/measure.h"
#include "plan/assign/patch.h"
#include "plan/parts/group.h"
#include "plan/rate/prune.h"
#include "plan/rate/select.h"
#include "plan/tuning.h"

#include <assert.h>

enum { PATIENT_ROUNDS = 3, MOST_ROUNDS = 8, MOST_TRIMS = 4, MOST_PATCHES = 5 };

static void force_every_run(Plan *plan) {
    for (int k = 0; k < plan->classes.count; k++) {
        const PartClass *cls = plan->classes.items[k];
        for (int i = 0; i < cls->poses.count && cls->whole; i++) cls->poses.items[i]->forced = true;
    }
}

/* Whether more than a few frames would need too many OBJs, judging by typical pictures. */
static bool is_short_of_objs(const Plan *plan, const CandidateSet *sets) {
    int crowded = 0;
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        int objs = 0, parts = 0;
        for (const Run *run = frame->runs; run < frame->runs + frame->run_count; run++) {
            bool baked = run->whole.pose && run->whole.pose->forced;
            for (int i = 0; i < (baked ? 1 : run->part_count); i++) {
                const PartPose *pose = baked ? run->whole.pose : run->parts[i].pose;
                objs += pose ? sets[pose->cls->number].typical->objs : 0;
                parts += pose != NULL;
            }
        }
        /* Pictures that turn overlap their pieces, and so need more of them. */
        crowded += objs > parts && objs + (objs - parts) / 2 > plan->policy->budget.objs;
    }
    return crowded > plan->frames.count / 16;
}

static Violation too_many_bytes(const Solver *solver, int64_t picture_bytes) {
    const Policy *policy = solver->plan->policy;
    int64_t excess = picture_bytes - solver->picture_bytes;
    if (!policy->budget.file_bytes || picture_bytes > policy->tile_bytes)
        return (Violation){LIMIT_VRAM, (int)picture_bytes, -1, -1, false};
    return (Violation){LIMIT_SIZE, (int)(policy->budget.file_bytes + excess), -1, -1, false};
}

/* Prunes and assigns until everything fits. The commands' size is known only once the pictures are
 * assigned, and changes when some go; patches take room from the other pictures. */
static Violation fit_pictures(Solver *solver, CandidateSet *chosen) {
    Plan *plan = solver->plan;
    for (int trims = 0, patches = 0;;) {
        int64_t bytes = prune_pictures(plan, chosen, solver->picture_bytes);
        if (bytes > solver->picture_bytes) return too_many_bytes(solver, bytes);
        Violation violation = assign_parts(solver, !trims && !patches);
        if (violation.limit && patches++ < MOST_PATCHES && patch_frames(solver, chosen)) continue;
        if (violation.limit || !plan->policy->budget.file_bytes) return violation;
        int room = select_room(solver, solver->sizer(plan) - solver->fixed_bytes);
        if (bytes <= room) return violation;
        solver->picture_bytes =
            room - (int)(bytes - room) * (trims < MOST_TRIMS ? ++trims : 16) / 4;
    }
}

static void prepare(Solver *solver) {
    Plan *plan = solver->plan;
    const Policy *policy = plan->policy;
    group_parts(plan);
    if (policy->concessions.bake_all) force_every_run(plan);
    solver->picture_bytes = select_room(solver, 0);
    candidates_create(solver);
    if (!policy->effort.prerenders) return;
    while (!policy->concessions.obj_cost_is_final && plan->obj_cost < HIGHEST_OBJ_COST &&
           is_short_of_objs(plan, solver->sets)) {
        plan->obj_cost = 3 * plan->obj_cost + 64;
        candidates_create(solver);
    }
    constraints_foresee(solver);
}

Plan plan_create(Arena *arena, const Problem *problem, const Policy *policy) {
    Plan plan = {arena, problem, policy, .obj_cost = policy->concessions.obj_cost};
    for (int i = 0; i < problem->frames.count; i++)
        PUSH(arena, &plan.frames)->held = &problem->frames.items[i];
    return plan;
}

/* What packing relies on. */
static void assert_complete(const Plan *plan) {
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        assert(!frame->violation.limit && frame->shown_count <= plan->policy->budget.objs);
        for (int i = 0; i < frame->shown_count; i++) {
            const Part *part = frame->shown[i];
            const Picture *picture = part->assignment.picture;
            assert(picture->looks && picture->cls == part->pose->cls && !picture->is_dropped);
            assert(picture->uses && (picture->turnable || !part->assignment.turned));
            assert(!i || frame->shown[i - 1]->first < part->first);
        }
    }
}

Violation planner_run(Plan *plan, PlanSizer *sizer) {
    Solver solver = {plan, .sizer = sizer};
    if (plan->policy->budget.file_bytes) solver.fixed_bytes = sizer(plan);
    problem_progress(plan->problem, 0.1);
    prepare(&solver);
    Arena *round_arena = NULL;
    for (int round = 1;; round++) {
        arena_destroy(round_arena);
        round_arena = arena_child(plan->arena);
        solver.is_last_chance = round > PATIENT_ROUNDS;
        candidates_fill(&solver);
        problem_progress(plan->problem, 0.5 - 0.2 / round);
        select_pictures(&solver);
        Violation violation = fit_pictures(&solver, prune_prepare(round_arena, plan));
        if (!violation.limit) assert_complete(plan);
        if (violation.animation < 0 || !violation.limit || !plan->policy->effort.prerenders ||
            round == MOST_ROUNDS)
            return violation;
        Violation stuck = constraints_tighten(plan);
        stuck.is_merged = true;
        if (stuck.limit) return stuck;
        plan->binding = violation;
    }
}
