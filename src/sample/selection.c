#include "sample/pose_source.h"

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
    const Entity *usual = &project->entities.items[project->usual_entity];
    Names others = {0};
    for (int i = 0; i < names.count; i++)
        if (i != project->usual_entity) *PUSH(arena, &others) = names.items[i];
    if (others.count)
        report_note(report, &place, "using entity \"%s\"; --entity chooses another: %s",
                    usual->name, names_quoted(arena, &others));
    return usual;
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
    for (int i = 0; chosen >= 0 && i < cast->members.count; i++)
        if (cast->members.items[i].kinds & kinds && !chosen--) return i;
    return -1;
}

static bool holds_position(const Positions *positions, int position) {
    for (int i = 0; i < positions->count; i++)
        if (positions->items[i] == position) return true;
    return false;
}

bool selection_uses_map(const Selection *selection, int map) {
    return holds_position(&selection->worn, map) || holds_position(&selection->switched, map);
}

static int choose_map(Arena *arena, const Selection *selection, const char *name, Report *report) {
    Place place = selection_place(selection);
    return names_choose(arena, &selection->entity->maps, name, "character map", &place, report);
}

bool selection_apply_maps(Arena *arena, const Selection *selection, const Names *maps, int *shown,
                          Report *report) {
    const Entity *entity = selection->entity;
    Place place = selection_place(selection);
    for (int i = 0; i < maps->count; i++) {
        int map = choose_map(arena, selection, maps->items[i], report);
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

static bool choose_maps(Arena *arena, Selection *selection, const Options *options,
                        Report *report) {
    for (int skin = -1; skin < options->skins.count; skin++) {
        const Names *maps = skin < 0 ? &options->maps : &options->skins.items[skin].maps;
        Positions *chosen = skin < 0 ? &selection->worn : &selection->switched;
        for (int i = 0; i < maps->count; i++) {
            int map = choose_map(arena, selection, maps->items[i], report);
            if (map < 0) return false;
            if (skin < 0 || !holds_position(chosen, map)) *PUSH(arena, chosen) = map;
        }
    }
    if (!selection->worn.count && !selection->switched.count) return true;
    const Project *project = selection->project;
    selection->shown = NEW_ARRAY(arena, int, project->files.count);
    for (int i = 0; i < project->files.count; i++)
        selection->shown[i] = project->files.items[i].needs_map ? -1 : i;
    return selection_apply_maps(arena, selection, &options->maps, selection->shown, report);
}

Selection *selection_create(Arena *arena, const Project *project, const Options *options,
                            Report *report) {
    const Entity *entity = select_entity(arena, project, options, report);
    Selection *selection = entity ? selection_create_plain(arena, project, entity, report) : NULL;
    if (!selection) return NULL;
    bool ok = selection_configure(arena, selection, options, report) &&
              choose_maps(arena, selection, options, report);
    return ok ? selection : NULL;
}

bool selection_check_size(const Selection *selection, Report *report) {
    long long ticks = 0, part_ticks = 0, vertex_ticks = 0;
    for (int i = 0; i < selection->chosen.count; i++) {
        const Clip *clip = selection->chosen.items[i];
        ticks += clip->tick_count;
        vertex_ticks += (long long)clip->tick_count * clip->animation->most_vertices;
        part_ticks += (long long)clip->tick_count *
                      (clip->animation->most_values + selection->entity->variables.count);
    }
    Place place = selection_place(selection);
    if (vertex_ticks > SELECTION_MAX_VERTEX_TICKS)
        return report_error(
            report, S2S_KIND_LIMIT, &place,
            "the animations place %lld vertices over all their ticks, and the limit "
            "is %d; choose fewer with --anim",
            vertex_ticks, SELECTION_MAX_VERTEX_TICKS);
    if (ticks <= SELECTION_MAX_TICKS && part_ticks <= SELECTION_MAX_PART_TICKS) return true;
    return report_error(report, S2S_KIND_LIMIT, &place,
                        "the animations have %lld ticks, which place %lld bones and objects in "
                        "all, and the limits are %d and %d; choose fewer with --anim",
                        ticks, part_ticks, SELECTION_MAX_TICKS, SELECTION_MAX_PART_TICKS);
}
