#include "plan/assign/repair.h"

#include "base/parallel.h"
#include "plan/assign/assign.h"
#include "plan/assign/enforce.h"
#include "plan/assign/measure.h"
#include "plan/assign/trellis.h"
#include "plan/tuning.h"

enum { MOST_TRIES = 4 };

typedef struct {
    Plan *plan;
    const Solver *solver;
    const Choices *choices, *foreseen;
} Repair;

/* Sharing matrices may be what pushed it over, so it no longer counts on that. */
static void lower_allowance(const Plan *plan, Allowance *allowance, const FrameChoice *choice,
                            Violation violation) {
    float budget = (float)measure_budget(plan, violation.limit),
          *matrices = &allowance->of[LIMIT_MATRICES];
    float own_matrices = (float)plan->policy->budget.matrices + 0.25F;
    bool shared = load_on(&choice->load, LIMIT_MATRICES) * *matrices > own_matrices;
    *matrices = min_float(*matrices, own_matrices);
    if (shared) return;
    float share = min_float(load_on(&choice->load, violation.limit), 1);
    allowance->of[violation.limit] *=
        max_float(share * budget / (float)violation.needed * SAFETY, 0.5F);
}

static void choose_again(const Repair *repair, Frame *frame, const Hold *hold,
                         FrameChooser *chooser, Arena *arena) {
    const Plan *plan = repair->plan;
    FrameChoice choice = *repair->choices->frames[hold->shown];
    Trellis *trellis = trellis_create(arena, plan, 0);
    Violation violation = frame->violation;
    for (int tries = 0; tries < MOST_TRIES && violation.limit && load_excess(&choice.load) == 0;
         tries++) {
        lower_allowance(plan, &repair->solver->allowances[hold->shown], &choice, violation);
        choice = frame_choose(chooser, hold->shown, NULL);
        Frame other = assign_frame_for(arena, repair->solver, hold, &choice);
        for (int i = 0; i < other.shown_count; i++) trellis_assign(trellis, &other.shown[i]);
        enforce_limits(plan, &other);
        violation = other.violation;
        if (violation.limit) continue;
        other.relieved = frame->violation;
        other.harm = (float)(measure_frame_error(&other) - measure_frame_error(frame));
        other.is_repaired = true;
        *frame = other;
    }
}

/* The nearest frame that keeps its limits as it is, or NULL if none is near. */
static const Frame *neighbour_of(const Frame *frame, const Frame *first, const Frame *end) {
    for (int step = 1; step<LONGEST_HOLD; step = step> 0 ? -step : 1 - step) {
        if (step > 0 ? frame - first < step : end - frame <= -step) continue;
        const Frame *other = frame - step;
        int from = min_int(frame->first_tick, other->first_tick),
            to = max_int(frame->first_tick + frame->ticks, other->first_tick + other->ticks);
        int held = to - from - other->ticks;
        bool is_own = other->held->first_tick >= other->first_tick &&
                      other->held->first_tick < other->first_tick + other->ticks;
        if (!other->violation.limit && is_own && held < LONGEST_HOLD) return other;
    }
    return NULL;
}

static void show_neighbour(const Plan *plan, Frame *frame, const Frame *neighbour, Arena *arena) {
    Frame own = *frame;
    *frame = *neighbour;
    frame->shown = arena_copy(arena, neighbour->shown, neighbour->shown_count, sizeof(Placement));
    frame->first_tick = own.first_tick;
    frame->ticks = own.ticks;
    frame->judder =
        own.judder + (float)own.ticks * holds_pose_error(plan, neighbour->held, own.held);
    frame->relieved = own.violation;
    frame->harm = frame->judder - own.judder;
    frame->is_repaired = true;
}

static void repair_animation(void *context, int animation, const Worker *worker) {
    const Repair *repair = context;
    const Plan *plan = repair->plan;
    const Hold *holds = repair->choices->holds.items;
    Frame *frames = plan->frames.items;
    int first = plan->first_frames[animation], end = plan->first_frames[animation + 1];
    FrameChooser *chooser =
        frame_chooser_create(worker->arena, repair->solver, repair->choices->estimates,
                             (Lambdas){0, repair->solver->lambdas.command});
    for (int s = first; s < end; s++)
        if (frames[s].violation.limit)
            choose_again(repair, &frames[s], &holds[s], chooser, worker->arena);
    for (int s = first; s < end; s++) {
        if (!frames[s].violation.limit ||
            load_excess(&repair->foreseen->frames[holds[s].shown]->load) > 0)
            continue;
        const Frame *neighbour = neighbour_of(&frames[s], frames + first, frames + end);
        if (neighbour) show_neighbour(plan, &frames[s], neighbour, worker->arena);
    }
}

Violation repair_frames(Plan *plan, const Solver *solver, const Choices *choices,
                        const Choices *foreseen) {
    parallel_for(plan->arena, plan->policy->threads, plan->problem->scene->animations.count,
                 repair_animation, &(Repair){plan, solver, choices, foreseen});
    assign_count_uses(plan);
    return measure_worst_violation(plan);
}
