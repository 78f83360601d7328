#include "plan/planner.h"

#include "plan/assign/assign.h"
#include "plan/assign/measure.h"
#include "plan/choose/allowances.h"
#include "plan/choose/pressure.h"
#include "plan/round.h"
#include "plan/tuning.h"

enum { MOST_IDLE_ROUNDS = 2 }; /* in a row, that bring no better plan */

static double overshoot(const Plan *plan) {
    return (double)plan->violation.needed / max_int(measure_budget(plan, plan->violation.limit), 1);
}

bool planner_is_recognisable(const Plan *plan) {
    return plan->misplacement <= UNRECOGNISABLE;
}

static bool is_better(const Plan *plan, const Plan *other) {
    if (plan->violation.limit) return other->violation.limit && overshoot(plan) < overshoot(other);
    if (other->violation.limit) return true;
    if (planner_is_recognisable(plan) != planner_is_recognisable(other))
        return planner_is_recognisable(plan);
    return plan->error < other->error;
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

/* Plans in rounds, from a first selection, until one keeps the limits as it was estimated to.
 * Returns the best. `pressing`, unless it is NULL, gets the first `pressure_limit` of any round. */
static Plan plan_rounds(Solver *solver, Selection selection, Limit *pressing) {
    const Plan *blank = solver->blank;
    Plan best = {.violation.limit = LIMIT_TARGET};
    double promise =
        selection.choices.excess > 0 ? INFINITY : selection.error / blank->problem->weight;
    for (int round = 1, idle = 0;; round++) {
        if (pressing && !*pressing) *pressing = pressure_limit(solver, &selection);
        double commands = solver->command_scale * selection.choices.command_bytes;
        Plan plan = round_realise(solver, &selection);
        problem_progress(blank->problem);
        bool is_done = plan.violation.limit ? pressure_is_hopeless(solver, &selection)
                                            : !is_unsettled(solver, &plan, commands, &selection);
        if (!is_done && plan.violation.limit <= LIMIT_UPLOAD)
            allowances_calibrate(solver, &selection.choices, &plan);
        bool wins = round == 1 || is_better(&plan, &best);
        bool is_hopeful =
            plan.violation.limit && best.violation.limit && selection.choices.excess == 0;
        idle = wins || is_hopeful ? 0 : idle + 1;
        arena_destroy(wins ? best.arena : plan.arena);
        if (wins) best = plan;
        if (is_done || round == blank->policy->effort.rounds || idle == MOST_IDLE_ROUNDS ||
            !work_is_left(blank->problem->work))
            break;
        selection = select_parts(blank->arena, solver, false);
    }
    if (!best.violation.limit) assign_count_uses(&best);
    best.arena = blank->arena;
    best.promise = promise;
    return best;
}

static Plan solve_wide(Arena *arena, const PlanTask *task, int obj_cost) {
    Solver solver = solver_create(arena, task, true, obj_cost);
    return plan_rounds(&solver, select_parts(solver.blank->arena, &solver, true), NULL);
}

static Plan better_of(Plan first, Plan second) {
    bool second_wins = !first.problem || is_better(&second, &first);
    arena_destroy(second_wins ? first.arena : second.arena);
    return second_wins ? second : first;
}

NarrowPlan planner_narrow(Arena *arena, const PlanTask *task) {
    Solver solver = solver_create(arena, task, false, task->obj_cost);
    Selection first = select_parts(solver.blank->arena, &solver, true);
    bool widens = task->policy->effort.widens, persists = task->policy->effort.persists;
    NarrowPlan narrow = {.pressing = widens ? pressure_limit(&solver, &first) : LIMIT_NONE};
    narrow.overloaded = pressure_ticks(arena, task->problem, &first.choices);
    if (narrow.pressing && (persists || !pressure_is_hopeless(&solver, &first))) {
        arena_destroy(solver.blank->arena);
        return narrow;
    }
    narrow.plan = plan_rounds(&solver, first, widens ? &narrow.pressing : NULL);
    if (widens && !narrow.pressing) narrow.pressing = narrow.plan.violation.limit;
    double good_enough = !work_is_left(task->problem->work) ? VERY_POOR : persists ? 0 : POOR;
    bool will_do = !narrow.plan.violation.limit && narrow.plan.error < good_enough;
    if (will_do || pressure_is_hopeless(&solver, &first)) narrow.pressing = LIMIT_NONE;
    return narrow;
}

/* The last choice is what an OBJ costs: there can be the fewest of them, or the tightest. Returns
 * the plan's own cost if no other is worth trying. */
static int other_obj_cost(const Plan *plan) {
    Limit limit = plan->violation.limit ? plan->violation.limit : plan->binding;
    if (plan->violation.limit ? plan->error > HOPELESS_ERROR
                              : plan->error < VERY_POOR || limit == LIMIT_MATRICES)
        return plan->obj_cost;
    if (limit == LIMIT_OBJS) return HIGHEST_OBJ_COST;
    return plan->obj_cost > USUAL_OBJ_COST ? plan->obj_cost / 4 : LOWEST_OBJ_COST;
}

static Plan with_other_obj_cost(Arena *arena, const PlanTask *task, Plan best) {
    int other = other_obj_cost(&best);
    if (other == best.obj_cost || !work_is_left(task->problem->work)) return best;
    Plan second = solve_wide(arena, task, other);
    /* If it only trades one broken limit for another, the first is the one to blame. */
    if (second.violation.limit && second.violation.limit != best.violation.limit) {
        arena_destroy(second.arena);
        return best;
    }
    return better_of(best, second);
}

/* Whether the search lost its way: the first selection saw how to do far better. */
static bool is_disappointing(const Plan *plan) {
    if (plan->promise > UNRECOGNISABLE) return false;
    return plan->violation.limit || plan->error > DISAPPOINTING * plan->promise + FLOOR_ERROR;
}

/* A plan for a smaller budget is a plan for this one too, and is made from other pictures. A trial
 * does without, since a refusal makes many trials. */
static Plan with_fewer_bytes(Arena *arena, const PlanTask *task, Plan best) {
    const Budget *budget = &task->policy->budget;
    double bytes =
        fmin(task->policy->tile_bytes, budget->file_bytes ? budget->file_bytes : INFINITY);
    for (int restarts = 0;
         restarts < MOST_RESTARTS && is_disappointing(&best) && work_is_left(task->problem->work);
         restarts++) {
        Policy *policy = arena_copy(arena, task->policy, 1, sizeof *policy);
        bytes *= RESTART_SHARE;
        policy->tile_bytes = (int)bytes;
        double promise = best.promise;
        Plan other =
            solve_wide(arena, &(PlanTask){task->problem, policy, task->sizer, 0}, task->obj_cost);
        if (other.violation.limit)
            arena_destroy(other.arena);
        else
            best = better_of(best, other);
        best.promise = promise;
    }
    return best;
}

Plan planner_widen(Arena *arena, const PlanTask *task, Plan narrow) {
    Plan best = better_of(narrow, solve_wide(arena, task, task->obj_cost));
    if (!task->policy->effort.persists) return best;
    best = with_other_obj_cost(arena, task, best);
    return task->policy->request.is_trial ? best : with_fewer_bytes(arena, task, best);
}
