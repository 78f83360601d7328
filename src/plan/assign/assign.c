#include "plan/assign/assign.h"

#include "base/parallel.h"
#include "plan/assign/cap.h"
#include "plan/assign/enforce.h"
#include "plan/assign/measure.h"
#include "plan/assign/stabilise.h"
#include "plan/assign/trellis.h"
#include "plan/model/error.h"
#include "plan/model/shimmer.h"

typedef struct {
    Plan *plan;
    const Solver *solver;
    const Choices *choices;
} Layout;

Frame assign_frame_for(Arena *arena, const Solver *solver, const Hold *hold,
                       const FrameChoice *choice) {
    const HeldFrame *frames = solver->blank->problem->frames.items;
    Frame frame = {&frames[hold->shown], frames[hold->first].first_tick, hold->ticks,
                   arena_alloc_raw(arena, choice->count, sizeof(Placement)),
                   .judder = hold->judder};
    for (const Pick *pick = choice->picks; pick < choice->picks + choice->count; pick++) {
        const PartPose *pose = pick->part->pose;
        if (pose)
            frame.shown[frame.shown_count++] =
                (Placement){pick->part,
                            pose,
                            solver->sets[pose->cls->number].modes[pick->mode],
                            .ticks = hold->ticks,
                            .planned = pick->estimate.picture,
                            .is_planned_turned = pick->estimate.turned};
        else
            *PUSH(arena, &frame.hidden) = pick->part;
    }
    return frame;
}

/* `latest` has, for each limb, the last placement that began with it, and `times` its frame's end.
 */
static void link_frame(Arena *arena, const Plan *plan, const Frame *frame, Placement **latest,
                       int *times) {
    for (Placement *placement = frame->shown; placement < frame->shown + frame->shown_count;
         placement++) {
        int limb = frame->held->pose.instances[placement->part->first].limb;
        Placement *before = latest[limb];
        if (before && times[limb] == frame->first_tick &&
            before->pose->cls == placement->pose->cls) {
            placement->before = before;
            before->after = placement;
            if (plan->policy->effort.trellis_states > 1) shimmer_weigh(arena, plan, placement);
        }
        latest[limb] = placement;
        times[limb] = frame->first_tick + frame->ticks;
    }
}

static void lay_out_animation(void *context, int animation, const Worker *worker) {
    const Layout *layout = context;
    Plan *plan = layout->plan;
    int limbs = plan->problem->scene->limbs.count, *times = NEW_ARRAY(worker->arena, int, limbs);
    Placement **latest = NEW_ARRAY(worker->arena, Placement *, limbs);
    for (int s = plan->first_frames[animation]; s < plan->first_frames[animation + 1]; s++) {
        const Hold *hold = &layout->choices->holds.items[s];
        plan->frames.items[s] = assign_frame_for(worker->arena, layout->solver, hold,
                                                 layout->choices->frames[hold->shown]);
        link_frame(worker->arena, plan, &plan->frames.items[s], latest, times);
    }
}

void assign_lay_out(Plan *plan, const Solver *solver, const Choices *choices) {
    int animations = plan->problem->scene->animations.count;
    plan->frames.count = choices->holds.count;
    plan->frames.items = NEW_ARRAY(plan->arena, Frame, plan->frames.count);
    plan->first_frames = NEW_ARRAY(plan->arena, int, animations + 1);
    for (int s = 0; s < plan->frames.count; s++)
        plan->first_frames[plan->problem->frames.items[choices->holds.items[s].first].animation +
                           1] = s + 1;
    parallel_for(plan->arena, plan->policy->threads, animations, lay_out_animation,
                 &(Layout){plan, solver, choices});
}

typedef struct {
    Plan *plan;
    float command_lambda;
} Assigning;

static void finish_frame(Arena *scratch, const Plan *plan, Frame *frame) {
    /* A calm part stays as it is, even where the limits changed it. */
    for (Placement *placement = frame->shown; placement < frame->shown + frame->shown_count;
         placement++)
        if (placement->before && placements_are_alike(placement->before, placement))
            placement->assignment = placement->before->assignment;
    stabilise_frame(plan, frame);
    enforce_limits(scratch, plan, frame);
}

static void assign_animation(void *context, int animation, const Worker *worker) {
    const Assigning *assigning = context;
    Plan *plan = assigning->plan;
    Frame *first = plan->frames.items + plan->first_frames[animation],
          *end = plan->frames.items + plan->first_frames[animation + 1];
    Arena *scratch = arena_child(worker->arena);
    Trellis *trellis = trellis_create(scratch, plan, assigning->command_lambda);
    for (Frame *frame = first; frame < end; frame++) {
        for (int i = 0; i < frame->shown_count; i++)
            if (!frame->shown[i].before) trellis_assign(trellis, &frame->shown[i]);
        finish_frame(scratch, plan, frame);
    }
    if (plan->policy->request.picture_caps)
        cap_pictures(scratch, plan, animation, plan->policy->request.picture_caps[animation]);
    arena_destroy(scratch);
}

void assign_count_uses(Plan *plan) {
    for (int k = 0; k < plan_class_count(plan); k++)
        for (int p = 0; p < plan->pictures[k].count; p++)
            plan->pictures[k].items[p]->uses = plan->pictures[k].items[p]->turned_uses = 0;
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++)
        for (int i = 0; i < frame->shown_count; i++) {
            const Assignment *assignment = &frame->shown[i].assignment;
            assignment->picture->uses += frame->ticks;
            assignment->picture->turned_uses += assignment->turned ? frame->ticks : 0;
        }
}

Violation assign_parts(Plan *plan, float command_lambda) {
    parallel_for(plan->arena, plan->policy->threads, plan->problem->scene->animations.count,
                 assign_animation, &(Assigning){plan, command_lambda});
    assign_count_uses(plan);
    return measure_worst_violation(plan);
}
