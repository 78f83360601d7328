#include "plan/assign/trellis.h"

#include "plan/assign/matrices.h"
#include "plan/model/error.h"
#include "plan/model/shimmer.h"
#include "plan/tuning.h"

#include <float.h>

enum { MOST_STATES = 8, MOST_PROPOSALS = 3 + STEPS_AHEAD + 3 * MOST_STATES };

typedef struct {
    Placed placed;
    double cost;    /* of the cheapest path that ends here */
    double outlook; /* with some of the shimmer that it owes for lagging behind its limb */
    int from;       /* the state of the step before, on that path */
} State;

/* Placements in a row that have the same pose and mode, and so are shown alike. */
typedef struct {
    Placement *first, *end;
    int ticks;
    Assignment plain[2]; /* the best without a matrix; and the next, if a change would show */
    int first_state, state_count;
} Step;

struct Trellis {
    Arena *arena;
    const Plan *plan;
    float command_lambda;
    LIST(Step) steps;
    LIST(State) states;
    Assignment proposals[MOST_PROPOSALS]; /* for the step that is being added */
    int proposal_count;
};

Trellis *trellis_create(Arena *arena, const Plan *plan, float command_lambda) {
    Trellis *trellis = NEW(arena, Trellis);
    *trellis = (Trellis){arena, plan, .command_lambda = command_lambda};
    return trellis;
}

static void propose(Trellis *trellis, const PartPose *pose, Assignment assignment) {
    if (!assignment_is_possible(pose, assignment)) return;
    for (int i = 0; i < trellis->proposal_count; i++)
        if (assignments_are_equal(&trellis->proposals[i], &assignment)) return;
    trellis->proposals[trellis->proposal_count++] = assignment;
}

/* The best two without a matrix. */
static void find_plain(const Plan *plan, const PartPose *pose, bool wants_second,
                       Assignment best[2]) {
    const Pictures *pictures = &plan->pictures[pose->cls->number];
    best[0] = best[1] = (Assignment){.error = FLT_MAX};
    for (int p = 0; p < pictures->count; p++) {
        float limit = wants_second ? min_float(best[1].error, 2 * best[0].error + pose->weight / 16)
                                   : best[0].error;
        Assignment assignment = error_direct(plan, pose, pictures->items[p], limit);
        if (assignment.error >= limit) continue;
        int rank = assignment.error >= best[0].error;
        best[1] = best[0];
        best[rank] = assignment;
    }
}

/* The picture that is best through a matrix, if its error is under `limit`. */
static Picture *find_turnable(const Plan *plan, const PartPose *pose, Mode mode, float limit) {
    const Pictures *pictures = &plan->pictures[pose->cls->number];
    Picture *best = NULL;
    for (int p = 0; p < pictures->count; p++) {
        Picture *picture = pictures->items[p];
        if (!picture->turnable || !mode_allows(mode, picture, true)) continue;
        float error = pictures->count > 1 ? error_turned(plan, pose, picture, limit) : 0;
        if (error < limit) best = picture;
        limit = min_float(limit, error);
    }
    return best;
}

static void propose_fresh(Trellis *trellis, const Step *step, Mode mode) {
    const Plan *plan = trellis->plan;
    const PartPose *pose = step->first->pose;
    const Assignment *plain = step->plain;
    bool allows_plain = mode_allows(mode, plain[0].picture, false);
    for (int i = 0; i <= (step->first->stillness > 0) && allows_plain; i++)
        propose(trellis, pose, plain[i]);
    if (allows_plain && plain[0].error < pose->weight * NEVER_BEATEN) return;
    Picture *turnable = find_turnable(plan, pose, mode, allows_plain ? plain[0].error : FLT_MAX);
    if (turnable) propose(trellis, pose, matrices_turn(plan, pose, turnable));
}

/* What is best for the next few steps. A slow limb that takes it early can then keep it for longer,
 * since it is ahead of its pose before it is behind. */
static void propose_early(Trellis *trellis, const Step *step) {
    const Placement *first = step->first;
    for (const Step *next = step + 1; next < LIST_END(trellis->steps) &&
                                      next - step <= STEPS_AHEAD && next->first->stillness > 0;
         next++)
        if (assignment_is_possible(next->first->pose, next->plain[0]) &&
            mode_allows(first->mode, next->plain[0].picture, false))
            propose(trellis, first->pose,
                    error_unmoved(trellis->plan, first->pose, next->plain[0]));
}

/* An assignment of the frame before: where it was, moved, and with the matrix that is now wanted.
 */
static void propose_carried(Trellis *trellis, const Placement *placement, Assignment was) {
    const Plan *plan = trellis->plan;
    const PartPose *pose = placement->pose;
    if (!mode_allows(placement->mode, was.picture, was.turned)) return;
    if (was.turned) propose(trellis, pose, matrices_turn(plan, pose, was.picture));
    if (placement->stillness <= 0 && was.turned && trellis->command_lambda <= 0) return;
    Assignment moved = was.turned ? error_through(plan, pose, was.picture, was.matrix)
                                  : error_direct(plan, pose, was.picture, FLT_MAX);
    moved.doubled = was.doubled;
    propose(trellis, pose, moved);
    if (!assignments_are_equal(&moved, &was))
        propose(trellis, pose, error_unmoved(plan, pose, was));
}

