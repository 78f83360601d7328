#include "plan/treatments.h"

#include "plan/model/error.h"

static HoldCause hold_cause(const Plan *plan, const Frame *frame) {
    if (frame->ticks > frame->held->ticks) return HELD_BY_SIZE;
    if (frame->ticks == 1) return HELD_NOT;
    if (plan->problem->scene->animations.items[frame->held->animation].fps < TICKS_PER_SECOND)
        return HELD_BY_FPS;
    return plan->policy->request.hold > 1 ? HELD_BY_TARGET : HELD_NOT;
}

/* The error model sees little of a thin limb that slides along itself, so its centre counts too. */
static float stray_distance(const ImageModel *art, const PartLimb *wanted, Affine shown) {
    float x = shown.x - wanted->place.x, y = shown.y - wanted->place.y;
    return sqrtf(max_float(x * x + y * y, 2 * error_of_place(art, wanted, shown)));
}

static void describe_part(const Plan *plan, const Frame *frame, const Placement *placement,
                          Treatment *instances) {
    const Part *part = placement->part;
    const Picture *picture = placement->assignment.picture;
    Affine place = assignment_place(&placement->assignment);
    for (int m = 0; m < part->count; m++) {
        const ImageModel *art =
            &plan->problem->models[frame->held->pose.instances[part->first + m].art];
        Treatment *own = &instances[part->first + m];
        *own =
            (Treatment){.limb = own->limb,
                        .drawn = placement->assignment.turned ? DRAWN_TURNED : DRAWN_PLAIN,
                        .part = part->first,
                        .merged_rigid = part->count > 1 && picture->cls->merging == MERGE_RIGID,
                        .denied_matrix = placement->mode.no_matrix,
                        .aimed = picture->cls->is_aimed,
                        .dithered = picture->grain > 0,
                        .hardened = picture->cls->is_hardened,
                        .zoom = picture->zoom,
                        .distance = stray_distance(art, &placement->pose->limbs[m],
                                                   affine_compose(place, picture->limbs[m].place))};
    }
}

static void describe_frame(const Plan *plan, const Frame *frame, Treatment *limbs) {
    for (int i = 0; i < frame->held->pose.count; i++)
        limbs[i] = (Treatment){.limb = frame->held->pose.instances[i].limb, .part = i};
    for (int i = 0; i < frame->shown_count; i++)
        describe_part(plan, frame, &frame->shown[i], limbs);
}

Treatments treatments_of(Arena *arena, const Plan *plan) {
    Treatments all = {0};
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        *PUSH(arena, &all.frames) = (FrameTreatment){.animation = frame->held->animation,
                                                     .ticks = frame->ticks,
                                                     .hold = hold_cause(plan, frame),
                                                     .is_draft = plan->policy->request.is_draft,
                                                     .binding = frame->binding,
                                                     .first_limb = all.limbs.count,
                                                     .limb_count = frame->held->pose.count};
        all.limbs.capacity = all.limbs.count += frame->held->pose.count;
    }
    all.limbs.items = NEW_ARRAY(arena, Treatment, all.limbs.count);
    Treatment *limbs = all.limbs.items;
    for (const Frame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        describe_frame(plan, frame, limbs);
        limbs += frame->held->pose.count;
    }
    return all;
}

Bytes treatments_save(Arena *arena, const Treatments *treatments) {
    Buffer out = {.arena = arena};
    buffer_u32(&out, (uint32_t)treatments->frames.count);
    buffer_u32(&out, (uint32_t)treatments->limbs.count);
    buffer_append(&out, treatments->frames.items,
                  treatments->frames.count * sizeof(FrameTreatment));
    buffer_append(&out, treatments->limbs.items, treatments->limbs.count * sizeof(Treatment));
    return buffer_bytes(&out);
}

Treatments treatments_load(Arena *arena, Bytes saved) {
    int frames = (int)load_u32(saved.data), limbs = (int)load_u32(saved.data + 4);
    const uint8_t *first_frame = saved.data + 8,
                  *first_limb = first_frame + frames * sizeof(FrameTreatment);
    return (Treatments){
        {arena_copy(arena, first_frame, frames, sizeof(FrameTreatment)), frames, frames},
        {arena_copy(arena, first_limb, limbs, sizeof(Treatment)), limbs, limbs}};
}
