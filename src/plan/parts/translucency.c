#include "plan/parts/translucency.h"

#include "plan/picture/dither.h"
#include "plan/tuning.h"

#define FADED 0.75F /* of the alpha of a part's most opaque limb */
enum { SAMPLES_PER_CLASS = 8 };

static float highest_alpha(const HeldFrame *frame, const Part *part) {
    float alpha = 0;
    for (int i = 0; i < part->count; i++)
        alpha = max_float(alpha, frame->pose.instances[part->first + i].alpha);
    return alpha;
}

float part_alpha(const Plan *plan, const HeldFrame *frame, const Part *part) {
    return plan->policy->dithers ? 1 : highest_alpha(frame, part);
}

static bool instance_covers(const Plan *plan, const LimbInstance *instance, Point at) {
    int index = plan->problem->scene->arts.items[instance->art].image;
    if (index < 0 || instance->alpha < 0.75F) return false;
    const Image *image = &plan->problem->scene->images.items[index].image;
    Point inside = affine_apply(affine_inverse(instance->place), at);
    return inside.x >= 0 && inside.y >= 0 && inside.x < image->width && inside.y < image->height &&
           image->pixels[(size_t)inside.y * image->width + (size_t)inside.x].a >= 192;
}

/* The share of an instance's probes that lie over one of the frame's first `behind` instances. */
static float backing(const Plan *plan, const HeldFrame *frame, const LimbInstance *instance,
                     const Point *probes, int behind) {
    int backed = 0;
    for (int p = 0; p < PROBES; p++) {
        Point at = affine_apply(instance->place, probes[p]);
        int i = behind - 1;
        while (i >= 0 && !instance_covers(plan, &frame->pose.instances[i], at)) i--;
        backed += i >= 0;
    }
    return (float)backed / PROBES;
}

void translucency_round(const Plan *plan, const HeldFrame *frame, Part *part) {
    float alpha = highest_alpha(frame, part), mass = 0, backed = 0;
    part->opacity = OPACITY_SOLID;
    if (plan->policy->dithers && alpha < FAINTEST_DITHER) part->opacity = OPACITY_HIDDEN;
    if (plan->policy->dithers || alpha >= NEARLY_OPAQUE) return;
    for (int i = 0; i < part->count; i++) {
        const LimbInstance *instance = &frame->pose.instances[part->first + i];
        const ImageModel *art = &plan->problem->models[instance->art];
        float own = art->area_energy * fabsf(affine_determinant(instance->place)) *
                    frame->emphases[part->first + i];
        mass += own;
        backed += own * backing(plan, frame, instance, art->probes, part->first);
    }
    const float errors[] = {[OPACITY_HIDDEN] = mass * alpha * alpha,
                            [OPACITY_HALF] = (mass - backed) * (alpha - 0.5F) * (alpha - 0.5F) +
                                             backed * HOLE_ERROR,
                            [OPACITY_SOLID] = mass * (1 - alpha) * (1 - alpha)};
    if (errors[OPACITY_HIDDEN] < errors[OPACITY_SOLID]) part->opacity = OPACITY_HIDDEN;
    if (plan->policy->blends && errors[OPACITY_HALF] < errors[part->opacity])
        part->opacity = OPACITY_HALF;
    part->fixed_error += errors[part->opacity];
}

/* Positive where the part's soft areas lie over the background, negative over other limbs. */
static float softness_vote(const Plan *plan, const HeldFrame *frame, const Part *part) {
    float vote = 0, alpha = highest_alpha(frame, part);
    for (int i = part->first; i < part->first + part->count; i++) {
        const LimbInstance *instance = &frame->pose.instances[i];
        const ImageModel *art = &plan->problem->models[instance->art];
        bool faded = instance->alpha < FADED * alpha;
        if (!faded && !art->has_soft_area) continue;
        vote += 0.35F -
                backing(plan, frame, instance, faded ? art->probes : art->soft_probes, part->first);
    }
    return vote;
}

void translucency_find_soft_classes(const Plan *plan, Grouping *grouping) {
    if (!plan->policy->blends) return;
    float *votes = NEW_ARRAY(plan->arena, float, grouping->classes.count);
    for (int s = 0; s < plan->problem->frames.count; s++)
        for (int i = 0; i < grouping->frames[s].count; i++) {
            const Part *part = &grouping->frames[s].items[i];
            const PartPose *pose = part->pose;
            if (pose && (pose->cls->merging == MERGE_WHOLE ||
                         !(pose->index % (pose->cls->poses.count / SAMPLES_PER_CLASS + 1))))
                votes[pose->cls->number] +=
                    softness_vote(plan, &plan->problem->frames.items[s], part);
        }
    for (int k = 0; k < grouping->classes.count; k++)
        grouping->classes.items[k]->soft = votes[k] > 0;
}

