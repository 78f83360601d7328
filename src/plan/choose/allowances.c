#include "plan/choose/allowances.h"

#include "plan/assign/measure.h"
#include "plan/tuning.h"

static Allowance first_allowance(const Plan *plan) {
    Allowance allowance = {0};
    for (Limit limit = LIMIT_OBJS; limit <= LIMIT_UPLOAD; limit++)
        allowance.of[limit] = (float)measure_budget(plan, limit);
    float matrices = allowance.of[LIMIT_MATRICES];
    allowance.of[LIMIT_MATRICES] =
        matrices + MATRIX_SHARING * matrices * min_float(matrices / 16, 1) + 0.25F;
    return allowance;
}

/* Returns the texels of the frame's finest parts. */
static float penalise_frame(const Solver *solver, const HeldFrame *frame, const FrameParts *parts) {
    float weight = 0, area = 0;
    for (const Part *part = parts->items; part < parts->items + parts->count; part++) {
        if (!part->pose || !part->is_finest) continue;
        weight += part->pose->weight / (float)part->pose->ticks;
        area += (float)solver->sets[part->pose->cls->number].typical->area;
    }
    float cycles = (float)solver->blank->policy->budget.line_cycles *
                   (float)max_int(rect_height(frame->bounds), 1);
    float pressure = min_float(CYCLES_PER_PIXEL * area / cycles - COMFORTABLE, MOST_PRESSURE);
    for (const Part *part = parts->items; part < parts->items + parts->count && pressure > 0;
         part++)
        if (part->pose)
            part->pose->penalty +=
                FORESEEN_PENALTY * pressure * weight / cycles * (float)frame->ticks;
    return area;
}

void allowances_foresee(Solver *solver) {
    const Plan *plan = solver->blank;
    int frames = plan->problem->frames.count;
    Allowance first = first_allowance(plan);
    solver->allowances = NEW_ARRAY(plan->arena, Allowance, frames);
    float mean_area = 1;
    for (int s = 0; s < frames; s++) {
        solver->allowances[s] = first;
        if (plan->policy->effort.prerenders)
            mean_area += penalise_frame(solver, &plan->problem->frames.items[s],
                                        &plan->grouping->frames[s]) /
                         (float)frames;
    }
    solver->slot_copies =
        (float)plan->policy->tick_bytes * 8 / (float)plan->policy->bpp / mean_area;
}

/* What to multiply the frame's allowance for `limit` by. */
static float correction(const Plan *plan, const Frame *frame, const FrameChoice *choice,
                        Limit limit, const int *taken) {
    float budget = (float)measure_budget(plan, limit),
          share = min_float(load_on(&choice->load, limit), 1);
    if (frame->violation.limit || frame->is_repaired) return 1; /* the repair has seen to it */
    if (frame->relieved.limit == limit)
        return frame->harm > SLIGHT_HARM * choice->error
                   ? max_float(share *
                                   max_float(budget / (float)frame->relieved.needed, GENTLEST_CUT),
                               0.5F)
                   : 1;
    bool has_room = choice->sacrifice > 0 && !frame->relieved.limit && share > 0.85F &&
                    (float)taken[limit] < ROOM_TO_SPARE * budget;
    return has_room ? min_float(SAFETY * budget / (float)max_int(taken[limit], 1), 1.25F) : 1;
}

/* Whether the pictures that were allocated left the frame no good way to keep its limits. */
static bool was_stranded(const Frame *frame, const FrameChoice *choice) {
    return frame->violation.limit || frame->is_repaired || load_excess(&choice->load) > 0 ||
           choice->sacrifice > STRANDED * choice->error;
}

void allowances_calibrate(Solver *solver, const Choices *choices, const Plan *plan) {
    for (int i = 0; i < plan->frames.count; i++) {
        const Hold *hold = &choices->holds.items[i];
        const Frame *frame = &plan->frames.items[i];
        const FrameChoice *choice = choices->frames[hold->shown];
        int taken[TICK_LIMITS];
        measure_taken(frame, taken);
        for (Limit limit = LIMIT_OBJS; limit <= LIMIT_UPLOAD; limit++) {
            float factor = correction(plan, frame, choice, limit, taken);
            for (int s = hold->first; s < hold->first + hold->count; s++)
                solver->allowances[s].of[limit] *= factor;
        }
        for (int s = hold->first; s < hold->first + hold->count; s++) {
            if (solver->allowances[s].is_strict || !was_stranded(frame, choices->frames[s]))
                continue;
            solver->allowances[s] = first_allowance(plan);
            solver->allowances[s].is_strict = true;
        }
    }
}
