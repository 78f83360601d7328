#include "batch/lineup.h"

#include "base/file.h"
#include "format/chunks.h"
#include "hardware/ds.h"

enum { GROUND_LINE = SCREEN_HEIGHT - 8 };

const Group *lineup_choose_group(Arena *arena, const Batch *batch, const char *name,
                                 Report *report) {
    if (!batch->groups.count && !name) {
        Group *all = NEW(arena, Group);
        *all = group_create(batch->manifest);
        for (int i = 0; i < batch->assets.count; i++)
            *PUSH(arena, &all->members) =
                (Member){.asset = i, .copies = batch->assets.items[i].copies, .pool = NO_POOL};
        return all;
    }
    Names names = {0};
    for (int i = 0; i < batch->groups.count; i++)
        *PUSH(arena, &names) = batch->groups.items[i].name;
    int chosen =
        name ? names_choose(arena, &names, name, "group", &(Place){.file = batch->manifest}, report)
             : 0;
    return chosen < 0 ? NULL : &batch->groups.items[chosen];
}

/* A pool's seats go first to the copies that have places, and then to its other members in turn. */
static void fill_pool(const Group *group, int pool, int *shown) {
    int seats = group->pools.items[pool].size;
    for (int i = 0; i < group->members.count; i++)
        if (group->members.items[i].pool == pool)
            seats -= shown[i] = group->members.items[i].at.count;
    for (int turn = 0; seats > 0 && turn < group->pools.items[pool].size; turn++) {
        for (int i = 0; i < group->members.count && seats > 0; i++) {
            const Member *member = &group->members.items[i];
            if (member->pool != pool || member->at.count || shown[i] == member->copies) continue;
            shown[i]++;
            seats--;
        }
    }
}

static const int *count_shown(Arena *arena, const Group *group) {
    int *shown = NEW_ARRAY(arena, int, group->members.count);
    for (int i = 0; i < group->members.count; i++) shown[i] = group->members.items[i].copies;
    for (int pool = 0; pool < group->pools.count; pool++) fill_pool(group, pool, shown);
    return shown;
}

/* A copy that has no `at`. */
typedef struct {
    int copy;
    int left, width; /* of its whole animation */
    int feet;        /* the bottom of its first pose */
} Stander;
typedef LIST(Stander) Standers;

static Stander measure_stander(Arena *arena, Playback *playback, int animation) {
    Playhead start = {.animation = animation};
    Rect bounds = playback_bounds(playback, start);
    Arena *scratch = arena_child(arena);
    Image first = playback_render(scratch, playback, start, bounds);
    int drawn = first.width * first.height;
    while (drawn && !first.pixels[drawn - 1].a) drawn--;
    int feet = drawn ? bounds.top + (drawn - 1) / first.width + 1 : bounds.bottom;
    arena_destroy(scratch);
    return (Stander){0, bounds.left, rect_width(bounds), feet};
}

/* The room that is left is shared out as gaps. With too little, each gets a part of its width. */
static void stand_side_by_side(Lineup *lineup, const Standers *standers) {
    int total = 0;
    for (int i = 0; i < standers->count; i++) total += standers->items[i].width;
    int spare = max_int(SCREEN_WIDTH - total, 0), before = 0;
    for (int i = 0; i < standers->count; before += standers->items[i++].width) {
        const Stander *stander = &standers->items[i];
        int left = before + spare * (i + 1) / (standers->count + 1);
        if (total > SCREEN_WIDTH) {
            int middle = (before + stander->width / 2) * SCREEN_WIDTH / total,
                slack = SCREEN_WIDTH - stander->width;
            left = slack < 0 ? slack / 2 : clamp_int(middle - stander->width / 2, 0, slack);
        }
        lineup->copies.items[stander->copy].x = left - stander->left;
        lineup->copies.items[stander->copy].y = GROUND_LINE - stander->feet;
    }
}

static bool add_file(Arena *arena, const Asset *asset, const AssetResult *result, Lineup *lineup,
                     Report *report) {
    LineupFile *file = PUSH(arena, &lineup->files);
    file->path = asset->settings.outputs.main;
    if (result->outcome == OUTCOME_FAILED)
        return report_error(report, S2S_KIND_INPUT, NULL, "could not build \"%s\"", asset->name);
    if (!file_read(arena, file->path, SPR_FILE_LIMIT, &file->spr, report)) return false;
    size_t messages = s2s_report_count(report);
    file->playback = playback_open(arena, file->spr, file->path, report);
    if (file->playback) report_withdraw(report, messages, SIZE_MAX); /* the build gave them */
    return file->playback != NULL;
}

static int choose_animation(Arena *arena, const Batch *batch, const Member *member,
                            Playback *playback, Report *report) {
    if (!member->play) return 0;
    const Place place = {
        .file = batch->manifest,
        .detail = arena_printf(arena, "\"play\" of %s", batch->assets.items[member->asset].name)};
    return names_choose(arena, &playback_info(playback)->animation_names, member->play, "animation",
                        &place, report);
}

bool lineup_create(Arena *arena, const Batch *batch, const AssetResult *results, const Group *group,
                   Lineup *lineup, Report *report) {
    if (!group->members.count)
        return report_error(report, S2S_KIND_INPUT, &(Place){.file = batch->manifest},
                            "group \"%s\" has no assets to show", group->name);
    GroupUsage usage = batch_group_usage(arena, group, results);
    *lineup = (Lineup){.name = group->name, .room = group_room(&usage)};
    const int *shown = count_shown(arena, group);
    Standers standers = {0};
    for (int i = 0; i < group->members.count; i++) {
        const Member *member = &group->members.items[i];
        if (!add_file(arena, &batch->assets.items[member->asset], &results[member->asset], lineup,
                      report))
            return false;
        Playback *playback = lineup->files.items[i].playback;
        int animation = choose_animation(arena, batch, member, playback, report);
        if (animation < 0) return false;
        Stander stander =
            member->at.count ? (Stander){0} : measure_stander(arena, playback, animation);
        for (int copy = 0; copy < shown[i]; copy++) {
            Pair at = member->at.count ? member->at.items[copy] : (Pair){0};
            stander.copy = lineup->copies.count;
            if (!at.given) *PUSH(arena, &standers) = stander;
            *PUSH(arena, &lineup->copies) = (LineupCopy){i, animation, at.x, at.y};
        }
    }
    stand_side_by_side(lineup, &standers);
    return true;
}
