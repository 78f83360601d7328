#include "cast/cast.h"

#include "hardware/ds.h"

enum { USUAL_BOUNDARY = 128 };

Cast cast_copy(Arena *arena, const Cast *cast) {
    Cast copy = {.charges = NEW_ARRAY(arena, Charge, cast->assets.count)};
    for (int i = 0; i < cast->assets.count; i++) *PUSH(arena, &copy.assets) = cast->assets.items[i];
    for (int i = 0; i < cast->groups.count; i++) {
        Group *group = PUSH(arena, &copy.groups);
        *group = cast->groups.items[i];
        group->pools.items =
            arena_copy(arena, group->pools.items, group->pools.count, sizeof(Pool));
        group->members.items =
            arena_copy(arena, group->members.items, group->members.count, sizeof(Member));
    }
    return copy;
}

static const Member *member_of(const Group *group, int asset) {
    for (const Member *member = group->members.items; member < LIST_END(group->members); member++)
        if (member->asset == asset) return member;
    return NULL;
}

/* A screen has one boundary, and a file takes more VRAM at a larger one than it was planned for.
 * So the whole cast is planned for the largest that any of it needs. */
int cast_boundary(const Cast *cast) {
    int given = 0, needed = USUAL_BOUNDARY;
    for (int i = 0; i < cast->assets.count; i++)
        given = max_int(given, cast->assets.items[i].terms.boundary);
    for (int i = 0; i < cast->groups.count; i++)
        if (cast->groups.items[i].total.of[RESOURCE_VRAM] * KB > USUAL_BOUNDARY * TILE_NUMBERS)
            needed = LARGEST_BOUNDARY;
    return given ? given : needed;
}

int cast_total(const Cast *cast, const Group *group, Resource resource) {
    int total = group->total.of[resource];
    if (resource == RESOURCE_COLORS) return total - total % BANK_SIZE;
    return resource == RESOURCE_VRAM ? min_int(total, cast_boundary(cast) * TILE_NUMBERS / KB)
                                     : total;
}

static bool takes_ext_slots(const Group *group, const Share *share) {
    return group->ext_palettes == CHOICE_YES && (share->storage & STORAGE_8BPP);
}

bool cast_allows_ext_palettes(const Cast *cast, int asset) {
    for (const Group *group = cast->groups.items; group < LIST_END(cast->groups); group++)
        if (group->ext_palettes != CHOICE_YES && member_of(group, asset)) return false;
    return true;
}

bool cast_can_recolour(const Cast *cast, int asset, const Share *share) {
    const Terms *terms = &cast->assets.items[asset].terms;
    bool has_no_choice = (terms->required & STORAGE_8BPP) && (terms->forbidden & STORAGE_STREAMED);
    if (share->storage != STORAGE_8BPP || has_no_choice) return true;
    for (const Group *group = cast->groups.items; group < LIST_END(cast->groups); group++) {
        const Member *member = member_of(group, asset);
        if (member && group->ext_palettes != CHOICE_YES &&
            recoloured_copies(member, share->recolouring_skins))
            return false;
    }
    return true;
}

Charge cast_charge(const Group *group, const Member *member, const Share *share,
                   Resource resource) {
    if (resource < RESOURCE_COLORS)
        return charge_for(resource, share->amounts.of[resource], share->storage & STORAGE_STREAMED);
    int palettes = 1 + recoloured_copies(member, share->recolouring_skins);
    if (takes_ext_slots(group, share))
        return (Charge){.once = resource == RESOURCE_EXT_SLOTS ? palettes : 0};
    return (Charge){.once = palettes * share->amounts.of[resource]};
}

/* A bit for each bank. */
static unsigned banks_of(const Share *share) {
    return ((1U << share->amounts.of[RESOURCE_COLORS] / BANK_SIZE) - 1) << share->first_bank;
}

/* Assets that were given one palette overlap, so their banks count once. */
static int overlapping_colors(const Cast *cast, const Group *group, const Share *shares) {
    unsigned banks = 0;
    int colors = 0;
    for (const Member *member = group->members.items; member < LIST_END(group->members); member++) {
        const Share *share = &shares[member->asset];
        if (!cast->assets.items[member->asset].terms.has_own_colors ||
            takes_ext_slots(group, share))
            continue;
        banks |= banks_of(share);
        colors += share->amounts.of[RESOURCE_COLORS];
    }
    return colors - __builtin_popcount(banks) * BANK_SIZE;
}

