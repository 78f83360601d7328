#include "plan/choose/pressure.h"

#include "plan/tuning.h"

static double total_sacrifice(const Selection *selection) {
    double total = 0;
    for (Limit limit = LIMIT_OBJS; limit <= LIMIT_UPLOAD; limit++)
        total += selection->choices.sacrifices[limit];
    return total;
}

static Limit costliest_limit(const Selection *selection) {
    const double *sacrifices = selection->choices.sacrifices;
    Limit worst = LIMIT_OBJS;
    for (Limit limit = LIMIT_MATRICES; limit <= LIMIT_UPLOAD; limit++)
        if (sacrifices[limit] > sacrifices[worst]) worst = limit;
    return worst;
}

Limit pressure_limit(const Solver *solver, const Selection *selection) {
    double weight = solver->blank->problem->weight;
    if (selection->choices.excess > 0 ||
        total_sacrifice(selection) > HARD_PRESSED * (selection->error + FLOOR_ERROR * weight))
        return costliest_limit(selection);
    return selection->allocation.error > POOR * weight ||
                   selection->choices.judder > MUCH_JUDDER * weight
               ? LIMIT_SIZE
               : LIMIT_NONE;
}

Limit pressure_on_plan(const Plan *plan) {
    if (plan->violation.limit || plan->policy->request.is_trial) return plan->violation.limit;
    if (plan->binding <= LIMIT_UPLOAD && plan->binding != LIMIT_MATRICES) return plan->binding;
    /* A high cost for an OBJ hides how short of them the frames are. */
    return plan->obj_cost > plan->policy->obj_cost && plan->error > IMPERFECT ? LIMIT_OBJS
                                                                              : LIMIT_NONE;
}

bool pressure_is_hopeless(const Solver *solver, const Selection *selection) {
    return selection->error > HOPELESS_ERROR * solver->blank->problem->weight;
}

Ticks pressure_ticks(Arena *arena, const Problem *problem, const Choices *choices) {
    Ticks ticks = {0};
    int frames = problem->frames.count, step = frames / PROBE_FRAMES + 1;
    for (int first = 0; first < frames; first += step) {
        int worst = first;
        for (int s = first; s < min_int(first + step, frames); s++)
            if (load_excess(&choices->frames[s]->load) > load_excess(&choices->frames[worst]->load))
                worst = s;
        const HeldFrame *frame = &problem->frames.items[worst];
        if (load_excess(&choices->frames[worst]->load) > 0)
            *PUSH(arena, &ticks) = (Tick){frame->animation, frame->first_tick};
    }
    return ticks;
}
