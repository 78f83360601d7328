#include "cast/opening.h"

#include "hardware/ds.h"

static const double clearly_worse = 1.05;

/* The least that any of the asset's groups has for one of its copies; with `by_claim`, when the
 * group is shared in proportion to the claims. */
static int room_for(const Opening *opening, int asset, Resource resource, bool by_claim) {
    const Cast *cast = opening->cast;
    double least = resource_table[resource].most;
    for (const Group *group = cast->groups.items; group < LIST_END(cast->groups); group++) {
        double room = cast_total(cast, group, resource), claims = 0;
        const Member *own = NULL;
        for (const Member *member = group->members.items; member < LIST_END(group->members);
             member++) {
            const CastAsset *other = &cast->assets.items[member->asset];
            if (other->is_pinned && by_claim) room -= other->share.amounts.of[resource];
            claims += opening->histories[member->asset].claim;
            if (member->asset == asset) own = member;
        }
        if (own)
            least = fmin(least, by_claim ? room * opening->histories[asset].claim / claims
                                         : room / own->copies);
    }
    return (int)least;
}

/* Ample on each tick, so that the trial shows what the asset can use; and a likely number of
 * bytes, as there is no end to those. */
static Share opening_share(const Opening *opening, int asset, Storage storage) {
    const Terms *terms = &opening->cast->assets.items[asset].terms;
    Share share = {storage, .boundary = cast_boundary(opening->cast)};
    int *amounts = share.amounts.of;
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++) {
        int amount = min_int(room_for(opening, asset, resource, false),
                             resource_table[resource].console / 2);
        if (resource == RESOURCE_SIZE) amount = room_for(opening, asset, resource, true);
        if (resource == RESOURCE_VRAM && !(storage & STORAGE_STREAMED))
            amount = room_for(opening, asset, resource, true);
        amount = max_int(amount, resource_least_share(resource));
        if (terms->limits.of[resource] != UNSET) amount = terms->limits.of[resource];
        amounts[resource] = storage_uses(storage, resource) ? amount : 0;
    }
    int colors = terms->limits.of[RESOURCE_COLORS];
    amounts[RESOURCE_COLORS] =
        colors == UNSET ? max_int(room_for(opening, asset, RESOURCE_COLORS, true), 2 * BANK_SIZE)
                        : colors + 1;
    amounts[RESOURCE_COLORS] =
        min_int(round_up(amounts[RESOURCE_COLORS], BANK_SIZE), PALETTE_ENTRIES);
    return share;
}

/* Raises what a trial was refused for, even past the totals, so that an error can say what it would
 * take. Where that can go no higher, it raises all the rest. False if nothing can. */
static bool relax(Share *share, const Terms *terms, const Trial *refusal) {
    Amounts raised = share->amounts;
    bool has_risen = false;
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++) {
        if (terms->limits.of[resource] != UNSET || !storage_uses(share->storage, resource))
            continue;
        int amount = share->amounts.of[resource],
            hint = resource == refusal->limit ? refusal->needed : 0;
        raised.of[resource] = min_int(max_int(2 * amount + 1, min_int(hint, 16 * amount) * 5 / 4),
                                      resource_table[resource].most);
        has_risen |= raised.of[resource] > amount;
    }
    if (refusal->limit != NO_RESOURCE &&
        raised.of[refusal->limit] > share->amounts.of[refusal->limit])
        share->amounts.of[refusal->limit] = raised.of[refusal->limit];
    else
        share->amounts = raised;
    return has_risen;
}

static void open_storage(const Opening *opening, int asset, Storage storage) {
    History *history = &opening->histories[asset];
    const Terms *terms = &opening->cast->assets.items[asset].terms;
    Share share = opening_share(opening, asset, storage);
    if ((storage & STORAGE_8BPP) && cast_allows_ext_palettes(opening->cast, asset) &&
        terms->limits.of[RESOURCE_COLORS] == UNSET)
        share.amounts.of[RESOURCE_COLORS] = PALETTE_ENTRIES;
    for (int tries = 0; tries < MOST_OPENING_TRIES; tries++) {
        const Trial *trial = history_run(history, opening->runner, asset, share);
        if (!cast_can_recolour(opening->cast, asset, &trial->share)) {
            history->count--;
            return;
        }
        if (trial->fits && !history->latest) history->latest = trial;
        if (trial->fits || !relax(&share, terms, trial)) return;
    }
}

static const Trial *opened(const History *history, Storage storage) {
    for (const Trial *trial = history->trials; trial < history->trials + history->count; trial++)
        if (trial->fits && trial->share.storage == storage) return trial;
    return NULL;
}

/* If 8bpp is clearly the worse when streamed, it will be in less room too, and with twice as much
 * to decode. Compression gives only bytes. */
static bool is_promising(const Opening *opening, int asset, Storage storage) {
    const History *history = &opening->histories[asset];
    const Trial *narrow = opened(history, STORAGE_STREAMED),
                *deep = opened(history, STORAGE_STREAMED | STORAGE_8BPP);
    if ((storage & STORAGE_8BPP) && narrow && deep &&
        deep->distortion >= narrow->distortion * clearly_worse)
        return false;
    const Trial *raw = opened(history, storage & ~STORAGE_COMPRESSED);
    return !(storage & STORAGE_COMPRESSED) || !raw ||
           (2 * raw->used.of[RESOURCE_SIZE] > raw->share.amounts.of[RESOURCE_SIZE] &&
            room_for(opening, asset, RESOURCE_DECODE, false));
}

void opening_run(const Opening *opening, int asset) {
    enum { COMPRESSED = STORAGE_STREAMED | STORAGE_COMPRESSED };
    static const Storage order[] = {
        STORAGE_STREAMED, STORAGE_STREAMED | STORAGE_8BPP, COMPRESSED, COMPRESSED | STORAGE_8BPP, 0,
        STORAGE_8BPP};
    for (int i = 0; i < COUNT_OF(order); i++)
        if (terms_allow(&opening->cast->assets.items[asset].terms, order[i]) &&
            is_promising(opening, asset, order[i]))
            open_storage(opening, asset, order[i]);
}
