#include "batch/batch.h"

#include "importers/manifest.h"
#include "job/character.h"
#include "job/paths.h"

#include <unistd.h>

enum { LARGEST_MANIFEST = 64 * 1024 * 1024 };
static const char default_manifest[] = "scml2spr.json";

typedef struct {
    Arena *arena;
    Report *report;
    const Settings *overrides;
    Manifest manifest;
    Batch *batch;
} Loader;

/* The folders above the one being searched, so that a link back to one is not followed. */
typedef struct Trail {
    const char *folder;
    const struct Trail *above;
} Trail;

static bool is_project_name(const char *name) {
    return (path_has_extension(name, ".scml") || path_has_extension(name, ".scon")) &&
           !path_has_extension(name, ".autosave.scml") &&
           !path_has_extension(name, ".autosave.scon");
}

/* Spriter can save a project in both formats, side by side. */
static bool has_scml_twin(Arena *arena, const Names *names, const char *name) {
    return path_has_extension(name, ".scon") &&
           names_find(names, path_with_extension(arena, name, ".scml")) >= 0;
}

/* Adds paths that start with `prefix` in place of the trail's folder. */
static bool find_projects(Loader *loader, Trail trail, const char *prefix, Names *found) {
    Arena *arena = loader->arena;
    for (const Trail *above = trail.above; above; above = above->above)
        if (file_is_same(above->folder, trail.folder)) return true;
    Names names = {0};
    const char *cause = path_list_folder(arena, trail.folder, &names);
    if (cause)
        return report_error(loader->report, S2S_KIND_IO, &(Place){.file = trail.folder},
                            "cannot read the folder: %s", cause);
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (*name == '.') continue;
        const char *path = path_join(arena, trail.folder, name);
        const char *within = path_join(arena, prefix, name);
        if (path_is_folder(path)) {
            if (!find_projects(loader, (Trail){path, &trail}, within, found)) return false;
        } else if (is_project_name(name) && !has_scml_twin(arena, &names, name)) {
            *PUSH(arena, found) = within;
        }
    }
    return true;
}

static Settings layer(Loader *loader, const Settings *base, const Settings *top) {
    return settings_layered(loader->arena, base, top, loader->report);
}

static Settings settings_of(Loader *loader, const ManifestAsset *entry) {
    Settings settings = loader->manifest.defaults;
    if (entry->group != NO_GROUP)
        settings = layer(loader, &settings, &loader->manifest.groups.items[entry->group].settings);
    settings = layer(loader, &settings, &entry->settings);
    return layer(loader, &settings, loader->overrides);
}

static void add_asset(Loader *loader, const ManifestAsset *entry, const char *project,
                      const char *name, int pack) {
    Arena *arena = loader->arena;
    Asset *asset = PUSH(arena, &loader->batch->assets);
    *asset = (Asset){name, project, settings_of(loader, entry), entry->group, pack, entry->count};
    OutputPaths *paths = &asset->settings.outputs;
    paths->main = name;
    if (asset->settings.headers && !paths->header)
        paths->header = path_with_extension(arena, name, ".h");
    const char **all[] = {&paths->main, &paths->header, &paths->c_array, &paths->script,
                          &paths->depfile};
    for (int i = 0; i < COUNT_OF(all); i++)
        if (*all[i]) *all[i] = path_join(arena, loader->batch->output_folder, *all[i]);
}

static bool add_entry(Loader *loader, const ManifestAsset *entry) {
    Arena *arena = loader->arena;
    const char *output = entry->settings.outputs.main;
    if (entry->project) {
        if (!output) output = path_with_extension(arena, path_name(entry->project), ".spr");
        add_asset(loader, entry, entry->project, output, NO_PACK);
        return true;
    }
    Names found = {0};
    if (!find_projects(loader, (Trail){entry->folder, NULL}, "", &found)) return false;
    if (!found.count)
        return report_error(loader->report, S2S_KIND_INPUT, &(Place){.file = entry->folder},
                            "there is no .scml or .scon project in this folder or below it");
    int pack = loader->batch->pack_count++;
    for (int i = 0; i < found.count; i++) {
        const char *name = path_with_extension(arena, found.items[i], ".spr");
        add_asset(loader, entry, path_join(arena, entry->folder, found.items[i]),
                  path_join(arena, output ? output : "", name), pack);
    }
    return true;
}

/* A folder or a lone project is built as a manifest of that one asset would be. */
static void imply_manifest(Loader *loader, const char *path, bool is_folder) {
    Manifest *manifest = &loader->manifest;
    ManifestAsset *entry = PUSH(loader->arena, &manifest->assets);
    *entry = (ManifestAsset){.settings = settings_default(), .count = 1};
    *(is_folder ? &entry->folder : &entry->project) = path;
    manifest->output_folder = is_folder ? path : path_folder(loader->arena, path);
    PUSH(loader->arena, &manifest->groups)->name = path;
}

static bool read_source(Loader *loader, const char *path) {
    if (path_is_folder(path) || is_project_name(path)) {
        imply_manifest(loader, path, path_is_folder(path));
        return true;
    }
    Bytes contents = {0};
    loader->batch->manifest = path;
    return file_read(loader->arena, path, LARGEST_MANIFEST, &contents, loader->report) &&
           manifest_parse(loader->arena, path, contents, &loader->manifest, loader->report);
}

static bool check_outputs_differ(Loader *loader) {
    Names seen = {0}, owners = {0};
    const Batch *batch = loader->batch;
    for (int i = 0; i < batch->assets.count; i++) {
        const Asset *asset = &batch->assets.items[i];
        Names paths = character_output_paths(loader->arena, &asset->settings.outputs);
        for (int j = 0; j < paths.count; j++) {
            const char *path = path_canonical(loader->arena, paths.items[j]);
            int earlier = names_find(&seen, path);
            if (earlier >= 0)
                return report_error(loader->report, S2S_KIND_INPUT,
                                    &(Place){.file = batch->manifest},
                                    "both %s and %s would write %s; give each its own \"output\"",
                                    owners.items[earlier], asset->project, paths.items[j]);
            *PUSH(loader->arena, &seen) = path;
            *PUSH(loader->arena, &owners) = asset->project;
        }
    }
    return true;
}

bool batch_load(Arena *arena, const char *path, const Settings *overrides, Batch *batch,
                Report *report) {
    *batch = (Batch){.threads = overrides->options.threads};
    Loader loader = {.arena = arena, .report = report, .overrides = overrides, .batch = batch};
    if (!path) path = access(default_manifest, F_OK) ? "." : default_manifest;
    if (!read_source(&loader, path)) return false;
    const Manifest *manifest = &loader.manifest;
    batch->output_folder =
        overrides->outputs.main ? overrides->outputs.main : manifest->output_folder;
    for (int i = 0; i < manifest->groups.count; i++)
        *PUSH(arena, &batch->groups) =
            (Group){manifest->groups.items[i].name,
                    settings_of(&loader, &(ManifestAsset){.group = i}), !batch->manifest};
    for (int i = 0; i < manifest->assets.count; i++)
        if (!add_entry(&loader, &manifest->assets.items[i])) return false;
    return check_outputs_differ(&loader);
}
