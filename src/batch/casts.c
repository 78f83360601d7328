#include "batch/casts.h"

#include "batch/lineup.h"

#include <string.h>

const int *casts_link(Arena *arena, const Batch *batch) {
    int *links = NEW_ARRAY(arena, int, batch->groups.count);
    for (int i = 0; i < batch->groups.count; i++)
        links[i] = batch->groups.items[i].is_divided ? i : NO_CAST;
    for (const Asset *asset = batch->assets.items; asset < LIST_END(batch->assets); asset++) {
        for (int i = 0, previous = NO_CAST; i < asset->groups.count; i++) {
            int own = links[asset->groups.items[i]];
            if (own == NO_CAST) continue;
            int kept = previous == NO_CAST ? own : min_int(own, previous),
                merged = max_int(own, previous);
            for (int group = 0; group < batch->groups.count; group++)
                if (links[group] == merged) links[group] = kept;
            previous = kept;
        }
    }
    return links;
}

/* Returns the asset's number in the cast. */
static int add_asset(Arena *arena, BatchCast *gathered, Task *task) {
    for (int i = 0; i < gathered->tasks.count; i++)
        if (gathered->tasks.items[i] == task) return i;
    task->terms = terms_of(&task->asset->settings, task->palette != NULL);
    *PUSH(arena, &gathered->tasks) = task;
    *PUSH(arena, &gathered->cast.assets) =
        (CastAsset){task->asset->name, task->terms, .weight = task->asset->weight};
    return gathered->tasks.count - 1;
}

static void add_group(Arena *arena, BatchCast *gathered, const Group *whole, Task *tasks) {
    Group group = *whole;
    memset(&group.members, 0, sizeof group.members);
    for (const Member *member = whole->members.items; member < LIST_END(whole->members); member++) {
        if (tasks[member->asset].result->outcome == OUTCOME_FAILED) continue;
        Member own = *member;
        own.group = gathered->cast.groups.count;
        own.asset = add_asset(arena, gathered, &tasks[member->asset]);
        *PUSH(arena, &group.members) = own;
    }
    *PUSH(arena, &gathered->cast.groups) = group;
}

BatchCast casts_gather(Arena *arena, const Batch *batch, Task *tasks, const int *links,
                       int number) {
    BatchCast gathered = {0};
    for (int i = 0; i < batch->groups.count; i++)
        if (links[i] == number) add_group(arena, &gathered, &batch->groups.items[i], tasks);
    gathered.cast.charges = NEW_ARRAY(arena, Charge, gathered.tasks.count);
    return gathered;
}

bool casts_check(Arena *arena, const Batch *batch, const AssetResult *results, Report *report) {
    bool loads = true;
    for (const Group *group = batch->groups.items; group < LIST_END(batch->groups) && loads;
         group++) {
        if (!group->is_divided || !group->members.count || !batch_group_is_whole(group, results) ||
            group->settings.options.target != TARGET_DS)
            continue;
        Arena *scratch = arena_child(arena);
        Lineup lineup;
        loads = lineup_create(scratch, batch, results, group, &lineup, report) &&
                ensemble_open(scratch, &lineup, report);
        arena_destroy(scratch);
    }
    return loads;
}
