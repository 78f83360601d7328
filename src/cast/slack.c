#include "cast/slack.h"

/* Everyone gets a part of its slack before anyone gets more. */
enum { PARTS = 16 };

/* A share grows by half, and by this many steps more. The rest is left for assets to come. */
static const Amounts extra_steps = {{[RESOURCE_OBJS] = 2,
                                     [RESOURCE_MATRICES] = 2,
                                     [RESOURCE_LINE_CYCLES] = 48,
                                     [RESOURCE_UPLOAD] = 1,
                                     [RESOURCE_DECODE] = 1,
                                     [RESOURCE_VRAM] = 2,
                                     [RESOURCE_SIZE] = 4}};

static int wanted_slack(const CastAsset *asset, const Share *share, Resource resource) {
    if (asset->is_pinned || !storage_uses(share->storage, resource)) return 0;
    int amount = share->amounts.of[resource], most = asset->terms.limits.of[resource];
    if (most == UNSET) most = resource_table[resource].most;
    if (storage_steers_by(share->storage, resource))
        most = min_int(most, share->planned.of[resource]);
    return max_int(min_int(amount / 2 + extra_steps.of[resource], most - amount), 0);
}

/* Halves what it adds until that fits. */
static void raise_amount(const Cast *cast, Share *shares, int asset, Resource resource,
                         int wanted) {
    int *amount = &shares[asset].amounts.of[resource], before = *amount;
    for (*amount = wanted; *amount > before && cast_short_group(cast, resource, shares);)
        *amount = (before + *amount) / 2;
}

void slack_give_out(Arena *arena, const Cast *cast, Share *shares) {
    const Share *bare = arena_copy(arena, shares, (size_t)cast->assets.count, sizeof(Share));
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++) {
        for (int part = 1; part <= PARTS; part++) {
            for (int i = 0; i < cast->assets.count; i++) {
                int slack = wanted_slack(&cast->assets.items[i], &bare[i], resource);
                raise_amount(cast, shares, i, resource,
                             bare[i].amounts.of[resource] + (slack * part + PARTS - 1) / PARTS);
            }
        }
    }
}