static PartClass *hardened_class(Arena *arena, const PartClass *soft, int number) {
    PartClass *cls = arena_copy(arena, soft, 1, sizeof *soft);
    cls->number = number;
    cls->soft = false;
    cls->is_hardened = true;
    cls->poses.items = NEW_ARRAY(arena, PartPose *, cls->poses.count);
    for (int i = 0; i < cls->poses.count; i++) {
        cls->poses.items[i] = arena_copy(arena, soft->poses.items[i], 1, sizeof(PartPose));
        cls->poses.items[i]->cls = cls;
    }
    return cls;
}

static Part hardened_part(const Plan *plan, Part part, const PartClass *twin) {
    part.pose = twin->poses.items[part.pose->index];
    part.is_finest = false;
    for (int m = 0; m < part.count; m++) {
        const PartLimb *limb = &part.pose->limbs[m];
        const ImageModel *art = &plan->problem->models[twin->arts[m]];
        float share =
            limb->alpha < FADED ? HARDENED_FADE : art->soft_energy / (art->area_energy + 1);
        part.fixed_error += share * limb->mass / (float)part.pose->ticks;
    }
    return part;
}

void translucency_add_hardened(const Plan *plan, Grouping *grouping) {
    int classes = grouping->classes.count;
    PartClass **twins = NEW_ARRAY(plan->arena, PartClass *, classes);
    for (int k = 0; k < classes; k++) {
        if (!grouping->classes.items[k]->soft) continue;
        twins[k] = hardened_class(plan->arena, grouping->classes.items[k], grouping->classes.count);
        *PUSH(plan->arena, &grouping->classes) = twins[k];
    }
    for (int s = 0; s < plan->problem->frames.count && grouping->classes.count > classes; s++) {
        FrameParts old = grouping->frames[s], *parts = &grouping->frames[s];
        *parts = (FrameParts){arena_alloc_raw(plan->arena, old.count, 2 * sizeof(Part)), 0};
        for (const Part *part = old.items; part < old.items + old.count; part++) {
            const PartClass *twin = part->pose ? twins[part->pose->cls->number] : NULL;
            parts->items[parts->count++] = *part;
            if (twin) parts->items[parts->count++] = hardened_part(plan, *part, twin);
        }
    }
}

typedef struct {
    Arena *arena;
    const Plan *plan;
    Packed *packed;
    int *latest, *soft; /* for each limb, its entries in the list, counted from 1 */
} Listing;

static Rounding *entry_for(Listing *listing, int *known, int limb, int animation, int tick) {
    Rounding *entry = *known ? &listing->packed->roundings.items[*known - 1] : NULL;
    if (entry && entry->animation == animation) return entry;
    entry = PUSH(listing->arena, &listing->packed->roundings);
    *entry = (Rounding){listing->plan->problem->scene->limbs.items[limb].name, animation,
                        .first_tick = tick};
    *known = listing->packed->roundings.count;
    return entry;
}

static void list_part(Listing *listing, const Frame *frame, const Part *part) {
    for (int i = part->first; i < part->first + part->count; i++) {
        const LimbInstance *instance = &frame->held->pose.instances[i];
        if (listing->plan->problem->models[instance->art].has_soft_area && part->pose) {
            Rounding *entry =
                entry_for(listing, &listing->soft[instance->limb], instance->limb, -1, 0);
            entry->half |= part->pose->cls->soft;
            entry->solid |= !part->pose->cls->soft;
            entry->merged |= i > part->first;
        }
        if (instance->alpha >= NEARLY_OPAQUE) continue;
        Rounding *entry = entry_for(listing, &listing->latest[instance->limb], instance->limb,
                                    frame->held->animation, frame->first_tick);
        entry->last_tick = frame->first_tick + frame->ticks - 1;
        if (!part->pose)
            entry->hidden = true;
        else if (instance->alpha < highest_alpha(frame->held, part))
            entry->merged = true;
        else if (part->opacity == OPACITY_HALF)
            entry->half = true;
        else
            entry->solid = true;
    }
}

void translucency_list(Arena *arena, const Plan *plan, Packed *packed) {
    if (plan->policy->dithers) return;
    int limbs = plan->problem->scene->limbs.count;
    Listing listing = {arena, plan, packed, NEW_ARRAY(arena, int, limbs),
                       NEW_ARRAY(arena, int, limbs)};
    for (int s = 0; s < plan->frames.count; s++) {
        const Frame *frame = &plan->frames.items[s];
        for (int i = 0; i < frame->shown_count; i++)
            list_part(&listing, frame, frame->shown[i].part);
        for (int i = 0; i < frame->hidden.count; i++)
            list_part(&listing, frame, frame->hidden.items[i]);
    }
}