static float change_cost(const Trellis *trellis, const Placement *placement, const Placed *was,
                         const Placed *now) {
    const Assignment *a = &was->assignment, *b = &now->assignment;
    float bytes = assignments_are_equal(a, b)             ? 0
                  : b->turned && !assignments_match(a, b) ? TURNED_COMMAND_BYTES
                                                          : PLAIN_COMMAND_BYTES;
    return shimmer_of_change(trellis->plan, placement, was, now) + trellis->command_lambda * bytes;
}

/* `share` is the part of the pose's ticks that the step has. */
static State best_state(const Trellis *trellis, const Step *step, const Step *before,
                        Assignment assignment, float share) {
    const PartPose *pose = step->first->pose;
    float error = assignment.turned ? TURNING_HANDICAP * assignment.error +
                                          error_of_time(pose, assignment.picture,
                                                        matrix_forward(assignment.matrix))
                                    : assignment.error;
    bool has_changes = trellis->plan->policy->effort.trellis_states > 1;
    State state = {.placed =
                       has_changes ? placed_from(assignment) : (Placed){.assignment = assignment}};
    for (int i = 0; before && i < before->state_count; i++) {
        const State *other = &trellis->states.items[before->first_state + i];
        if (i && other->cost >= state.cost) continue;
        double cost =
            other->cost +
            (has_changes ? change_cost(trellis, step->first, &other->placed, &state.placed) : 0);
        if (i && cost >= state.cost) continue;
        state.cost = cost;
        state.from = i;
    }
    float severity = 1 + min_float(assignment.error / (DOUBLED_ERROR * pose->weight), 2);
    state.cost += (double)share * error * severity;
    state.outlook =
        state.cost + (before && has_changes
                          ? OWED_SHARE * shimmer_owed(trellis->plan, step->first, &state.placed)
                          : 0);
    return state;
}

/* A step keeps its few cheapest states, in order of outlook. */
static void keep_state(Trellis *trellis, Step *step, State state) {
    int most = min_int(trellis->plan->policy->effort.trellis_states, MOST_STATES);
    if (step->state_count < most) {
        *PUSH(trellis->arena, &trellis->states) = state;
        step->state_count++;
    } else if (state.outlook >= LIST_END(trellis->states)[-1].outlook) {
        return;
    }
    State *states = trellis->states.items + step->first_state;
    int at = step->state_count - 1;
    for (; at && states[at - 1].outlook > state.outlook; at--) states[at] = states[at - 1];
    states[at] = state;
}

static void propose_all(Trellis *trellis, const Step *step, const Step *before) {
    const Placement *first = step->first;
    bool follows = before && trellis->plan->policy->effort.trellis_states > 1;
    trellis->proposal_count = 0;
    propose_fresh(trellis, step, first->mode);
    /* The picture that the mode names may have been pruned. */
    if (!trellis->proposal_count) propose_fresh(trellis, step, (Mode){0});
    if (!trellis->proposal_count) trellis->proposals[trellis->proposal_count++] = step->plain[0];
    propose_early(trellis, step);
    for (int i = 0; follows && i < before->state_count; i++) {
        const State *states = &trellis->states.items[before->first_state];
        float weight = first->pose->weight / (float)first->pose->ticks;
        if (states[i].outlook > states[0].outlook + HOPELESS_PATH * weight * (1 + first->stillness))
            break;
        propose_carried(trellis, first, states[i].placed.assignment);
    }
}

static Placement *add_step(Trellis *trellis, Placement *first) {
    Step step = {first, .end = first};
    for (; step.end && placements_are_alike(first, step.end); step.end = step.end->after)
        step.ticks += step.end->ticks;
    find_plain(trellis->plan, first->pose, first->stillness > 0, step.plain);
    *PUSH(trellis->arena, &trellis->steps) = step;
    return step.end;
}

static void add_states(Trellis *trellis, Step *step) {
    const Step *before = step > trellis->steps.items ? step - 1 : NULL;
    step->first_state = trellis->states.count;
    propose_all(trellis, step, before);
    for (int i = 0; i < trellis->proposal_count; i++)
        keep_state(trellis, step,
                   best_state(trellis, step, before, trellis->proposals[i],
                              (float)step->ticks / (float)step->first->pose->ticks));
}

void trellis_assign(Trellis *trellis, Placement *first) {
    trellis->steps.count = trellis->states.count = 0;
    const Plan *plan = trellis->plan;
    const PartClass *cls = first->pose->cls;
    while (first) first = add_step(trellis, first);
    for (int s = 0; s < trellis->steps.count; s++) add_states(trellis, &trellis->steps.items[s]);
    work_add(plan->problem->work, WORK_PLACING, trellis->states.count);
    error_tally(plan, cls, (int64_t)trellis->steps.count * plan->pictures[cls->number].count);
    for (int s = trellis->steps.count - 1, chosen = 0; s >= 0; s--) {
        const Step *step = &trellis->steps.items[s];
        const State *state = &trellis->states.items[step->first_state + chosen];
        for (Placement *placement = step->first; placement != step->end;
             placement = placement->after) {
            placement->assignment = state->placed.assignment;
            placement->plain = step->plain[0].picture;
        }
        chosen = state->from;
    }
}
