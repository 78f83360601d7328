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

/* Whether the frames did without pictures for want of bytes that were then left over. */
static bool is_underspent(const Solver *solver, const Selection *selection, double commands) {
    return solver->lambdas.picture > solver->blank->policy->art.lowest_lambda &&
           (double)selection->allocation.bytes < UNDERSPENT * solver_room(solver, commands) &&
           !solver->blank->policy->request.is_trial;
}

/* Whether the estimates were so far out that choosing again should do better. */
static bool is_unsettled(const Solver *solver, const Plan *plan, double expected_commands,
                         const Selection *selection) {
    double weight = plan->problem->weight,
           commands = solver->command_scale * selection->choices.command_bytes;
    double misspent = fabs(commands - expected_commands) * solver->lambdas.command / weight;
    return is_underspent(solver, selection, commands) ||
           fmax(plan->harm, plan->error - selection->error / weight) + misspent >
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
    if (widens && !narrow.pressing) narrow.pressing = pressure_on_plan(&narrow.plan);
    double good_enough = !work_is_left(task->problem->work) ? VERY_POOR : persists ? 0 : POOR;
    bool will_do = !narrow.plan.violation.limit && narrow.plan.error < good_enough;
    if (will_do || pressure_is_hopeless(&solver, &first)) narrow.pressing = LIMIT_NONE;
    return narrow;
}

static Limit limit_to_blame(const Plan *plan) {
    return plan->violation.limit ? plan->violation.limit : plan->binding;
}

static bool is_worth_other_costs(const Plan *plan) {
    if (plan->violation.limit) return plan->error <= HOPELESS_ERROR;
    return plan->binding != LIMIT_MATRICES &&
           plan->error >= (plan->policy->request.is_trial ? VERY_POOR : IMPERFECT);
}

static int next_obj_cost(const Plan *best, int cost, bool upwards) {
    if (!upwards) return cost > USUAL_OBJ_COST ? cost / 4 : LOWEST_OBJ_COST;
    return limit_to_blame(best) == LIMIT_OBJS ? HIGHEST_OBJ_COST
                                              : min_int(4 * cost, HIGHEST_OBJ_COST);
}

/* Steps the cost of an OBJ in one direction, for as long as that gives a better plan. */
static Plan step_obj_cost(Arena *arena, const PlanTask *task, Plan best, int cost, bool upwards) {
    while (next_obj_cost(&best, cost, upwards) != cost && is_worth_other_costs(&best) &&
           work_is_left(task->problem->work)) {
        cost = next_obj_cost(&best, cost, upwards);
        Plan other = solve_wide(arena, task, cost);
        /* If it only trades one broken limit for another, the first is the one to blame. */
        bool wins = is_better(&other, &best) &&
                    (!other.violation.limit || other.violation.limit == best.violation.limit);
        arena_destroy(wins ? best.arena : other.arena);
        if (!wins) break;
        best = other;
    }
    return best;
}

/* Fewer OBJs take more bytes and more scanline time, and no estimate tells where the balance is.
 * The likelier direction from the `first` cost goes first, and a trial takes no other. */
static Plan with_other_obj_cost(Arena *arena, const PlanTask *task, Plan best, int first) {
    bool upwards = limit_to_blame(&best) == LIMIT_OBJS;
    best = step_obj_cost(arena, task, best, first, upwards);
    if (best.obj_cost != first || best.violation.limit == LIMIT_OBJS ||
        task->policy->request.is_trial)
        return best;
    return step_obj_cost(arena, task, best, first, !upwards);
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
    Plan wide = solve_wide(arena, task, task->obj_cost), best = better_of(narrow, wide);
    if (!task->policy->effort.persists) return best;
    best = with_other_obj_cost(arena, task, best, wide.obj_cost);
    return task->policy->request.is_trial ? best : with_fewer_bytes(arena, task, best);
}
