#include "cast/shortage.h"

#include "hardware/ds.h"

enum { MOST_NAMED = 6, MOST_TRIES = 3 };

typedef struct {
    Arena *arena;
    const Cast *cast;
    const Division *failed;
    const TrialRunner *runner;
} Shortage;

static int taken_by(const Group *group, const Member *member, const Share *shares,
                    Resource resource) {
    Charge charge = cast_charge(group, member, &shares[member->asset], resource);
    return charge.once + charge.each * member->copies;
}

static void write_takers(Buffer *out, const Cast *cast, const Group *group, const Share *shares,
                         Resource resource) {
    bool *is_named = NEW_ARRAY(out->arena, bool, group->members.count);
    for (int named = 0; named < MOST_NAMED; named++) {
        int largest = -1, most = 0;
        for (int i = 0; i < group->members.count; i++) {
            int taken =
                is_named[i] ? 0 : taken_by(group, &group->members.items[i], shares, resource);
            if (taken > most) largest = i;
            most = max_int(most, taken);
        }
        if (largest < 0) return;
        is_named[largest] = true;
        const Member *member = &group->members.items[largest];
        const CastAsset *asset = &cast->assets.items[member->asset];
        Charge charge = cast_charge(group, member, &shares[member->asset], resource);
        buffer_printf(out, "%s%s %s", named ? ", " : "", asset->name, named ? "" : "takes ");
        if (charge.each && member->copies > 1)
            buffer_printf(out, "%d x %d", member->copies, charge.each);
        else
            buffer_printf(out, "%d", most);
        if (asset->terms.limits.of[resource] != UNSET)
            buffer_printf(out, " by its own \"%s\"", resource_table[resource].key);
    }
}

static const char *describe_hopeless(Arena *arena, const Cast *cast, const Division *failed) {
    const CastAsset *asset = &cast->assets.items[failed->hopeless];
    const char *terms = terms_text(arena, &asset->terms);
    return arena_printf(arena, "%s is short of %s even with the console to itself%s%s", asset->name,
                        failed->lacking == NO_RESOURCE ? "room"
                                                       : resource_table[failed->lacking].name,
                        *terms ? ", as its options ask for " : "", terms);
}

const char *shortage_cause(Arena *arena, const Cast *cast, const Division *failed) {
    if (failed->hopeless >= 0) return describe_hopeless(arena, cast, failed);
    Buffer out = {.arena = arena};
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        const Group *group = cast_short_group(cast, resource, failed->shares);
        if (!group) continue;
        const ResourceSpec *spec = &resource_table[resource];
        int demand = cast_demand(cast, group, resource, failed->shares),
            total = cast_total(cast, group, resource);
        buffer_printf(&out, "%sgroup \"%s\" is short of %s: ", out.size ? "; and " : "",
                      group->name, spec->name);
        if (demand > total)
            buffer_printf(&out, "it needs %d%s and has %d (", demand, spec->unit, total);
        else
            buffer_printf(&out, "its members' banks cannot all lie in the first %d entries (",
                          total);
        write_takers(&out, cast, group, failed->shares, resource);
        buffer_puts(&out, ")");
    }
    return buffer_text(&out);
}

static bool fits(const Shortage *shortage, const Cast *changed) {
    Arena *scratch = arena_child(shortage->arena);
    bool does = divide(scratch, changed, shortage->runner, true).fits;
    arena_destroy(scratch);
    return does;
}

/* Raises the group's totals to what the nearest shares took, and `tenths` more. False if the
 * console does not have that much. */
static bool raise_totals(const Shortage *shortage, Group *group, int tenths, Buffer *out) {
    size_t start = out->size;
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        const ResourceSpec *spec = &resource_table[resource];
        int demand = cast_demand(shortage->cast, group, resource, shortage->failed->shares);
        if (demand <= group->total.of[resource]) continue;
        if (demand > spec->most) return false;
        group->total.of[resource] = min_int(demand + (demand * tenths + 9) / 10, spec->most);
        buffer_printf(out, "%s\"%s\": %d",
                      out->size > start ? ", "
                      : start           ? " and "
                                        : "with ",
                      spec->key, group->total.of[resource]);
    }
    if (out->size > start) buffer_printf(out, " in the \"total\" of group \"%s\"", group->name);
    return true;
}

