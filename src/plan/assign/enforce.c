#include "plan/assign/enforce.h"

#include "plan/assign/matrices.h"
#include "plan/assign/measure.h"
#include "plan/model/error.h"
#include "plan/tuning.h"

#include <float.h>

typedef struct {
    Limit limit;
    int line, excess;
    float worst; /* the most harm that is allowed, per unit of weight */
    Part *part;
    Assignment assignment;
    float rate; /* error for each unit saved */
} Swap;

static void consider(Swap *best, Part *part, int taken, Assignment assignment) {
    const PartPose *pose = part->pose;
    float harm = assignment.error - part->assignment.error;
    if (!assignment_is_possible(pose, assignment) || harm > best->worst * pose->weight) return;
    int saved =
        min_int(taken - measure_assignment(&assignment, best->limit, best->line), best->excess);
    if (saved <= 0) return;
    float rate = harm / (float)pose->ticks / (float)saved;
    if (rate >= best->rate) return;
    best->part = part;
    best->assignment = assignment;
    best->rate = rate;
}

static void consider_part(const Plan *plan, Swap *best, Part *part) {
    const PartPose *pose = part->pose;
    const PartClass *cls = pose->cls;
    const Assignment *now = &part->assignment;
    int taken = measure_assignment(now, best->limit, best->line);
    bool is_time = best->limit == LIMIT_LINE_CYCLES;
    if (!taken || (is_time && !now->turned)) return;
    consider(best, part, taken, error_direct(plan, pose, pose->plain, FLT_MAX));
    for (int p = 0; p < cls->pictures.count; p++) {
        Picture *picture = cls->pictures.items[p];
        Assignment plain = {.picture = picture};
        if (is_time ? picture == now->picture || !picture->overlap
                    : measure_assignment(&plain, best->limit, 0) >= taken)
            continue;
        if (!is_time) consider(best, part, taken, error_direct(plan, pose, picture, FLT_MAX));
        if (picture->turnable && !pose->no_matrix)
            consider(best, part, taken, matrices_turn(plan, pose, picture));
    }
}

Violation enforce_limits(const Solver *solver, Frame *frame) {
    const Plan *plan = solver->plan;
    Violation violation = {LIMIT_OBJS, frame->shown_count, frame->held->animation,
                           frame->held->first_tick, false};
    if (frame->shown_count > plan->policy->budget.objs) return violation;
    /* Saving one thing can cost another, so the swaps are counted. */
    for (int swaps = 4 * frame->shown_count + 8;; swaps--) {
        violation = measure_frame(plan, frame, &frame->line);
        if (!violation.limit) {
            int matrices = matrices_share(plan, frame);
            if (matrices > plan->policy->budget.matrices)
                return (Violation){LIMIT_MATRICES, matrices, violation.animation, violation.tick,
                                   false};
            if (matrices + 3 > plan->policy->budget.matrices)
                violation = measure_frame(plan, frame, &frame->line);
        }
        if (!violation.limit || !swaps) return violation;
        Swap best = {violation.limit, frame->line,
                     violation.needed - measure_allowance(plan, violation.limit),
                     solver->is_last_chance ? IMPOSSIBLE : WORST_SWAP, .rate = FLT_MAX};
        for (int i = 0; i < frame->shown_count; i++) consider_part(plan, &best, frame->shown[i]);
        if (!best.part) return violation;
        best.part->assignment = best.assignment;
    }
}
