#include "batch/batch.h"

#include "base/paths.h"
#include "base/system.h"
#include "base/table.h"
#include "batch/search.h"
#include "importers/manifest/manifest.h"
#include "job/character.h"

#include <string.h>

enum { LARGEST_MANIFEST = 64 * 1024 * 1024 };
static const char default_manifest[] = "scml2spr.json";

typedef struct {
    Arena *arena;
    Report *report;
    const Settings *overrides;
    Manifest manifest;
    Batch *batch;
} Loader;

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
    if (!search_folder(arena, entry->folder, &found, loader->report)) return false;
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
    entry->folder = is_folder ? path : NULL;
    entry->project = is_folder ? NULL : path;
    manifest->output_folder = is_folder ? path : path_folder(loader->arena, path);
    PUSH(loader->arena, &manifest->groups)->name = path;
}

static bool read_source(Loader *loader, const char *path) {
    if (path_is_folder(path) || search_is_project(loader->arena, path)) {
        imply_manifest(loader, path, path_is_folder(path));
        return true;
    }
    Bytes contents = {0};
    loader->batch->manifest = path;
    return file_read(loader->arena, path, LARGEST_MANIFEST, &contents, loader->report) &&
           manifest_parse(loader->arena, path, contents, &loader->manifest, loader->report);
}

static bool check_outputs_differ(Arena *arena, const Batch *batch, Report *report) {
    Table writers = {.arena = arena};
    for (int i = 0; i < batch->assets.count; i++) {
        const Asset *asset = &batch->assets.items[i];
        Names paths = character_output_paths(arena, &asset->settings.outputs);
        for (int j = 0; j < paths.count; j++) {
            int *writer = table_text_slot(&writers, path_destination(arena, paths.items[j]));
            if (*writer != TABLE_ABSENT)
                return report_error(report, S2S_KIND_INPUT, &(Place){.file = batch->manifest},
                                    "both %s and %s would write %s; give each its own \"output\"",
                                    batch->assets.items[*writer].project, asset->project,
                                    paths.items[j]);
            *writer = i;
        }
    }
    return true;
}

/* Art packs call every character's project the same, and C names have no folders. */
static void tell_namesakes_apart(Arena *arena, const Batch *batch) {
    Asset *first = batch->assets.items;
    for (int i = 0; i < batch->assets.count; i++) {
        OutputPaths *paths = &first[i].settings.outputs;
        for (int j = 0; j < batch->assets.count && !paths->c_name; j++) {
            if (i == j || strcmp(path_name(first[i].name), path_name(first[j].name)) != 0) continue;
            char *name = arena_strdup(arena, path_with_extension(arena, first[i].name, ""));
            for (char *slash; (slash = strchr(name, '/'));) *slash = '_';
            paths->c_name = name;
        }
    }
}

bool batch_load(Arena *arena, const char *path, const Settings *overrides, Batch *batch,
                Report *report) {
    *batch = (Batch){.threads = overrides->options.threads};
    Loader loader = {.arena = arena, .report = report, .overrides = overrides, .batch = batch};
    if (!path) path = system_status(default_manifest).error ? "." : default_manifest;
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
    tell_namesakes_apart(arena, batch);
    return check_outputs_differ(arena, batch, report);
}
