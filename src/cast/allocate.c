/* Marginal analysis. Everyone starts with all that it can use. Then each resource is taken back, a
 * step at a time, from whoever misses it least, until every group fits. Storages are chosen by
 * trying one change at a time. */
#include "cast/allocate.h"

#include "base/cancel.h"
#include "hardware/ds.h"

#include <string.h>

enum { STEPS_IN_A_SHARE = 24, MOST_STORAGE_PASSES = 3 };
/* In distortion, for all that the console usually has of one resource. */
static const double price_of_room = 0.01;
/* Streaming takes a game's time, and compression far more, so each must be better by this much. */
static const double streaming_penalty = 0.002, compression_penalty = 0.02;

typedef struct {
    const Cast *cast;
    const Model *models;
    Share *shares;
    double *rates; /* for each asset: the distortion that its next step is worth, for each unit */
    Share *best;   /* while `shares` is tried with another storage */
} Allocation;

bool merit_is_better(Merit merit, Merit other) {
    return merit.excess != other.excess ? merit.excess < other.excess
                                        : merit.distortion < other.distortion;
}

double merit_of_share(const CastAsset *asset, const Share *share, double distortion) {
    double room = 0;
    for (int resource = 0; resource < TOTAL_KEYS; resource++)
        room += (double)share->amounts.of[resource] / resource_table[resource].usual;
    if (share->storage & STORAGE_STREAMED) distortion += streaming_penalty;
    if (share->storage & STORAGE_COMPRESSED) distortion += compression_penalty;
    return asset->weight * distortion + price_of_room * room;
}

static double weighted_distortion(const Allocation *allocation, int asset, const Share *share) {
    return allocation->cast->assets.items[asset].weight *
           model_predict(&allocation->models[asset], share);
}

/* The asset's amount after one step up (1) or down (-1). It stays where it has reached its end. */
static int stepped(const Allocation *allocation, int asset, Resource resource, int direction) {
    const Share *share = &allocation->shares[asset];
    const StorageModel *known = &allocation->models[asset].storages[share->storage];
    int amount = share->amounts.of[resource];
    if (allocation->cast->assets.items[asset].is_pinned) return amount;
    int step = resource == RESOURCE_COLORS ? BANK_SIZE : max_int(amount / STEPS_IN_A_SHARE, 1);
    return clamp_int(amount + direction * step, known->least.of[resource],
                     known->most.of[resource]);
}

/* NAN if it cannot take the step. */
static double rate_of_step(const Allocation *allocation, int asset, Resource resource,
                           int direction) {
    const Share *share = &allocation->shares[asset];
    Share moved = *share;
    moved.amounts.of[resource] = stepped(allocation, asset, resource, direction);
    int change = moved.amounts.of[resource] - share->amounts.of[resource];
    if (!change) return NAN;
    return (weighted_distortion(allocation, asset, share) -
            weighted_distortion(allocation, asset, &moved)) /
           change;
}

/* How many times the group pays for the member's amount. A pool's members are taken to shrink
 * together, each making room in its part of the places. */
static double multiplicity(const Group *group, const Member *member, Share share,
                           Resource resource) {
    share.amounts.of[resource] = 1;
    Charge charge = cast_charge(group, member, &share, resource);
    if (member->pool == NO_POOL) return charge.once + charge.each * member->copies;
    int pooled = 0;
    for (int i = 0; i < group->members.count; i++)
        if (group->members.items[i].pool == member->pool) pooled += group->members.items[i].copies;
    return charge.once + charge.each * member->copies *
                             fmin((double)group->pools.items[member->pool].size / pooled, 1);
}

/* The member of the group whose step has the lowest rate times `sign`, or -1. */
static int best_stepper(const Allocation *allocation, const Group *group, Resource resource,
                        int sign) {
    int best = -1;
    double least = INFINITY;
    for (const Member *member = group->members.items; member < LIST_END(group->members); member++) {
        if (isnan(allocation->rates[member->asset])) continue;
        double times = multiplicity(group, member, allocation->shares[member->asset], resource);
        if (times == 0 || sign * allocation->rates[member->asset] / times >= least) continue;
        least = sign * allocation->rates[member->asset] / times;
        best = member->asset;
    }
    return best;
}

static void find_rates(const Allocation *allocation, Resource resource, int direction) {
    for (int i = 0; i < allocation->cast->assets.count; i++)
        allocation->rates[i] = rate_of_step(allocation, i, resource, direction);
}