int cast_demand(const Cast *cast, const Group *group, Resource resource, const Share *shares) {
    for (int i = 0; i < group->members.count; i++) {
        const Member *member = &group->members.items[i];
        cast->charges[i] = cast_charge(group, member, &shares[member->asset], resource);
    }
    int demand = group_demand(group, resource, cast->charges);
    return resource == RESOURCE_COLORS ? demand - overlapping_colors(cast, group, shares) : demand;
}

static bool has_place(const CastAsset *asset) {
    return asset->is_pinned || asset->terms.has_own_colors;
}

/* The banks that are out of reach, or that the asset's neighbours have taken already. */
static unsigned banks_denied(const Cast *cast, const Share *shares, int asset) {
    unsigned denied = ~0U << BANKS;
    for (const Group *group = cast->groups.items; group < LIST_END(cast->groups); group++) {
        if (takes_ext_slots(group, &shares[asset]) || !member_of(group, asset)) continue;
        denied |= ~0U << cast_total(cast, group, RESOURCE_COLORS) / BANK_SIZE;
        for (const Member *member = group->members.items; member < LIST_END(group->members);
             member++) {
            const CastAsset *other = &cast->assets.items[member->asset];
            bool may_overlap =
                other->terms.has_own_colors && cast->assets.items[asset].terms.has_own_colors;
            if (member->asset != asset && shares[member->asset].first_bank != UNSET &&
                !may_overlap && !takes_ext_slots(group, &shares[member->asset]))
                denied |= banks_of(&shares[member->asset]);
        }
    }
    return denied;
}

/* First fit. False if no run of banks is long enough. */
static bool find_banks(Share *share, unsigned denied) {
    for (share->first_bank = 0; share->first_bank < BANKS; share->first_bank++)
        if (!(banks_of(share) & denied)) return true;
    share->first_bank = 0;
    return false;
}

static bool place(const Cast *cast, Share *shares, int asset) {
    unsigned denied = banks_denied(cast, shares, asset);
    return has_place(&cast->assets.items[asset]) ? !(banks_of(&shares[asset]) & denied)
                                                 : find_banks(&shares[asset], denied);
}

/* The player puts the palette of a skin or a tint in whatever banks are left, side by side. */
static bool has_banks_to_recolour(const Cast *cast, const Group *group, const Share *shares) {
    const Member *first = group->members.items, *end = LIST_END(group->members);
    unsigned denied = ~0U << cast_total(cast, group, RESOURCE_COLORS) / BANK_SIZE;
    for (const Member *member = first; member < end; member++)
        if (!takes_ext_slots(group, &shares[member->asset]))
            denied |= banks_of(&shares[member->asset]);
    for (const Member *member = first; member < end; member++) {
        Share copy = shares[member->asset];
        int copies =
            takes_ext_slots(group, &copy) ? 0 : recoloured_copies(member, copy.recolouring_skins);
        for (; copies; copies--, denied |= banks_of(&copy))
            if (!find_banks(&copy, denied)) return false;
    }
    return true;
}

static int count_groups(const Cast *cast, int asset) {
    int count = 0;
    for (int i = 0; i < cast->groups.count; i++)
        count += member_of(&cast->groups.items[i], asset) != NULL;
    return count;
}

/* Starts with those that are in several groups. Returns a group that ran out of banks, or NULL. */
static const Group *place_colors(const Cast *cast, Share *shares) {
    int unplaced = -1;
    for (int i = 0; i < cast->assets.count; i++)
        if (!has_place(&cast->assets.items[i])) shares[i].first_bank = UNSET;
    for (int is_late = 0; is_late < 2; is_late++)
        for (int i = 0; i < cast->assets.count; i++)
            if ((count_groups(cast, i) == 1) == is_late && !place(cast, shares, i)) unplaced = i;
    for (const Group *group = cast->groups.items; group < LIST_END(cast->groups); group++)
        if (member_of(group, unplaced) || !has_banks_to_recolour(cast, group, shares)) return group;
    return NULL;
}

const Group *cast_short_group(const Cast *cast, Resource resource, Share *shares) {
    for (const Group *group = cast->groups.items; group < LIST_END(cast->groups); group++)
        if (cast_demand(cast, group, resource, shares) > cast_total(cast, group, resource))
            return group;
    return resource == RESOURCE_COLORS ? place_colors(cast, shares) : NULL;
}

double cast_excess(const Cast *cast, Share *shares) {
    double excess = 0;
    for (const Group *group = cast->groups.items; group < LIST_END(cast->groups); group++) {
        for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
            int total = cast_total(cast, group, resource);
            excess += (double)max_int(cast_demand(cast, group, resource, shares) - total, 0) /
                      max_int(total, 1);
        }
    }
    return excess == 0 && place_colors(cast, shares) ? 1.0 / BANKS : excess;
}
