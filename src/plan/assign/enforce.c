#include "plan/assign/enforce.h"

#include "plan/assign/matrices.h"
#include "plan/assign/measure.h"
#include "plan/model/error.h"
#include "plan/model/shimmer.h"

#include <float.h>

typedef struct {
    const Plan *plan;
    Limit limit;
    int line, excess;
    Placement *placement;
    Assignment assignment;
    float rate; /* harm for each unit saved */
} Swap;

static float error_here(const Placement *placement, Assignment assignment) {
    return assignment.error * (float)placement->ticks / (float)placement->pose->ticks;
}

static float shimmer_here(const Plan *plan, const Placement *placement, Assignment assignment) {
    if (!placement->exposures) return 0;
    Placed was = placed_from(placement->before->assignment), now = placed_from(assignment);
    return shimmer_of_change(plan, placement, &was, &now);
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
    float rate = (harm + shimmer_here(best->plan, placement, assignment)) / (float)saved;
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

static void consider_part(Swap *best, Placement *placement) {
    const Plan *plan = best->plan;
    const PartPose *pose = placement->pose;
    const Pictures *pictures = &plan->pictures[pose->cls->number];
    const Assignment *now = &placement->assignment;
    int taken = measure_assignment(placement->part, now, best->limit, best->line);
    bool is_time = best->limit == LIMIT_LINE_CYCLES;
    if (!taken || (best->limit == LIMIT_OBJS && taken == 1)) return;
    float cost = error_here(placement, *now) + shimmer_here(plan, placement, *now);
    consider(best, placement, taken, cost, error_direct(plan, pose, placement->plain, FLT_MAX));
    for (int p = 0; p < pictures->count; p++) {
        Picture *picture = pictures->items[p];
        Assignment plain = {.picture = picture};
        if (picture == now->picture ||
            (!is_time && measure_assignment(placement->part, &plain, best->limit, 0) >= taken))
            continue;
        if (!is_time || !now->turned)
            consider(best, placement, taken, cost,
                     error_direct(plan, pose, picture, useful_error(best, placement, taken, cost)));
        if (picture->turnable &&
            (is_time ? now->turned && picture->overlap : now->turned || !placement->mode.no_matrix))
            consider(best, placement, taken, cost, matrices_turn(plan, pose, picture));
    }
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

static Violation swap_until_kept(const Plan *plan, Frame *frame) {
    /* Saving one thing can cost another, so the swaps are counted. */
    for (int swaps = 4 * frame->shown_count + 8;; swaps--) {
        Swap best = {plan, .rate = FLT_MAX};
        Violation violation = measure_and_share(plan, frame, &best.line);
        if (!frame->relieved.limit) frame->relieved = violation;
        if (!violation.limit || violation.limit == LIMIT_MATRICES || !swaps) return violation;
        best.limit = violation.limit;
        best.excess = violation.needed - measure_budget(plan, violation.limit);
        for (int i = 0; i < frame->shown_count; i++) consider_part(&best, &frame->shown[i]);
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

void enforce_limits(const Plan *plan, Frame *frame) {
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
    frame->violation = swap_until_kept(plan, frame);
    if (frame->violation.limit) {
        return_to_plan(plan, frame);
        frame->violation = swap_until_kept(plan, frame);
    }
    if (frame->relieved.limit) frame->harm = (float)(measure_frame_error(frame) - before);
}