static bool take_a_step_back(const Allocation *allocation, const Group *group, Resource resource) {
    int asset = best_stepper(allocation, group, resource, 1);
    if (asset < 0) return false;
    allocation->shares[asset].amounts.of[resource] = stepped(allocation, asset, resource, -1);
    allocation->rates[asset] = rate_of_step(allocation, asset, resource, -1);
    return true;
}

static void take_back(const Allocation *allocation, Resource resource) {
    const Cast *cast = allocation->cast;
    find_rates(allocation, resource, -1);
    for (const Group *group = cast->groups.items; group < LIST_END(cast->groups); group++)
        while (cast_demand(cast, group, resource, allocation->shares) >
               cast_total(cast, group, resource))
            if (!take_a_step_back(allocation, group, resource)) break;
    /* Banks that add up may still not lie side by side. */
    for (const Group *group; (group = cast_short_group(cast, resource, allocation->shares));)
        if (!take_a_step_back(allocation, group, resource)) break;
}

/* The last step back may have been too large, and a step that was taken for the sake of one group
 * or pool may have been made needless by a later one. */
static void give_out(const Allocation *allocation, Resource resource) {
    const Cast *cast = allocation->cast;
    find_rates(allocation, resource, 1);
    for (const Group *group = cast->groups.items; group < LIST_END(cast->groups); group++) {
        for (int asset; (asset = best_stepper(allocation, group, resource, -1)) >= 0;) {
            int *amount = &allocation->shares[asset].amounts.of[resource], before = *amount;
            *amount = stepped(allocation, asset, resource, 1);
            while (*amount > before && cast_short_group(cast, resource, allocation->shares))
                *amount = resource == RESOURCE_COLORS ? before : (before + *amount) / 2;
            allocation->rates[asset] =
                *amount > before ? rate_of_step(allocation, asset, resource, 1) : NAN;
        }
    }
}

static void give_all(const Allocation *allocation, int asset, Storage storage) {
    const StorageModel *known = &allocation->models[asset].storages[storage];
    allocation->shares[asset] = known->first->share;
    allocation->shares[asset].amounts = known->most;
}

/* Starts from the shares as they are, and keeps their storages. */
static Merit balance(const Allocation *allocation) {
    const Cast *cast = allocation->cast;
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        take_back(allocation, resource);
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        give_out(allocation, resource);
    Merit merit = {.excess = cast_excess(cast, allocation->shares)};
    for (int i = 0; i < cast->assets.count; i++)
        if (!cast->assets.items[i].is_pinned)
            merit.distortion +=
                merit_of_share(&cast->assets.items[i], &allocation->shares[i],
                               model_predict(&allocation->models[i], &allocation->shares[i]));
    return merit;
}

static bool improve_storage(const Allocation *allocation, int asset, Merit *best) {
    size_t bytes = sizeof(Share) * (size_t)allocation->cast->assets.count;
    Storage before = allocation->shares[asset].storage;
    for (Storage storage = 0; storage < STORAGES; storage++) {
        if (storage == before || !allocation->models[asset].storages[storage].first) continue;
        memcpy(allocation->best, allocation->shares, bytes);
        give_all(allocation, asset, storage);
        Merit merit = balance(allocation);
        if (merit_is_better(merit, *best))
            *best = merit;
        else
            memcpy(allocation->shares, allocation->best, bytes);
    }
    return allocation->shares[asset].storage != before;
}

Merit allocate(Arena *arena, const Cast *cast, const Model *models, Share *shares) {
    Allocation allocation = {cast, models, shares, NEW_ARRAY(arena, double, cast->assets.count),
                             NEW_ARRAY(arena, Share, cast->assets.count)};
    for (int i = 0; i < cast->assets.count; i++)
        if (!cast->assets.items[i].is_pinned) give_all(&allocation, i, shares[i].storage);
    Merit best = balance(&allocation);
    bool has_changed = true;
    for (int pass = 0; pass < MOST_STORAGE_PASSES && has_changed; pass++) {
        has_changed = false;
        cancel_check();
        for (int i = 0; i < cast->assets.count; i++)
            if (!cast->assets.items[i].is_pinned)
                has_changed |= improve_storage(&allocation, i, &best);
    }
    return best;
}
