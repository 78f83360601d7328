#include "plan/solver.h"

#include "plan/choose/allowances.h"
#include "plan/parts/group.h"

/* Whether more than a few frames would need too many OBJs, judging by typical pictures. */
static bool is_short_of_objs(const Solver *solver) {
    const Plan *plan = solver->blank;
    int crowded = 0, budget = plan->policy->budget.objs;
    for (int s = 0; s < plan->problem->frames.count; s++) {
        const FrameParts *frame = &plan->grouping->frames[s];
        int objs = 0, parts = 0, whole = 0;
        for (const Part *part = frame->items; part < frame->items + frame->count; part++) {
            int own = part->pose && part->pose->cls->merging != MERGE_LOOSE
                          ? solver->sets[part->pose->cls->number].typical->objs
                          : 0;
            objs += part->is_finest ? own : 0;
            parts += part->is_finest && own;
            whole = max_int(whole, own);
        }
        /* Pictures that turn overlap their pieces, and so need more of them. */
        int extra = objs - parts;
        crowded += whole > budget ||
                   (extra > 0 && min_int(parts, budget * 3 / 4) + extra + extra / 2 > budget);
    }
    return crowded > plan->problem->frames.count / 16;
}

static void raise_obj_cost(Solver *solver, Plan *blank) {
    int first = blank->obj_cost;
    while (blank->obj_cost < HIGHEST_OBJ_COST && is_short_of_objs(solver)) {
        blank->obj_cost = min_int(3 * blank->obj_cost + USUAL_OBJ_COST, HIGHEST_OBJ_COST);
        candidates_cover_again(solver, false);
    }
    if (blank->obj_cost != first) candidates_cover_again(solver, true);
}

/* `blank->obj_cost` is 0 to have one found. */
static void prepare(Solver *solver, Plan *blank) {
    const Policy *policy = blank->policy;
    bool is_given = blank->obj_cost > 0;
    Grouping grouping = group_parts(blank, solver->blank->is_wide);
    blank->grouping = arena_copy(blank->arena, &grouping, 1, sizeof grouping);
    if (!is_given) blank->obj_cost = policy->obj_cost;
    candidates_create(solver);
    if (!is_given && policy->effort.prerenders) raise_obj_cost(solver, blank);
    allowances_foresee(solver);
    if (!policy->budget.file_bytes) {
        candidates_fill(solver);
        return;
    }
    Plan empty = *blank;
    empty.pictures = NEW_ARRAY(blank->arena, Pictures, grouping.classes.count);
    solver->fixed_bytes = solver->sizer(&empty);
    if (policy->effort.iterations) solver->judder = holds_measure(blank->arena, blank);
    candidates_fill(solver);
}

Solver solver_create(Arena *parent, const PlanTask *task, bool is_wide, int obj_cost) {
    Arena *arena = arena_child(parent);
    Plan *blank = NEW(arena, Plan);
    *blank = (Plan){arena, task->problem, task->policy, .is_wide = is_wide,
                    .obj_cost =
                        task->policy->request.most_parts && !obj_cost ? USUAL_OBJ_COST : obj_cost};
    Solver solver = {blank, task->sizer, .command_scale = 1};
    prepare(&solver, blank);
    problem_progress(task->problem);
    return solver;
}
