#include "batch/pins.h"

#include <string.h>

/* The lock file keeps a weight to nine places. */
static const double same_weight = 1e-6;

static LockedGroup locked_group(const Group *group) {
    return (LockedGroup){group->name, group->total, group->ext_palettes == CHOICE_YES};
}

/* Totals and weights have no other purpose, so a change in one asks for a new division. */
static bool has_same_aims(const LockFile *lock, const Cast *cast) {
    for (int i = 0; i < cast->groups.count; i++) {
        LockedGroup now = locked_group(&cast->groups.items[i]);
        const LockedGroup *then = lock_group(lock, now.name);
        if (then && (memcmp(&then->total, &now.total, sizeof now.total) != 0 ||
                     then->ext_palettes != now.ext_palettes))
            return false;
    }
    for (const CastAsset *asset = cast->assets.items; asset < LIST_END(cast->assets); asset++) {
        const LockedAsset *then = lock_asset(lock, asset->name);
        if (then && fabs(then->weight - asset->weight) > same_weight) return false;
    }
    return true;
}

void pins_from_lock(Arena *arena, const LockFile *lock, Cast *cast) {
    if (!has_same_aims(lock, cast)) return;
    for (CastAsset *asset = cast->assets.items; asset < LIST_END(cast->assets); asset++) {
        const LockedAsset *locked = lock_asset(lock, asset->name);
        asset->is_pinned =
            locked && locked->share.boundary == cast_boundary(cast) &&
            terms_allow(&asset->terms, locked->share.storage) &&
            cast_can_recolour(cast, (int)(asset - cast->assets.items), &locked->share) &&
            !strcmp(locked->terms, terms_text(arena, &asset->terms));
        if (asset->is_pinned) asset->share = locked->share;
    }
}

static bool has_failed_member(const Batch *batch, const Task *tasks, const int *links, int number) {
    for (int i = 0; i < batch->groups.count; i++) {
        const Group *group = &batch->groups.items[i];
        for (int j = 0; j < group->members.count && links[i] == number; j++)
            if (tasks[group->members.items[j].asset].result->outcome == OUTCOME_FAILED) return true;
    }
    return false;
}

static void keep_entries(Arena *arena, LockFile *lock, const Group *group, const Task *tasks,
                         const LockFile *old) {
    const LockedGroup *old_group = lock_group(old, group->name);
    if (old_group) *PUSH(arena, &lock->groups) = *old_group;
    for (int i = 0; i < group->members.count; i++) {
        const LockedAsset *asset =
            lock_asset(old, tasks[group->members.items[i].asset].asset->name);
        if (asset && !lock_asset(lock, asset->name)) *PUSH(arena, &lock->assets) = *asset;
    }
}

static void add_entries(Arena *arena, LockFile *lock, const Group *group, const Task *tasks) {
    *PUSH(arena, &lock->groups) = locked_group(group);
    for (int i = 0; i < group->members.count; i++) {
        const Task *task = &tasks[group->members.items[i].asset];
        if (!lock_asset(lock, task->asset->name))
            *PUSH(arena, &lock->assets) =
                (LockedAsset){task->asset->name, task->shared.share, task->asset->weight,
                              terms_text(arena, &task->terms)};
    }
}

/* Shares that were found without a failed asset would leave it no room, so its cast keeps the
 * entries that it had. */
LockFile pins_to_lock(Arena *arena, const Batch *batch, const Task *tasks, const int *links,
                      const LockFile *old) {
    LockFile lock = {0};
    for (int i = 0; i < batch->groups.count; i++) {
        if (links[i] == NO_CAST) continue;
        if (has_failed_member(batch, tasks, links, links[i]))
            keep_entries(arena, &lock, &batch->groups.items[i], tasks, old);
        else
            add_entries(arena, &lock, &batch->groups.items[i], tasks);
    }
    return lock;
}
