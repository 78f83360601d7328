#include "plan/translucency.h"

/* The error of a hole, relative to that of leaving an opaque limb out. */
#define HOLE_ERROR 0.4F
enum { SAMPLES_PER_KIND = 8 };

float placement_alpha(const HeldFrame *shot, const Placement *placement) {
    float alpha = 0;
    for (int i = 0; i < placement->count; i++)
        alpha = max_float(alpha, shot->pose.instances[placement->first + i].alpha);
    return alpha;
}

static bool stamp_covers(const Plan *plan, const LimbInstance *instance, Point at) {
    int index = plan->scene->arts.items[instance->art].image;
    if (index < 0 || instance->alpha < 0.75F) return false;
    const Image *image = &plan->scene->images.items[index].image;
    Point inside = affine_apply(affine_inverse(instance->place), at);
    return inside.x >= 0 && inside.y >= 0 && inside.x < image->width && inside.y < image->height &&
           image->pixels[(size_t)inside.y * image->width + (size_t)inside.x].a >= 192;
}

/* The share of a instance's probes that lie over one of the shot's first `behind` instances. */
static float backing(const Plan *plan, const HeldFrame *shot, const LimbInstance *instance,
                     const Point *probes, int behind) {
    int backed = 0;
    for (int p = 0; p < PROBES; p++) {
        Point at = affine_apply(instance->place, probes[p]);
        int i = behind - 1;
        while (i >= 0 && !stamp_covers(plan, &shot->pose.instances[i], at)) i--;
        backed += i >= 0;
    }
    return (float)backed / PROBES;
}

void translucency_round(const Plan *plan, const HeldFrame *shot, Placement *placement) {
    float alpha = placement_alpha(shot, placement), mass = 0, backed = 0;
    placement->opacity = OPACITY_SOLID;
    if (alpha >= NEARLY_OPAQUE) return;
    for (int i = 0; i < placement->count; i++) {
        const LimbInstance *instance = &shot->pose.instances[placement->first + i];
        const ArtModel *art = &plan->arts[instance->art];
        float own = art->area_energy * fabsf(affine_determinant(instance->place));
        mass += own;
        backed += own * backing(plan, shot, instance, art->probes, placement->first);
    }
    const float errors[] = {[OPACITY_HIDDEN] = mass * alpha * alpha,
                            [OPACITY_HALF] = (mass - backed) * (alpha - 0.5F) * (alpha - 0.5F) +
                                             backed * HOLE_ERROR,
                            [OPACITY_SOLID] = mass * (1 - alpha) * (1 - alpha)};
    if (errors[OPACITY_HIDDEN] < errors[OPACITY_SOLID]) placement->opacity = OPACITY_HIDDEN;
    if (plan->options->blend && errors[OPACITY_HALF] < errors[placement->opacity])
        placement->opacity = OPACITY_HALF;
    placement->rounding_error = errors[placement->opacity];
}

/* Positive where the part's soft areas lie over the background, negative over other limbs. */
static float softness_vote(const Plan *plan, const HeldFrame *shot, const Placement *placement) {
    float vote = 0, alpha = placement_alpha(shot, placement);
    for (int i = placement->first; i < placement->first + placement->count; i++) {
        const LimbInstance *instance = &shot->pose.instances[i];
        const ArtModel *art = &plan->arts[instance->art];
        bool faded = instance->alpha < 0.75F * alpha;
        if (!faded && !art->has_soft_area) continue;
        vote += 0.35F - backing(plan, shot, instance, faded ? art->probes : art->soft_probes,
                                placement->first);
    }
    return vote;
}

static void vote_on(const Plan *plan, const HeldFrame *shot, const Placement *placement,
                    float *votes) {
    const Sighting *sighting = placement->sighting;
    if (!sighting) return;
    Kind *kind = sighting->kind;
    if (!kind->whole && sighting->index % (kind->sightings.count / SAMPLES_PER_KIND + 1)) return;
    votes[kind->number] += softness_vote(plan, shot, placement);
    kind->soft = votes[kind->number] > 0;
}

void translucency_find_soft_kinds(Plan *plan) {
    if (!plan->options->blend || plan->tactics.no_soft_areas) return;
    float *votes = NEW_ARRAY(plan->arena, float, plan->kinds.count);
    for (int s = 0; s < plan->shots.count; s++) {
        const HeldFrame *shot = &plan->shots.items[s];
        for (const Run *run = shot->runs; run < shot->runs + shot->run_count; run++) {
            vote_on(plan, shot, &run->whole, votes);
            for (int i = 0; i < run->part_count; i++) vote_on(plan, shot, &run->parts[i], votes);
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
    *entry =
        (Rounding){listing->plan->scene->limbs.items[limb].name, animation, .first_tick = tick};
    *known = listing->packed->roundings.count;
    return entry;
}

static void list_placement(Listing *listing, const HeldFrame *shot, const Placement *placement) {
    for (int i = placement->first; i < placement->first + placement->count; i++) {
        const LimbInstance *instance = &shot->pose.instances[i];
        if (listing->plan->arts[instance->art].has_soft_area && placement_is_seen(placement)) {
            Rounding *entry =
                entry_for(listing, &listing->soft[instance->limb], instance->limb, -1, 0);
            *(placement->sighting->kind->soft ? &entry->half : &entry->solid) = true;
            entry->merged |= i > placement->first;
        }
        if (instance->alpha >= NEARLY_OPAQUE) continue;
        Rounding *entry = entry_for(listing, &listing->latest[instance->limb], instance->limb,
                                    shot->animation, shot->first_tick);
        entry->last_tick = shot->first_tick + shot->ticks - 1;
        if (!placement_is_seen(placement))
            entry->hidden = true;
        else if (instance->alpha < placement_alpha(shot, placement))
            entry->merged = true;
        else
            *(placement->opacity == OPACITY_HALF ? &entry->half : &entry->solid) = true;
    }
}

void translucency_list(Arena *arena, const Plan *plan, Packed *packed) {
    int limbs = plan->scene->limbs.count;
    Listing listing = {arena, plan, packed, NEW_ARRAY(arena, int, limbs),
                       NEW_ARRAY(arena, int, limbs)};
    for (int s = 0; s < plan->shots.count; s++) {
        const HeldFrame *shot = &plan->shots.items[s];
        for (const Run *run = shot->runs; run < shot->runs + shot->run_count; run++) {
            if (run->baked) list_placement(&listing, shot, &run->whole);
            for (int i = 0; i < run->part_count && !run->baked; i++)
                list_placement(&listing, shot, &run->parts[i]);
        }
    }
}
