#include "plan/assign/enforce.h"

#include "plan/assign/matrices.h"
#include "plan/assign/measure.h"
#include "plan/model/error.h"
#include "plan/model/shimmer.h"

#include <float.h>

enum { MOST_IDLE_SWAPS = 8 }; /* in a row, that bring the frame no nearer to any limit */

typedef struct {
    const Plan *plan;
    Limit limit;
    int line, excess;
    Placement *placement;
    Assignment assignment;
    float rate;   /* harm for each unit saved */
    int pictures; /* that were looked at */
} Swap;

/* A placement's error with one picture, kept from swap to swap. It is 0 until it is known, and only
 * an estimate if it was too high to matter then. */
typedef struct {
    float plain, turned;
} KnownErrors;

static float error_here(const Placement *placement, Assignment assignment) {
    return assignment.error * (float)placement->ticks / (float)placement->pose->ticks;
}

static void consider(Swap *best, Placement *placement, int taken, float cost,
                     Assignment assignment) {
    float harm = error_here(placement, assignment) - cost;
    if (!assignment_is_possible(placement->pose, assignment) ||
        (harm > 0 && harm / (float)min_int(taken, best->excess) >= best->rate))
        return;
    int saved =
        min_int(taken - measure_assignment(placement->part, &assignment, best->limit, best->line),
                best->excess);
    if (saved <= 0 || harm / (float)saved >= best->rate) return;
    float rate = (harm + shimmer_on_arrival(best->plan, placement, assignment)) / (float)saved;
    if (rate >= best->rate) return;
    best->placement = placement;
    best->assignment = assignment;
    best->rate = rate;
}

/* An assignment with more error than this could not be the best swap, whatever it saved. */
static float useful_error(const Swap *best, const Placement *placement, int taken, float cost) {
    double harm = fmax(best->rate, 0) * min_int(taken, best->excess);
    return (float)fmin((cost + harm) * placement->pose->ticks / placement->ticks, FLT_MAX);
}

static void consider_part(Swap *best, Placement *placement, KnownErrors *known) {
    const Plan *plan = best->plan;
    const PartPose *pose = placement->pose;
    const Pictures *pictures = &plan->pictures[pose->cls->number];
    const Assignment *now = &placement->assignment;
    int taken = measure_assignment(placement->part, now, best->limit, best->line);
    bool is_time = best->limit == LIMIT_LINE_CYCLES;
    if (!taken || (best->limit == LIMIT_OBJS && taken == 1)) return;
    float cost = error_here(placement, *now) + shimmer_on_arrival(plan, placement, *now);
    consider(best, placement, taken, cost, error_direct(plan, pose, placement->plain, FLT_MAX));
    float useful = useful_error(best, placement, taken, cost);
    best->pictures += pictures->count;
    for (int p = 0; p < pictures->count; p++) {
        Picture *picture = pictures->items[p];
        if (picture == now->picture ||
            (!is_time && measure_assignment(placement->part, &(Assignment){.picture = picture},
                                            best->limit, 0) >= taken))
            continue;
        if ((!is_time || !now->turned) && known[p].plain < useful) {
            Assignment plain = error_direct(plan, pose, picture, useful);
            known[p].plain = plain.error;
            consider(best, placement, taken, cost, plain);
            useful = useful_error(best, placement, taken, cost);
        }
        if (picture->turnable && known[p].turned < useful &&
            (is_time ? now->turned && picture->overlap
                     : now->turned || !placement->mode.no_matrix)) {
            Assignment turned = matrices_turn(plan, pose, picture);
            known[p].turned = turned.error;
            consider(best, placement, taken, cost, turned);
            useful = useful_error(best, placement, taken, cost);
        }
    }
}

static KnownErrors **nothing_known(Arena *arena, const Plan *plan, const Frame *frame) {
    KnownErrors **known = NEW_ARRAY(arena, KnownErrors *, frame->shown_count);
    for (int i = 0; i < frame->shown_count; i++)
        known[i] =
            NEW_ARRAY(arena, KnownErrors, plan->pictures[frame->shown[i].pose->cls->number].count);
    return known;
}

