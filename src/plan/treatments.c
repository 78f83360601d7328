#include "plan/treatments.h"

#include "plan/shortcomings.h"

static HoldCause hold_cause(const Plan *plan, const Frame *frame) {
    if (frame->ticks > frame->held->ticks) return HELD_BY_SIZE;
    if (frame->ticks == 1) return HELD_NOT;
    if (plan->problem->scene->animations.items[frame->held->animation].fps < TICKS_PER_SECOND)
        return HELD_BY_FPS;
    return plan->policy->request.hold > 1 ? HELD_BY_TARGET : HELD_NOT;
}

static void describe_part(const Plan *plan, const Frame *frame, const Placement *placement,
                          Treatment *instances) {
    const Part *part = placement->part;
    const Picture *picture = placement->assignment.picture;
    for (int m = 0; m < part->count; m++) {
        Treatment *own = &instances[part->first + m];
        *own = (Treatment){.limb = own->limb,
                           .drawn = placement->assignment.turned ? DRAWN_TURNED : DRAWN_PLAIN,
                           .part = part->first,
                           .merged_rigid = part->count > 1 && picture->cls->merging == MERGE_RIGID,
                           .denied_matrix = placement->mode.no_matrix,
                           .aimed = picture->cls->is_aimed,
                           .dithered = picture->grain > 0,
                           .hardened = picture->cls->is_hardened,
                           .zoom = picture->zoom,
                           .distance = shortcomings_distance(plan, frame->held, placement, m)};
    }
}

Treatments treatments_of(Arena *arena, const Plan *plan) {
    Treatments all = {0};
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        Pose pose = frame->held->pose;
        Treatment *instances = NEW_ARRAY(arena, Treatment, pose.count);
        for (int i = 0; i < pose.count; i++)
            instances[i] = (Treatment){.limb = pose.instances[i].limb, .part = i};
        for (int i = 0; i < frame->shown_count; i++)
            describe_part(plan, frame, &frame->shown[i], instances);
        *PUSH(arena, &all) = (FrameTreatment){frame->held->animation,
                                              frame->first_tick,
                                              frame->ticks,
                                              hold_cause(plan, frame),
                                              plan->policy->request.is_draft,
                                              frame->binding,
                                              {instances, pose.count, pose.count}};
    }
    return all;
}
