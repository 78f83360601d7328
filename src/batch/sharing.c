#include "batch/sharing.h"

#include "base/parallel.h"

typedef struct {
    const Group *group;
    Options options; /* that the palette is made to */
    LIST(Task *) members;
    Arena *scenes;
} Sharers;

static bool is_in_pack(const Task *task, int pack) {
    return task->asset->pack == pack && task->result->outcome != OUTCOME_FAILED &&
           task_needs_pack_scale(task);
}

/* The pack is scaled as one rig would be that was as tall and as wide as its largest. */
void share_scale(const Batch *batch, Task *tasks, int pack) {
    SceneSize largest = {.pixel_art = true};
    for (int i = 0; i < batch->assets.count; i++) {
        if (!is_in_pack(&tasks[i], pack)) continue;
        SceneSize size = tasks[i].memory.size;
        if (size.height >= largest.height) largest.scale = size.scale;
        largest.width = fmax(largest.width, size.width);
        largest.height = fmax(largest.height, size.height);
        largest.pixel_art &= size.pixel_art;
    }
    for (int i = 0; i < batch->assets.count; i++) {
        if (!is_in_pack(&tasks[i], pack)) continue;
        tasks[i].shared.scale =
            tasks[i].asset->settings.options.height
                ? largest.scale
                : scene_default_scale(largest.width, largest.height, largest.pixel_art);
    }
}

static bool has_groups_colours(const Options *own, const Options *group) {
    return own->bpp == group->bpp && own->colors == group->colors &&
           own->first_color == group->first_color;
}

/* Unless it says otherwise, a group with a total spends all its colours on the palette. */
static Options palette_options(const Group *group) {
    Options options = group->settings.options;
    int end = group->total.of[RESOURCE_COLORS] / BANK_SIZE * BANK_SIZE;
    if (group->is_divided && !options.colors)
        options.colors = max_int(end - max_int(options.first_color, options.bpp != 4), 1);
    return options;
}

static Sharers find_sharers(Arena *arena, const Batch *batch, Task *tasks, int group) {
    Sharers sharers = {&batch->groups.items[group],
                       .options = palette_options(&batch->groups.items[group])};
    for (int i = 0; i < sharers.group->members.count; i++) {
        Task *task = &tasks[sharers.group->members.items[i].asset];
        if (task->result->outcome == OUTCOME_FAILED) continue;
        if (has_groups_colours(&task->asset->settings.options, &sharers.group->settings.options))
            *PUSH(arena, &sharers.members) = task;
        else
            task_fail(arena, task,
                      "it shares its group's palette, so set \"bpp\", \"colors\" and "
                      "\"first-color\" on the group, not on the asset");
    }
    return sharers;
}

static Record record_of(Arena *arena, const Sharers *sharers) {
    Buffer key = {.arena = arena};
    for (int i = 0; i < sharers->members.count; i++) {
        const Task *task = sharers->members.items[i];
        buffer_append(&key, &task->key, sizeof task->key);
        buffer_append(&key, &task->shared.scale, sizeof task->shared.scale);
    }
    buffer_append(&key, &sharers->options.colors, sizeof sharers->options.colors);
    const char *first_output = sharers->members.items[0]->asset->name;
    return (Record){.name = arena_printf(arena, "%s/palette", first_output),
                    .key = digest_bytes(buffer_bytes(&key))};
}

static void prepare_member(void *context, int index, const Worker *worker) {
    Sharers *sharers = context;
    task_prepare(worker->arena, sharers->scenes, sharers->members.items[index]);
}

static bool make_palette(Arena *arena, Sharers *sharers, int threads, Record *record,
                         PaletteFile *palette, Report *report) {
    Arena *scratch = sharers->scenes = arena_child(arena);
    parallel_for(arena, threads, sharers->members.count, prepare_member, sharers);
    LIST(const Scene *) scenes = {0};
    for (int i = 0; i < sharers->members.count; i++) {
        const Task *task = sharers->members.items[i];
        if (task->result->outcome == OUTCOME_FAILED) continue;
        *PUSH(scratch, &scenes) = task->character.scene;
        task_watch_inputs(scratch, task, &task->character, record);
    }
    *palette = (PaletteFile){0};
    if (scenes.count)
        palette->count = convert_shared_palette(scratch, scenes.items, scenes.count,
                                                &sharers->options, palette->colors);
    /* Nothing watches for a failed member being mended, so a palette without it is not kept. */
    bool done = scenes.count < sharers->members.count ||
                cache_store(scratch, sharers->members.items[0]->cache, record, palette,
                            sizeof *palette, report);
    arena_destroy(scratch);
    return done;
}

bool share_palette(Arena *arena, const Batch *batch, Task *tasks, int group, Report *report) {
    if (!batch->groups.items[group].settings.shared_palette) return true;
    Sharers sharers = find_sharers(arena, batch, tasks, group);
    if (!sharers.members.count) return true;
    Record record = record_of(arena, &sharers);
    PaletteFile *palette = NEW(arena, PaletteFile);
    if (!cache_recall(arena, tasks->cache, &record, palette, sizeof *palette) &&
        !make_palette(arena, &sharers, parallel_threads(batch->threads), &record, palette, report))
        return false;
    Digest digest = digest_bytes((Bytes){(const uint8_t *)palette, sizeof *palette});
    for (int i = 0; i < sharers.members.count; i++) {
        sharers.members.items[i]->palette = palette;
        sharers.members.items[i]->shared.palette = digest;
    }
    return true;
}
