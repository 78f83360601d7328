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

/* What keeping the frame as it is would cost. */
static double cost_of(const Frame *frame) {
    return frame->violation.limit ? INFINITY : measure_frame_error(frame);
}

/* The limit that it breaks, or else the one that it had to be changed to keep. */
static Violation cause_of(const Frame *frame) {
    return frame->violation.limit ? frame->violation : frame->relieved;
}

/* Whether it is over a limit, or keeps them only by showing far worse pictures than foreseen. */
static bool needs_repair(const Repair *repair, int index) {
    const Frame *frame = &repair->plan->frames.items[index];
    int shown = repair->choices->holds.items[index].shown;
    if (!frame->relieved.limit && !repair->choices->frames[shown]->binding)
        return frame->violation.limit;
    double foreseen =
        (double)repair->foreseen->frames[shown]->error / frame->held->ticks * frame->ticks;
    return cost_of(frame) - frame->judder >
           BADLY_SHOWN * (foreseen + FLOOR_ERROR * measure_frame_weight(frame));
}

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

static bool is_in_plan(const Plan *plan, const Picture *picture) {
    const Pictures *pictures = &plan->pictures[picture->cls->number];
    for (int p = 0; p < pictures->count; p++)
        if (pictures->items[p] == picture) return true;
    return false;
}

/* Puts `choice` in the frame's place, if that is better. Returns the limit that it breaks. */
static Violation try_choice(const Repair *repair, Frame *frame, const Hold *hold,
                            const FrameChoice *choice, Arena *arena) {
    const Plan *plan = repair->plan;
    Frame other = assign_frame_for(arena, repair->solver, hold, choice);
    Trellis *trellis = trellis_create(arena, plan, 0);
    for (Placement *shown = other.shown; shown < other.shown + other.shown_count; shown++) {
        if (!plan->pictures[shown->pose->cls->number].count) return frame->violation;
        if (!is_in_plan(plan, shown->planned)) shown->planned = NULL;
        trellis_assign(trellis, shown);
    }
    enforce_limits(arena, plan, &other);
    if (cost_of(&other) >= cost_of(frame)) return other.violation;
    other.relieved = cause_of(frame);
    other.harm = (float)(frame->harm + measure_frame_error(&other) - measure_frame_error(frame));
    other.is_repaired = true;
    *frame = other;
    return other.violation;
}

/* The choice that was foreseen is tried too, since it often has room to spare: with pictures at no
 * price, the last choice fills the allowance to the brim. */
static void choose_again(const Repair *repair, Frame *frame, const Hold *hold,
                         FrameChooser *chooser, Arena *arena) {
    FrameChoice choice = *repair->choices->frames[hold->shown];
    Violation violation = cause_of(frame);
    for (int tries = 0; tries < MOST_TRIES && violation.limit && load_excess(&choice.load) == 0;
         tries++) {
        lower_allowance(repair->plan, &repair->solver->allowances[hold->shown], &choice, violation);
        choice = frame_choose(chooser, hold->shown, NULL, repair->foreseen->frames[hold->shown]);
        violation = try_choice(repair, frame, hold, &choice, arena);
    }
    try_choice(repair, frame, hold, repair->foreseen->frames[hold->shown], arena);
}

/* Whether `other` shows a pose of its own, near enough in time to stand for `frame`. */
static bool may_stand_in(const Frame *other, const Frame *frame) {
    int from = min_int(frame->first_tick, other->first_tick),
        to = max_int(frame->first_tick + frame->ticks, other->first_tick + other->ticks);
    return other != frame && !frame_stands_in(other) && to - from - other->ticks < LONGEST_HOLD;
}

/* `neighbour`, in the place of `own`. The two share their placements. */
static Frame standing_in(const Plan *plan, const Frame *neighbour, const Frame *own) {
    Frame frame = *neighbour;
    frame.first_tick = own->first_tick;
    frame.ticks = own->ticks;
    frame.harm = (float)own->ticks * holds_pose_error(plan, neighbour->held, own->held);
    frame.judder = own->judder + frame.harm;
    frame.relieved = cause_of(own);
    frame.is_repaired = true;
    return frame;
}

/* The frames from `first` to `end` are those of its animation. */
static void show_neighbour(const Plan *plan, Frame *frame, const Frame *first, const Frame *end,
                           Arena *arena) {
    Frame best = *frame;
    for (const Frame *other = frame - min_int((int)(frame - first), LONGEST_HOLD);
         other < end && other - frame < LONGEST_HOLD; other++) {
        if (other->violation.limit || !may_stand_in(other, frame)) continue;
        Frame held = standing_in(plan, other, frame);
        if (cost_of(&held) < cost_of(&best)) best = held;
    }
    if (best.shown != frame->shown)
        best.shown = arena_copy(arena, best.shown, best.shown_count, sizeof(Placement));
    *frame = best;
}

static void choose_in_animation(void *context, int animation, const Worker *worker) {
    const Repair *repair = context;
    const Plan *plan = repair->plan;
    FrameChooser *chooser =
        frame_chooser_create(worker->arena, repair->solver, repair->choices->estimates,
                             (Lambdas){0, repair->solver->lambdas.command});
    for (int s = plan->first_frames[animation]; s < plan->first_frames[animation + 1]; s++)
        if (needs_repair(repair, s))
            choose_again(repair, &plan->frames.items[s], &repair->choices->holds.items[s], chooser,
                         worker->arena);
}

static void hold_in_animation(void *context, int animation, const Worker *worker) {
    const Repair *repair = context;
    const Plan *plan = repair->plan;
    const Hold *holds = repair->choices->holds.items;
    Frame *frames = plan->frames.items;
    int first = plan->first_frames[animation], end = plan->first_frames[animation + 1];
    for (int s = first; s < end; s++) {
        bool could_never_fit = frames[s].violation.limit &&
                               load_excess(&repair->foreseen->frames[holds[s].shown]->load) > 0;
        if (needs_repair(repair, s) && !could_never_fit)
            show_neighbour(plan, &frames[s], frames + first, frames + end, worker->arena);
        if (frames[s].is_repaired && !frames[s].relieved.limit)
            frames[s].relieved.limit = repair->choices->frames[holds[s].shown]->binding;
    }
}

static void repair_all(Repair repair, ParallelTurn *way) {
    Plan *plan = repair.plan;
    parallel_for(plan->arena, plan->policy->threads, plan->problem->scene->animations.count, way,
                 &repair);
    assign_count_uses(plan);
}

void repair_by_choosing(Plan *plan, const Solver *solver, const Choices *choices,
                        const Choices *foreseen) {
    repair_all((Repair){plan, solver, choices, foreseen}, choose_in_animation);
}

Violation repair_by_holding(Plan *plan, const Solver *solver, const Choices *choices,
                            const Choices *foreseen) {
    repair_all((Repair){plan, solver, choices, foreseen}, hold_in_animation);
    return measure_worst_violation(plan);
}