static Violation violation_at(const Frame *frame, Limit limit, int needed) {
    return (Violation){limit, needed, frame->held->animation, frame->held->first_tick};
}

/* Shares matrices once the other limits hold, since swaps change them. */
static Violation measure_and_share(const Plan *plan, Frame *frame, int *line) {
    int budget = plan->policy->budget.matrices;
    Violation violation = measure_frame(plan, frame, line);
    int matrices = violation.limit || frame->shown_count <= budget ? 0 : matrices_count(frame);
    if (matrices <= budget) return violation;
    if (!frame->relieved.limit) frame->relieved = violation_at(frame, LIMIT_MATRICES, matrices);
    matrices = matrices_share(plan, frame);
    return matrices > budget ? violation_at(frame, LIMIT_MATRICES, matrices)
                             : measure_frame(plan, frame, line);
}

static Violation swap_until_kept(Arena *scratch, const Plan *plan, Frame *frame) {
    KnownErrors **known = NULL;
    int least[TICK_LIMITS] = {0}; /* that the frame has needed of each limit, or 0 */
    /* Saving one thing can cost another, so swaps can go round in a circle. */
    for (int idle = 0;; idle++) {
        Swap best = {plan, .rate = FLT_MAX};
        Violation violation = measure_and_share(plan, frame, &best.line);
        if (!frame->relieved.limit) frame->relieved = violation;
        if (!violation.limit || violation.limit == LIMIT_MATRICES) return violation;
        if (!least[violation.limit] || violation.needed < least[violation.limit]) {
            least[violation.limit] = violation.needed;
            idle = 0;
        }
        if (idle == MOST_IDLE_SWAPS) return violation;
        best.limit = violation.limit;
        best.excess = violation.needed - measure_budget(plan, violation.limit);
        if (!known) known = nothing_known(scratch, plan, frame);
        for (int i = 0; i < frame->shown_count; i++)
            consider_part(&best, &frame->shown[i], known[i]);
        work_add(plan->problem->work, WORK_SWAPPING, frame->shown_count + best.pictures);
        if (!best.placement) return violation;
        best.placement->assignment = best.assignment;
    }
}

/* The frame's choice was made to fit, so it is a way out where the swaps have led nowhere. */
static void return_to_plan(const Plan *plan, Frame *frame) {
    for (Placement *shown = frame->shown; shown < frame->shown + frame->shown_count; shown++) {
        Picture *picture = shown->planned;
        if (!picture) continue;
        Assignment planned = shown->is_planned_turned
                                 ? matrices_turn(plan, shown->pose, picture)
                                 : error_direct(plan, shown->pose, picture, FLT_MAX);
        if (assignment_is_possible(shown->pose, planned)) shown->assignment = planned;
    }
}

void enforce_limits(Arena *arena, const Plan *plan, Frame *frame) {
    frame->relieved = frame->violation = (Violation){0};
    frame->harm = 0;
    /* A part that no picture can show is as good as a matrix too many: it needs one of its own. */
    for (int i = 0; i < frame->shown_count; i++)
        if (!assignment_is_possible(frame->shown[i].pose, frame->shown[i].assignment))
            frame->violation =
                violation_at(frame, LIMIT_MATRICES, plan->policy->budget.matrices + 1);
    if (frame->shown_count > plan->policy->budget.objs)
        frame->violation = violation_at(frame, LIMIT_OBJS, frame->shown_count);
    if (frame->violation.limit) return;
    double before = measure_frame_error(frame);
    Arena *scratch = arena_child(arena);
    frame->violation = swap_until_kept(scratch, plan, frame);
    if (frame->violation.limit) {
        return_to_plan(plan, frame);
        frame->violation = swap_until_kept(scratch, plan, frame);
    }
    arena_destroy(scratch);
    if (frame->relieved.limit) frame->harm = (float)(measure_frame_error(frame) - before);
}
