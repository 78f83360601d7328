#include "plan/parts/translucency.h"

#include "plan/tuning.h"

enum { SAMPLES_PER_CLASS = 8 };

float part_alpha(const Frame *frame, const Part *part) {
    float alpha = 0;
    for (int i = 0; i < part->count; i++)
        alpha = max_float(alpha, frame->held->pose.instances[part->first + i].alpha);
    return alpha;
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
static float backing(const Plan *plan, const Frame *frame, const LimbInstance *instance,
                     const Point *probes, int behind) {
    int backed = 0;
    for (int p = 0; p < PROBES; p++) {
        Point at = affine_apply(instance->place, probes[p]);
        int i = behind - 1;
        while (i >= 0 && !instance_covers(plan, &frame->held->pose.instances[i], at)) i--;
        backed += i >= 0;
    }
    return (float)backed / PROBES;
}

void translucency_round(const Plan *plan, const Frame *frame, Part *part) {
    float alpha = part_alpha(frame, part), mass = 0, backed = 0;
    part->opacity = OPACITY_SOLID;
    if (alpha >= NEARLY_OPAQUE) return;
    for (int i = 0; i < part->count; i++) {
        const LimbInstance *instance = &frame->held->pose.instances[part->first + i];
        const ImageModel *art = &plan->problem->models[instance->art];
        float own = art->area_energy * fabsf(affine_determinant(instance->place));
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
    part->rounding_error = errors[part->opacity];
}

/* Positive where the part's soft areas lie over the background, negative over other limbs. */
static float softness_vote(const Plan *plan, const Frame *frame, const Part *part) {
    float vote = 0, alpha = part_alpha(frame, part);
    for (int i = part->first; i < part->first + part->count; i++) {
        const LimbInstance *instance = &frame->held->pose.instances[i];
        const ImageModel *art = &plan->problem->models[instance->art];
        bool faded = instance->alpha < 0.75F * alpha;
        if (!faded && !art->has_soft_area) continue;
        vote += 0.35F -
                backing(plan, frame, instance, faded ? art->probes : art->soft_probes, part->first);
    }
    return vote;
}

static void vote_on(const Plan *plan, const Frame *frame, const Part *part, float *votes) {
    const PartPose *pose = part->pose;
    if (!pose) return;
    PartClass *cls = pose->cls;
    if (!cls->whole && pose->index % (cls->poses.count / SAMPLES_PER_CLASS + 1)) return;
    votes[cls->number] += softness_vote(plan, frame, part);
    cls->soft = votes[cls->number] > 0;
}

void translucency_find_soft_classes(Plan *plan) {
    if (!plan->policy->blends || plan->policy->concessions.no_soft_areas) return;
    float *votes = NEW_ARRAY(plan->arena, float, plan->classes.count);
    for (int s = 0; s < plan->frames.count; s++) {
        const Frame *frame = &plan->frames.items[s];
        for (const Run *run = frame->runs; run < frame->runs + frame->run_count; run++) {
            vote_on(plan, frame, &run->whole, votes);
            for (int i = 0; i < run->part_count; i++) vote_on(plan, frame, &run->parts[i], votes);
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
        if (listing->plan->problem->models[instance->art].has_soft_area && part_is_seen(part)) {
            Rounding *entry =
                entry_for(listing, &listing->soft[instance->limb], instance->limb, -1, 0);
            entry->half |= part->pose->cls->soft;
            entry->solid |= !part->pose->cls->soft;
            entry->merged |= i > part->first;
        }
        if (instance->alpha >= NEARLY_OPAQUE) continue;
        Rounding *entry = entry_for(listing, &listing->latest[instance->limb], instance->limb,
                                    frame->held->animation, frame->held->first_tick);
        entry->last_tick = frame->held->first_tick + frame->held->ticks - 1;
        if (!part_is_seen(part))
            entry->hidden = true;
        else if (instance->alpha < part_alpha(frame, part))
            entry->merged = true;
        else if (part->opacity == OPACITY_HALF)
            entry->half = true;
        else
            entry->solid = true;
    }
}

void translucency_list(Arena *arena, const Plan *plan, Packed *packed) {
    int limbs = plan->problem->scene->limbs.count;
    Listing listing = {arena, plan, packed, NEW_ARRAY(arena, int, limbs),
                       NEW_ARRAY(arena, int, limbs)};
    for (int s = 0; s < plan->frames.count; s++) {
        const Frame *frame = &plan->frames.items[s];
        for (int r = 0; r < frame->run_count; r++) {
            const Run *run = &frame->runs[r];
            if (run->baked) list_part(&listing, frame, &run->whole);
            for (int i = 0; i < run->part_count && !run->baked; i++)
                list_part(&listing, frame, &run->parts[i]);
        }
    }
}
