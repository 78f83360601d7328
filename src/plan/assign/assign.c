#include "plan/assign/assign.h"

#include "base/parallel.h"
#include "plan/assign/cap.h"
#include "plan/assign/enforce.h"
#include "plan/assign/matrices.h"
#include "plan/assign/stabilise.h"
#include "plan/model/error.h"
#include "plan/rate/select.h"
#include "plan/tuning.h"

#include <assert.h>
#include <float.h>

static Assignment choose_assignment(const Plan *plan, PartPose *pose) {
    const PartClass *cls = pose->cls;
    Assignment plain = {.error = FLT_MAX};
    for (int p = 0; p < cls->pictures.count; p++) {
        Assignment assignment = error_direct(plan, pose, cls->pictures.items[p], plain.error);
        if (assignment.error < plain.error) plain = assignment;
    }
    pose->plain = plain.picture;
    if (plain.error < pose->weight * NEVER_BEATEN) return plain;
    Picture *turnable = NULL;
    float least = plain.error / TURNING_HANDICAP;
    for (int p = 0; p < cls->pictures.count; p++) {
        Picture *picture = cls->pictures.items[p];
        if (!picture->turnable) continue;
        float error = cls->pictures.count > 1 ? error_turned(plan, pose, picture, least) : 0;
        if (error < least) turnable = picture;
        least = min_float(least, error);
    }
    if (!turnable) return plain;
    Assignment turned = matrices_turn(plan, pose, turnable);
    return turned.error * TURNING_HANDICAP < plain.error ? turned : plain;
}

static bool has_pictures(const Part *part) {
    return !part->pose || part->pose->cls->pictures.count;
}

/* Sets the part's assignment, and returns its error on one tick. */
static float place(const Plan *plan, Part *part) {
    PartPose *pose = part->pose;
    if (!pose) return 0;
    part->assignment = pose->assignment.picture ? pose->assignment : choose_assignment(plan, pose);
    return part->assignment.error / (float)pose->ticks;
}

/* Selection baked a run on the promise of a picture that may not have been kept. */
static bool parts_are_far_better(const Plan *plan, const Frame *frame, Run *run) {
    float limit = place(plan, &run->whole) / 1.5F, parts = select_parting_error(plan, frame, run);
    for (int i = 0; i < run->part_count && parts < limit; i++) {
        if (!has_pictures(&run->parts[i])) return false;
        parts += place(plan, &run->parts[i]);
    }
    return parts < limit;
}

/* The only way into a frame's `shown`, so whatever is there has a picture. */
static void show(const Plan *plan, Frame *frame, Part *part) {
    if (!part->pose) return;
    place(plan, part);
    assert(part->assignment.picture);
    frame->shown[frame->shown_count++] = part;
}

static void place_run(const Plan *plan, Frame *frame, Run *run) {
    const PartPose *whole = run->whole.pose;
    run->baked =
        whole && whole->baked && (whole->forced || !parts_are_far_better(plan, frame, run));
    if (run->baked) show(plan, frame, &run->whole);
    for (int i = 0; i < run->part_count && !run->baked; i++) show(plan, frame, &run->parts[i]);
}

/* A part that no picture can show is as good as a matrix too many: it needs one of its own. */
static Violation keep_limits(const Solver *solver, Frame *frame) {
    const Plan *plan = solver->plan;
    for (int i = 0; i < frame->shown_count; i++)
        if (!assignment_is_possible(frame->shown[i]->pose, frame->shown[i]->assignment))
            return (Violation){LIMIT_MATRICES, plan->policy->budget.matrices + 1,
                               frame->held->animation, frame->held->first_tick, false};
    return enforce_limits(solver, frame);
}

static void remember(Frame *frame, Part **before, bool present) {
    for (int i = 0; i < frame->shown_count; i++) {
        Part *part = frame->shown[i];
        before[frame->held->pose.instances[part->first].limb] = present ? part : NULL;
        if (present) part->pose->assignment = part->assignment;
    }
}

static void assign_animation(void *context, int animation, const Worker *worker) {
    Solver *solver = context;
    Plan *plan = solver->plan;
    Part **before = NEW_ARRAY(worker->arena, Part *, plan->problem->scene->limbs.count);
    for (int s = plan->problem->first_frames[animation];
         s < plan->problem->first_frames[animation + 1]; s++) {
        Frame *frame = &plan->frames.items[s];
        if (!frame->shown) frame->shown = NEW_ARRAY(worker->arena, Part *, frame->held->pose.count);
        frame->shown_count = 0;
        for (int r = 0; r < frame->run_count; r++) place_run(plan, frame, &frame->runs[r]);
        stabilise_frame(plan, frame, before);
        frame->violation = keep_limits(solver, frame);
        if (frame->held->first_tick) remember(frame - 1, before, false);
        remember(frame, before, true);
    }
    if (plan->policy->concessions.picture_caps)
        cap_pictures(worker->arena, plan, animation,
                     plan->policy->concessions.picture_caps[animation]);
}

void assign_count_uses(Plan *plan) {
    for (int k = 0; k < plan->classes.count; k++)
        for (int p = 0; p < plan->classes.items[k]->pictures.count; p++) {
            Picture *picture = plan->classes.items[k]->pictures.items[p];
            picture->uses = picture->turned_uses = 0;
        }
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++)
        for (int i = 0; i < frame->shown_count; i++) {
            const Assignment *assignment = &frame->shown[i]->assignment;
            assignment->picture->uses += frame->held->ticks;
            assignment->picture->turned_uses += assignment->turned ? frame->held->ticks : 0;
        }
}

Violation assign_parts(Solver *solver, bool afresh) {
    Plan *plan = solver->plan;
    for (int k = 0; k < plan->classes.count; k++) {
        const PartClass *cls = plan->classes.items[k];
        for (int i = 0; i < cls->poses.count; i++) {
            PartPose *pose = cls->poses.items[i];
            const Picture *last = pose->assignment.picture;
            if (afresh || (last && (last->is_dropped || pose->plain->is_dropped)))
                pose->assignment.picture = NULL;
        }
    }
    parallel_for(plan->arena, plan->policy->threads, plan->problem->scene->animations.count,
                 assign_animation, solver);
    assign_count_uses(plan);
    Violation worst = {0};
    for (int s = 0; s < plan->frames.count; s++)
        worst = violation_worse(worst, plan->frames.items[s].violation);
    return worst;
}
