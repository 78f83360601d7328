#include "batch/headers.h"

#include "base/paths.h"
#include "exporters/c/group_header.h"
#include "exporters/c/names.h"
#include "job/outputs.h"

static const char **group_identifiers(Arena *arena, const Batch *batch) {
    Names names = {0};
    for (int i = 0; i < batch->groups.count; i++)
        *PUSH(arena, &names) = batch->groups.items[i].name;
    return c_distinct_identifiers(arena, &names);
}

/* A group's name may be any text, so its file is named as its C names are. */
void headers_choose_paths(Arena *arena, Batch *batch) {
    const char **identifiers = group_identifiers(arena, batch);
    for (int i = 0; i < batch->groups.count; i++) {
        Group *group = &batch->groups.items[i];
        if (!group->header && group->settings.headers && !group->implied)
            group->header = arena_printf(arena, "%s.group.h", c_lower_case(arena, identifiers[i]));
        if (group->header) group->header = path_join(arena, batch->output_folder, group->header);
    }
}

bool headers_write(Arena *arena, const Batch *batch, const AssetResult *results, Report *report) {
    const char **identifiers = group_identifiers(arena, batch);
    Outputs outputs = {0};
    Names inputs = {0};
    for (int i = 0; i < batch->groups.count; i++) {
        const Group *group = &batch->groups.items[i];
        if (!group->header || !batch_group_is_whole(group, results)) continue;
        if (!file_make_folder(arena, path_folder(arena, group->header), report)) return false;
        GroupUsage usage = batch_group_usage(arena, group, results);
        GroupHeader header = {group, identifiers[i], group_room(&usage), usage.used,
                              group_characters(arena, group)};
        outputs_add(arena, &outputs, group->header, encode_group_header(arena, &header));
    }
    if (!outputs.count) return true;
    *PUSH(arena, &inputs) = batch->manifest;
    for (int i = 0; i < batch->assets.count; i++)
        *PUSH(arena, &inputs) = batch->assets.items[i].project;
    return outputs_write(arena, &outputs, &inputs, report);
}
