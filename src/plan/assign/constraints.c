#include "plan/assign/constraints.h"

#include "plan/assign/measure.h"
#include "plan/model/error.h"
#include "plan/tuning.h"

enum { MOST_PENALTY_RISES = 3, PENALTY_GROWTH = 3 };

static float penalty_unit(const Plan *plan, float weight, int lines) {
    return weight / (float)plan->policy->budget.line_cycles / (float)max_int(lines, 1);
}

void constraints_foresee(Solver *solver) {
    Plan *plan = solver->plan;
    float mean_area = 1;
    for (Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        float weight = 0, area = 0;
        for (const Run *run = frame->runs; run < frame->runs + frame->run_count; run++)
            for (const Part *part = run->parts; part < run->parts + run->part_count; part++) {
                if (!part->pose) continue;
                weight += part->pose->weight / (float)part->pose->ticks;
                area += (float)(solver->sets[part->pose->cls->number].typical->vram * 8) /
                        (float)plan->policy->bpp;
            }
        mean_area += area / (float)plan->frames.count;
        int lines = max_int(rect_height(frame->held->bounds), 1);
        float pressure =
            CYCLES_PER_PIXEL * area / (float)lines / (float)plan->policy->budget.line_cycles -
            COMFORTABLE;
        float penalty = FORESEEN_PENALTY * min_float(pressure, 8) *
                        penalty_unit(plan, weight, lines) * (float)frame->held->ticks;
        for (const Run *run = frame->runs; run < frame->runs + frame->run_count && pressure > 0;
             run++)
            for (const Part *part = run->parts; part < run->parts + run->part_count; part++)
                if (part->pose) part->pose->penalty += penalty;
    }
    float slot_area = (float)(plan->policy->tick_bytes) * 8 / (float)plan->policy->bpp;
    solver->slot_copies = slot_area / mean_area;
}

static bool raise_penalties(const Plan *plan, Frame *frame) {
    float weight = 0;
    bool asked = false;
    for (int i = 0; i < frame->shown_count; i++)
        weight += frame->shown[i]->pose->weight / (float)frame->shown[i]->pose->ticks;
    float unit = penalty_unit(plan, weight, rect_height(frame->held->bounds));
    for (int i = 0; i < frame->shown_count; i++) {
        PartPose *pose = frame->shown[i]->pose;
        if (!frame->shown[i]->assignment.turned) continue;
        asked |= pose->changed;
        if (pose->changed || pose->penalty_rises == MOST_PENALTY_RISES) continue;
        pose->penalty = PENALTY_GROWTH * pose->penalty + FIRST_PENALTY * unit * (float)pose->ticks;
        pose->penalty_rises++;
        pose->changed = asked = true;
    }
    return asked;
}

/* About what a turned part would save by having a picture of its own. */
static int saving_if_plain(const Assignment *assignment, Limit limit, int line) {
    if (!assignment->turned) return 0;
    if (limit == LIMIT_MATRICES) return 1;
    int taken = measure_assignment(assignment, limit, line);
    if (limit == LIMIT_LINE_CYCLES) return taken * 2 / 3;
    float zoom = assignment->picture->zoom;
    return (int)((float)taken * (1 - 0.8F / (zoom * zoom)));
}

static void still(Plan *plan, PartPose *pose, PartPoses *unturned) {
    pose->no_matrix = true;
    *PUSH(plan->arena, unturned) = pose;
}

bool constraints_forbid_matrices(Plan *plan, Frame *frame, PartPoses *unturned) {
    int excess = frame->violation.needed - measure_allowance(plan, frame->violation.limit);
    for (int i = 0; i < frame->shown_count; i++) {
        const Part *part = frame->shown[i];
        if (part->pose->no_matrix)
            excess -= saving_if_plain(&part->assignment, frame->violation.limit, frame->line);
        if (assignment_is_possible(part->pose, part->assignment)) continue;
        still(plan, part->pose, unturned);
        excess--;
    }
    /* Small parts go first: their pictures are cheap, and a matrix does least for them. */
    while (excess > 0) {
        const Part *best = NULL;
        float best_rate = 0;
        for (int i = 0; i < frame->shown_count; i++) {
            const Part *part = frame->shown[i];
            if (part->pose->no_matrix) continue;
            float saving = (float)min_int(
                saving_if_plain(&part->assignment, frame->violation.limit, frame->line),
                2 * excess);
            float rate = saving / (float)(part->assignment.picture->vram + 1);
            if (rate > best_rate) best = part;
            best_rate = max_float(best_rate, rate);
        }
        if (!best) return false;
        still(plan, best->pose, unturned);
        excess -= saving_if_plain(&best->assignment, frame->violation.limit, frame->line);
    }
    return true;
}

static bool force_baking(Frame *frame) {
    Run *fullest = NULL;
    for (Run *run = frame->runs; run < frame->runs + frame->run_count; run++)
        if (run->whole.pose && !run->baked && (!fullest || run->part_count > fullest->part_count))
            fullest = run;
    if (fullest) fullest->whole.pose->forced = fullest->whole.pose->changed = true;
    return fullest;
}

static bool tighten_frame(Plan *plan, Frame *frame, PartPoses *unturned) {
    if (frame->violation.limit == LIMIT_LINE_CYCLES && raise_penalties(plan, frame)) return true;
    if (plan->policy->concessions.shrink < 1)
        return false; /* it has no pictures of single poses to ask for */
    int before = unturned->count;
    return constraints_forbid_matrices(plan, frame, unturned) || force_baking(frame) ||
           unturned->count > before;
}

Violation constraints_tighten(Plan *plan) {
    PartPoses unturned = {0};
    Violation stuck = {0};
    for (Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++)
        if (frame->violation.limit && !tighten_frame(plan, frame, &unturned))
            stuck = violation_worse(stuck, frame->violation);
    for (int i = 0; i < unturned.count; i++) unturned.items[i]->changed = true;
    return stuck;
}
