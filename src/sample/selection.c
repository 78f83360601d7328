#include "sample/selection.h"

const RigEntity *select_entity(Arena *arena, const Rig *rig, const Options *options,
                               Report *report) {
    Place place = {.file = rig->path};
    Names names = {0};
    for (int i = 0; i < rig->entities.count; i++)
        *PUSH(arena, &names) = rig->entities.items[i].name;
    if (options->entity) {
        int chosen = names_choose(arena, &names, options->entity, "entity", &place, report);
        return chosen < 0 ? NULL : &rig->entities.items[chosen];
    }
    if (!names.count) {
        report_add(report, S2S_ERROR, S2S_KIND_INPUT, &place, "the project has no entities");
        return NULL;
    }
    Names others = {names.items + 1, names.count - 1, 0};
    if (others.count)
        report_note(report, &place, "using entity \"%s\"; --entity chooses another: %s",
                    names.items[0], names_quoted(arena, &others));
    return rig->entities.items;
}

int selection_member(Arena *arena, const Selection *selection, const char *name, unsigned kinds,
                     const char *noun, Report *report) {
    const Cast *cast = &selection->cast;
    int member = table_find_text(&cast->names, name);
    if (member >= 0 && cast->members.items[member].kinds & kinds) return member;
    Names names = cast_names(arena, cast, kinds);
    Place place = selection_place(selection);
    int chosen = names_choose(arena, &names, name, noun, &place, report);
    return chosen < 0 ? -1 : table_find_text(&cast->names, names.items[chosen]);
}

static bool apply_map(const Selection *selection, const RigMap *map, int *shown, Report *report) {
    for (int i = 0; i < map->swaps.count; i++) {
        const RigSwap *swap = &map->swaps.items[i];
        if (swap->from < 0) continue;
        shown[swap->from] = swap->to;
        if (swap->to != RIG_DANGLING) continue;
        Place place = selection_place(selection);
        place.line = swap->line;
        return report_error(
            report, S2S_KIND_INPUT, &place,
            "map \"%s\" shows file %d of folder %d, which the project does not list", map->name,
            swap->to_id.file, swap->to_id.folder);
    }
    return true;
}

bool selection_apply_maps(Arena *arena, const Selection *selection, const Names *maps, int *shown,
                          Report *report) {
    const RigEntity *entity = selection->entity;
    Place place = selection_place(selection);
    Names names = {0};
    for (int i = 0; i < entity->maps.count; i++) *PUSH(arena, &names) = entity->maps.items[i].name;
    for (int i = 0; i < maps->count; i++) {
        int map = names_choose(arena, &names, maps->items[i], "character map", &place, report);
        if (map < 0 || !apply_map(selection, &entity->maps.items[map], shown, report)) return false;
    }
    return true;
}

Selection *selection_create_plain(Arena *arena, const Rig *rig, const RigEntity *entity,
                                  Report *report) {
    Selection *selection = NEW(arena, Selection);
    *selection =
        (Selection){rig, entity, .clips = NEW_ARRAY(arena, Clip, entity->animations.count)};
    for (int i = 0; i < entity->animations.count; i++)
        selection->clips[i] = clip_of(&entity->animations.items[i]);
    return cast_build(arena, rig, entity, &selection->cast, report) ? selection : NULL;
}

Selection *selection_create(Arena *arena, const Rig *rig, const Options *options, Report *report) {
    const RigEntity *entity = select_entity(arena, rig, options, report);
    Selection *selection = entity ? selection_create_plain(arena, rig, entity, report) : NULL;
    if (!selection) return NULL;
    if (options->maps.count) selection->shown = NEW_ARRAY(arena, int, rig->files.count);
    for (int i = 0; selection->shown && i < rig->files.count; i++) selection->shown[i] = i;
    bool ok = selection_configure(arena, selection, options, report) &&
              selection_apply_maps(arena, selection, &options->maps, selection->shown, report);
    return ok ? selection : NULL;
}

/* The most that one tick of it holds. */
static long long tick_weight(const RigEntity *entity, const RigAnimation *animation) {
    long long weight =
        animation->most_parts + entity->variables.count + animation->variable_lines.count;
    for (int i = 0; i < animation->tag_lines.count; i++) {
        const RigMetaLine *line = &animation->tag_lines.items[i];
        int most = 1;
        for (int k = 0; k < line->keys.count; k++)
            most = max_int(most, line->keys.items[k].tags.count);
        weight += most;
    }
    return weight;
}

bool selection_check_size(const Selection *selection, Report *report) {
    long long ticks = 0, part_ticks = 0;
    for (int i = 0; i < selection->chosen.count; i++) {
        const Clip *clip = selection->chosen.items[i];
        ticks += clip->tick_count;
        part_ticks += clip->tick_count * tick_weight(selection->entity, clip->animation);
    }
    if (ticks <= SELECTION_MAX_TICKS && part_ticks <= SELECTION_MAX_PART_TICKS) return true;
    Place place = selection_place(selection);
    return report_error(report, S2S_KIND_LIMIT, &place,
                        "the animations have %lld ticks, which place %lld bones and objects in "
                        "all, and the limits are %d and %d; choose fewer with --anim",
                        ticks, part_ticks, SELECTION_MAX_TICKS, SELECTION_MAX_PART_TICKS);
}
