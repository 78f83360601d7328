#include "plan/round.h"

#include "plan/assign/assign.h"
#include "plan/assign/measure.h"
#include "plan/assign/repair.h"
#include "plan/assign/rescue.h"
#include "plan/rate/prune.h"
#include "plan/tuning.h"

#include <assert.h>

enum { MOST_TRIMS = 4 };

static Violation too_many_bytes(const Solver *solver, int64_t pictures, double commands) {
    const Policy *policy = solver->blank->policy;
    if (!policy->budget.file_bytes || pictures > policy->tile_bytes)
        return (Violation){LIMIT_VRAM, (int)pictures, -1, -1};
    return (Violation){LIMIT_SIZE, (int)((double)pictures + commands) + solver->fixed_bytes, -1,
                       -1};
}

static double command_bytes(const Solver *solver, Plan *plan) {
    return plan->policy->budget.file_bytes ? solver->sizer(plan) - solver->fixed_bytes : 0;
}

/* `taken` is what all the plan's pictures cost, since a repair can bring any of them into use. */
static Violation repair(const Solver *solver, const Choices *choices, const Choices *foreseen,
                        int64_t taken, Plan *plan) {
    repair_by_choosing(plan, solver, choices, foreseen);
    if (plan->policy->effort.rescues)
        rescue_frames(plan, solver_room(solver, command_bytes(solver, plan)) - taken);
    return repair_by_holding(plan, solver, choices, foreseen);
}

/* Prunes and assigns until everything fits. The commands' size is known only once the parts are
 * assigned, and changes when pictures go. */
static Violation fit_pictures(Solver *solver, Selection *selection, const Choices *foreseen,
                              Plan *plan) {
    Choices *choices = &selection->choices;
    double commands = solver->command_scale * choices->command_bytes;
    const Pictures *drawn = realise_pictures(plan->arena, solver, &selection->allocation);
    double share = 1 - rescue_share(plan, foreseen);
    int room = (int)(share * solver_room(solver, FIRST_COMMAND_SHARE * commands));
    for (int trims = 0;;) {
        int64_t bytes = prune_pictures(plan, solver, drawn, choices->demands, room);
        if (bytes > plan->policy->tile_bytes) return too_many_bytes(solver, bytes, commands);
        if (plan->policy->effort.iterations) *choices = select_among(solver, plan, foreseen);
        assign_lay_out(plan, solver, choices);
        Violation violation = assign_parts(plan, (float)solver->lambdas.command);
        if (choices->estimates) violation = repair(solver, choices, foreseen, bytes, plan);
        if (!plan->policy->budget.file_bytes) return violation;
        commands = command_bytes(solver, plan);
        solver->command_scale = (float)(commands / choices->command_bytes);
        int64_t used = measure_picture_bytes(plan);
        int left = solver_room(solver, commands);
        if (used <= left || violation.limit) return violation;
        if (bytes > room) return too_many_bytes(solver, used, commands);
        trims++;
        room = (int)(share * left - ((double)(used - left) / 16 + commands / 200) *
                                        (trims <= MOST_TRIMS ? trims * trims : 256));
    }
}

/* What packing relies on. */
static void assert_complete(const Plan *plan) {
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        assert(!frame->violation.limit && frame->shown_count <= plan->policy->budget.objs);
        for (const Placement *shown = frame->shown; shown < frame->shown + frame->shown_count;
             shown++) {
            const Picture *picture = shown->assignment.picture;
            assert(picture->looks && picture->cls == shown->pose->cls && picture->uses);
            assert(picture->turnable || !shown->assignment.turned);
            assert(shown == frame->shown || shown[-1].part->first < shown->part->first);
        }
    }
}

/* The frame of a hold that gave up most. It may be what the hold is there to avoid. */
static const FrameChoice *most_limited(const Choices *choices, const Hold *hold) {
    const FrameChoice *worst = choices->frames[hold->first];
    for (int s = hold->first; s < hold->first + hold->count; s++)
        if (choices->frames[s]->sacrifice > worst->sacrifice) worst = choices->frames[s];
    return worst;
}

/* Bytes cost about half of lambda times themselves: that much error would go if there were twice
 * as many. What a limit on a tick cost is known from the `foreseen` choices, since the pictures
 * that it ruled out were not there for the last ones. */
static void find_binding_limits(const Solver *solver, const Selection *selection,
                                const Choices *foreseen, Plan *plan) {
    const Allocation *allocation = &selection->allocation;
    const Budget *budget = &plan->policy->budget;
    double in_file = budget->file_bytes - solver->fixed_bytes -
                     solver->command_scale * selection->choices.command_bytes;
    Limit bytes = budget->upload_bytes || (budget->file_bytes && in_file < budget->vram_bytes)
                      ? LIMIT_SIZE
                      : LIMIT_VRAM;
    double most = allocation->lambda * (double)allocation->bytes / 2;
    plan->binding = bytes;
    for (Limit limit = LIMIT_OBJS; limit <= LIMIT_UPLOAD; limit++) {
        double sacrifice = fmax(foreseen->sacrifices[limit], selection->choices.sacrifices[limit]);
        if (sacrifice > most) plan->binding = limit;
        most = fmax(most, sacrifice);
    }
    for (int s = 0; s < plan->frames.count; s++) {
        Frame *frame = &plan->frames.items[s];
        const Hold *hold = &selection->choices.holds.items[s];
        const FrameChoice *early = most_limited(foreseen, hold),
                          *late = most_limited(&selection->choices, hold);
        const FrameChoice *choice = early->sacrifice > late->sacrifice ? early : late;
        double for_bytes = allocation->lambda * early->picture_bytes / 2;
        frame->binding = frame->is_repaired || frame->harm > fmax(for_bytes, choice->sacrifice)
                             ? frame->relieved.limit
                         : choice->sacrifice > for_bytes ? choice->binding
                                                         : bytes;
    }
}

Plan round_realise(Solver *solver, Selection *selection) {
    Plan plan = *solver->blank;
    plan.arena = selection->arena;
    const Choices foreseen = selection->choices;
    plan.violation = fit_pictures(solver, selection, &foreseen, &plan);
    find_binding_limits(solver, selection, &foreseen, &plan);
    plan.error = selection->error / plan.problem->weight;
    if (plan.violation.limit) return plan;
    assert_complete(&plan);
    measure_errors(&plan);
    return plan;
}
