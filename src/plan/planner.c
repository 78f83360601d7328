#include "plan/planner.h"

#include "plan/assign/assign.h"
#include "plan/assign/measure.h"
#include "plan/choose/allowances.h"
#include "plan/parts/group.h"
#include "plan/round.h"
#include "plan/tuning.h"

enum { MOST_IDLE_ROUNDS = 2 }; /* in a row, that bring no better plan */

/* Whether more than a few frames would need too many OBJs, judging by typical pictures. */
static bool is_short_of_objs(const Solver *solver) {
    const Plan *plan = solver->blank;
    int crowded = 0, budget = plan->policy->budget.objs;
    for (int s = 0; s < plan->problem->frames.count; s++) {
        const FrameParts *frame = &plan->grouping->frames[s];
        int objs = 0, parts = 0, whole = 0;
        for (const Part *part = frame->items; part < frame->items + frame->count; part++) {
            int own = part->pose ? solver->sets[part->pose->cls->number].typical->objs : 0;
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

/* `blank->obj_cost` is 0 to have one found. */
static void prepare(Solver *solver, Plan *blank) {
    const Policy *policy = blank->policy;
    bool is_given = blank->obj_cost > 0;
    Grouping grouping = group_parts(blank, solver->is_wide);
    blank->grouping = arena_copy(blank->arena, &grouping, 1, sizeof grouping);
    if (!is_given) blank->obj_cost = policy->obj_cost;
    candidates_create(solver);
    while (!is_given && policy->effort.prerenders && blank->obj_cost < HIGHEST_OBJ_COST &&
           is_short_of_objs(solver)) {
        blank->obj_cost = min_int(3 * blank->obj_cost + USUAL_OBJ_COST, HIGHEST_OBJ_COST);
        candidates_create(solver);
    }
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

static double overshoot(const Plan *plan) {
    return (double)plan->violation.needed / max_int(measure_budget(plan, plan->violation.limit), 1);
}

static bool is_better(const Plan *plan, const Plan *other) {
    if (!plan->violation.limit) return other->violation.limit || plan->error < other->error;
    return other->violation.limit && overshoot(plan) < overshoot(other);
}

static double total_sacrifice(const Selection *selection) {
    double total = 0;
    for (Limit limit = LIMIT_OBJS; limit <= LIMIT_UPLOAD; limit++)
        total += selection->choices.sacrifices[limit];
    return total;
}

/* Whether the limits cost so much that other ways to divide the frames might do better. */
static bool is_hard_pressed(const Solver *solver, const Selection *selection) {
    const Problem *problem = solver->blank->problem;
    return selection->choices.excess > 0 ||
           total_sacrifice(selection) >
               HARD_PRESSED * (selection->error + FLOOR_ERROR * problem->weight) ||
           selection->allocation.error > POOR * problem->weight ||
           selection->choices.judder > MUCH_JUDDER * problem->weight;
}

/* Whether the estimates were so far out that choosing again should do better. */
static bool is_unsettled(const Solver *solver, const Plan *plan, double expected_commands,
                         const Selection *selection) {
    double weight = plan->problem->weight,
           commands = solver->command_scale * selection->choices.command_bytes;
    double misspent = fabs(commands - expected_commands) * solver->lambdas.command / weight;
    return fmax(plan->harm, plan->error - selection->error / weight) + misspent >
           UNSETTLED * (plan->error + FLOOR_ERROR);
}

/* Plans in rounds, until one keeps the limits as it was estimated to. Returns the best. A narrow
 * search that is hard pressed stops at once, and says so, if a wide one may follow. */
static Plan solve(Arena *parent, Plan blank, PlanSizer *sizer, bool is_wide, bool *is_pressed) {
    blank.arena = arena_child(parent);
    Solver solver = {&blank, sizer, is_wide, .command_scale = 1};
    prepare(&solver, &blank);
    problem_progress(blank.problem);
    Plan best = {.violation.limit = LIMIT_TARGET};
    for (int round = 1, idle = 0; round <= blank.policy->effort.rounds && idle < MOST_IDLE_ROUNDS;
         round++) {
        Selection selection = select_parts(blank.arena, &solver, round == 1);
        if (is_pressed && is_hard_pressed(&solver, &selection)) *is_pressed = true;
        if (is_pressed && *is_pressed && round == 1) break;
        double commands = solver.command_scale * selection.choices.command_bytes;
        Plan plan = round_realise(&solver, &selection);
        problem_progress(blank.problem);
        bool is_done = !plan.violation.limit && !is_unsettled(&solver, &plan, commands, &selection);
        if (!is_done && plan.violation.limit <= LIMIT_UPLOAD)
            allowances_calibrate(&solver, &selection.choices, &plan);
        bool wins = round == 1 || is_better(&plan, &best);
        bool is_hopeful =
            plan.violation.limit ? selection.choices.excess == 0 && best.violation.limit : false;
        idle = wins || is_hopeful ? 0 : idle + 1;
        arena_destroy(wins ? best.arena : plan.arena);
        if (wins) best = plan;
        if (is_done) break;
    }
    if (!best.violation.limit) assign_count_uses(&best);
    best.arena = blank.arena;
    return best;
}

static Plan better_of(Plan first, Plan second) {
    bool second_wins = !first.problem || is_better(&second, &first);
    arena_destroy(second_wins ? first.arena : second.arena);
    return second_wins ? second : first;
}

Plan planner_run(Arena *arena, const Problem *problem, const Policy *policy, PlanSizer *sizer) {
    Plan blank = {NULL, problem, policy,
                  .obj_cost = policy->request.most_parts ? USUAL_OBJ_COST : 0};
    bool is_pressed = false;
    Plan best = solve(arena, blank, sizer, false, policy->effort.widens ? &is_pressed : NULL);
    if (!policy->effort.widens || (!best.violation.limit && !is_pressed)) return best;
    best = better_of(best, solve(arena, blank, sizer, true, NULL));
    /* The last choice is what an OBJ costs: there can be the fewest of them, or the tightest. */
    Limit limit = best.violation.limit ? best.violation.limit : best.binding;
    if (!best.violation.limit && (best.error < VERY_POOR || limit == LIMIT_MATRICES)) return best;
    blank.obj_cost = limit == LIMIT_OBJS              ? HIGHEST_OBJ_COST
                     : best.obj_cost > USUAL_OBJ_COST ? best.obj_cost / 4
                                                      : LOWEST_OBJ_COST;
    return blank.obj_cost == best.obj_cost
               ? best
               : better_of(best, solve(arena, blank, sizer, true, NULL));
}
