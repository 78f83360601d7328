#include "batch/search.h"

#include "base/file.h"
#include "base/paths.h"
#include "importers/dragonbones/dragonbones.h"
#include "importers/project.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Names *found;
    Report *report;
} Search;

/* The folders above the one being searched, so that a link back to one is not followed. */
typedef struct Trail {
    const char *folder;
    const char *prefix; /* the same folder, from where the search began */
    const struct Trail *above;
} Trail;

bool search_is_project(Arena *arena, const char *path) {
    if (path_has_extension(path, ".scml") || path_has_extension(path, ".scon")) return true;
    if (!path_has_extension(path, ".xml") && !path_has_extension(path, ".json")) return false;
    Arena *scratch = arena_child(arena);
    Bytes contents = {0};
    bool recognised = !file_try_read(scratch, path, PROJECT_MAX_FILE_BYTES, &contents) &&
                      project_recognise(contents);
    arena_destroy(scratch);
    return recognised;
}

const char *search_output_for(Arena *arena, const char *path) {
    if (!path_has_extension(path, ".json")) return path_with_extension(arena, path, ".spr");
    return arena_printf(arena, "%.*s%s.spr", (int)(path_name(path) - path), path,
                        dragonbones_stem(arena, path));
}

static int preference(const char *path) {
    return 2 * path_has_extension(path, ".scml") + path_has_extension(path, ".scon");
}

/* Spriter can save a project in both formats, side by side. Only one of those is built. */
static void add_project(const Search *search, const char *path) {
    const char *stem = path_with_extension(search->arena, path, "");
    if (path_has_extension(stem, ".autosave")) return;
    /* Names come in order, so a twin is among the last few that start with this stem. */
    for (int i = search->found->count - 1; i >= 0; i--) {
        const char **other = &search->found->items[i];
        if (strncmp(*other, stem, strlen(stem)) != 0) break;
        if (strcmp(path_with_extension(search->arena, *other, ""), stem) != 0) continue;
        if (preference(path) > preference(*other)) *other = path;
        return;
    }
    *PUSH(search->arena, search->found) = path;
}

static bool visit(const Search *search, Trail trail) {
    for (const Trail *above = trail.above; above; above = above->above)
        if (file_is_same(system_status(above->folder), system_status(trail.folder))) return true;
    Names names = {0};
    const char *cause = path_list_folder(search->arena, trail.folder, &names);
    if (cause)
        return report_error(search->report, S2S_KIND_IO, &(Place){.file = trail.folder},
                            "cannot read the folder: %s", cause);
    for (int i = 0; i < names.count; i++) {
        if (*names.items[i] == '.') continue;
        const char *path = path_join(search->arena, trail.folder, names.items[i]);
        const char *within = path_join(search->arena, trail.prefix, names.items[i]);
        if (path_is_folder(path)) {
            if (!visit(search, (Trail){path, within, &trail})) return false;
        } else if (search_is_project(search->arena, path)) {
            add_project(search, within);
        }
    }
    return true;
}

bool search_folder(Arena *arena, const char *folder, Names *found, Report *report) {
    if (!visit(&(Search){arena, found, report}, (Trail){folder, "", NULL})) return false;
    return found->count ||
           report_error(report, S2S_KIND_INPUT, &(Place){.file = folder},
                        "there is no Spriter or DragonBones project in this folder or below it");
}
