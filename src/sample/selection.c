#include "sample/pose_source.h"

#include <assert.h>

const Entity *select_entity(Arena *arena, const Project *project, const Options *options,
                            Report *report) {
    Place place = {.file = project->path};
    Names names = {0};
    for (int i = 0; i < project->entities.count; i++)
        *PUSH(arena, &names) = project->entities.items[i].name;
    if (options->entity) {
        int chosen = names_choose(arena, &names, options->entity, "entity", &place, report);
        return chosen < 0 ? NULL : &project->entities.items[chosen];
    }
    if (!names.count) {
        report_add(report, S2S_ERROR, S2S_KIND_INPUT, &place, "the project has no entities");
        return NULL;
    }
    Names others = {names.items + 1, names.count - 1, 0};
    if (others.count)
        report_note(report, &place, "using entity \"%s\"; --entity chooses another: %s",
                    names.items[0], names_quoted(arena, &others));
    return project->entities.items;
}

Names cast_names(Arena *arena, const Cast *cast, unsigned kinds) {
    Names names = {0};
    for (int i = 0; i < cast->members.count; i++)
        if (cast->members.items[i].kinds & kinds)
            *PUSH(arena, &names) = cast->members.items[i].name;
    return names;
}

int selection_member(Arena *arena, const Selection *selection, const char *name, unsigned kinds,
                     const char *noun, Report *report) {
    const Cast *cast = selection->cast;
    int member = table_find_text(&cast->names, name);
    if (member >= 0 && cast->members.items[member].kinds & kinds) return member;
    Names names = cast_names(arena, cast, kinds);
    Place place = selection_place(selection);
    int chosen = names_choose(arena, &names, name, noun, &place, report);
    assert(chosen < names.count);
    return chosen < 0 ? -1 : table_find_text(&cast->names, names.items[chosen]);
}

bool selection_apply_maps(Arena *arena, const Selection *selection, const Names *maps, int *shown,
                          Report *report) {
    const Entity *entity = selection->entity;
    Place place = selection_place(selection);
    for (int i = 0; i < maps->count; i++) {
        int map =
            names_choose(arena, &entity->maps, maps->items[i], "character map", &place, report);
        if (map < 0) return false;
        for (int k = 0; k < entity->swaps[map].count; k++) {
            const Swap *swap = &entity->swaps[map].items[k];
            shown[swap->from] = swap->to;
            if (!swap->unlisted) continue;
            place.line = swap->line;
            return report_error(report, S2S_KIND_INPUT, &place,
                                "map \"%s\" shows %s, which the project does not list",
                                entity->maps.items[map], swap->unlisted);
        }
    }
    return true;
}

Selection *selection_create_plain(Arena *arena, const Project *project, const Entity *entity,
                                  Report *report) {
    Selection *selection = NEW(arena, Selection);
    *selection =
        (Selection){project, entity, project->poses->list_cast(arena, project, entity, report),
                    .clips = NEW_ARRAY(arena, Clip, entity->animations.count)};
    for (int i = 0; i < entity->animations.count; i++)
        selection->clips[i] = clip_of(&entity->animations.items[i]);
    return selection->cast ? selection : NULL;
}

Selection *selection_create(Arena *arena, const Project *project, const Options *options,
                            Report *report) {
    const Entity *entity = select_entity(arena, project, options, report);
    Selection *selection = entity ? selection_create_plain(arena, project, entity, report) : NULL;
    if (!selection) return NULL;
    if (options->maps.count) selection->shown = NEW_ARRAY(arena, int, project->files.count);
    for (int i = 0; selection->shown && i < project->files.count; i++) selection->shown[i] = i;
    bool ok = selection_configure(arena, selection, options, report) &&
              selection_apply_maps(arena, selection, &options->maps, selection->shown, report);
    return ok ? selection : NULL;
}

bool selection_check_size(const Selection *selection, Report *report) {
    long long ticks = 0, part_ticks = 0;
    for (int i = 0; i < selection->chosen.count; i++) {
        const Clip *clip = selection->chosen.items[i];
        ticks += clip->tick_count;
        part_ticks += (long long)clip->tick_count *
                      (clip->animation->most_values + selection->entity->variables.count);
    }
    if (ticks <= SELECTION_MAX_TICKS && part_ticks <= SELECTION_MAX_PART_TICKS) return true;
    Place place = selection_place(selection);
    return report_error(report, S2S_KIND_LIMIT, &place,
                        "the animations have %lld ticks, which place %lld bones and objects in "
                        "all, and the limits are %d and %d; choose fewer with --anim",
                        ticks, part_ticks, SELECTION_MAX_TICKS, SELECTION_MAX_PART_TICKS);
}