static const char *larger_totals(const Shortage *shortage) {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        Cast changed = cast_copy(shortage->arena, shortage->cast);
        Buffer out = {.arena = shortage->arena};
        for (int i = 0; i < changed.groups.count; i++)
            if (!raise_totals(shortage, &changed.groups.items[i], tries * tries, &out)) return NULL;
        if (!out.size) return NULL;
        if (fits(shortage, &changed)) return buffer_text(&out);
    }
    return NULL;
}

/* Lowers `*count` by as little as lets the nearest shares fit, and then until a division does. */
static bool lower_count(const Shortage *shortage, const Cast *changed, int *count) {
    int before = *count;
    for (int tries = 0; tries < MOST_TRIES && --*count > 0;) {
        if (cast_excess(changed, shortage->failed->shares) > 0) continue;
        if (fits(shortage, changed)) return true;
        tries++;
    }
    *count = before;
    return false;
}

static const char *fewer_copies(const Shortage *shortage) {
    Arena *arena = shortage->arena;
    Cast changed = cast_copy(arena, shortage->cast);
    for (Group *group = changed.groups.items; group < LIST_END(changed.groups); group++) {
        for (Pool *pool = group->pools.items; pool < LIST_END(group->pools); pool++)
            if (lower_count(shortage, &changed, &pool->size))
                return arena_printf(arena, "with \"%s\": %d in the \"pools\" of group \"%s\"",
                                    pool->name, pool->size, group->name);
        for (Member *member = group->members.items; member < LIST_END(group->members); member++)
            if (lower_count(shortage, &changed, &member->copies))
                return arena_printf(arena, "with \"count\": %d for %s in group \"%s\"",
                                    member->copies, changed.assets.items[member->asset].name,
                                    group->name);
    }
    return NULL;
}

/* A share does not depend on the limits in an asset's options, so the same trials serve. */
static const char *no_own_limits(const Shortage *shortage) {
    Cast changed = cast_copy(shortage->arena, shortage->cast);
    Names keys = {0};
    for (CastAsset *asset = changed.assets.items; asset < LIST_END(changed.assets); asset++) {
        for (Resource resource = 0; resource < RESOURCE_COLORS; resource++) {
            const char *key = resource_table[resource].key;
            if (asset->terms.limits.of[resource] != UNSET && names_find(&keys, key) < 0)
                *PUSH(shortage->arena, &keys) = key;
            asset->terms.limits.of[resource] = UNSET;
        }
    }
    if (!keys.count || !fits(shortage, &changed)) return NULL;
    return arena_printf(shortage->arena, "with no %s outside the \"total\"",
                        names_quoted(shortage->arena, &keys));
}

static const char *extended_palettes(const Shortage *shortage) {
    if (!cast_short_group(shortage->cast, RESOURCE_COLORS, shortage->failed->shares)) return NULL;
    Cast changed = cast_copy(shortage->arena, shortage->cast);
    Names names = {0};
    for (Group *group = changed.groups.items; group < LIST_END(changed.groups); group++) {
        if (group->ext_palettes != CHOICE_YES) *PUSH(shortage->arena, &names) = group->name;
        group->ext_palettes = CHOICE_YES;
    }
    if (!names.count || !fits(shortage, &changed)) return NULL;
    return arena_printf(shortage->arena, "with \"extended-palettes\": true in group %s",
                        names_quoted(shortage->arena, &names));
}

const char *shortage_remedies(Arena *arena, const Cast *cast, const Division *failed,
                              const TrialRunner *runner) {
    const Shortage shortage = {arena, cast, failed, runner};
    const char *(*const finders[])(const Shortage *) = {no_own_limits, larger_totals,
                                                        extended_palettes, fewer_copies};
    Buffer out = {.arena = arena};
    /* Only the first needs no shares to start from. */
    for (int i = 0; i < (failed->hopeless < 0 ? COUNT_OF(finders) : 1); i++) {
        const char *remedy = finders[i](&shortage);
        if (remedy) buffer_printf(&out, "%s%s", out.size ? ", or " : "", remedy);
    }
    return out.size ? buffer_text(&out) : NULL;
}
