#include "batch/batch.h"

#include "base/paths.h"
#include "base/system.h"
#include "base/table.h"
#include "batch/headers.h"
#include "batch/layers.h"
#include "batch/search.h"
#include "job/character.h"
#include "options/table.h"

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

static void join_groups(Loader *loader, const ManifestAsset *entry, int asset) {
    for (int i = 0; i < entry->memberships.count; i++) {
        Member member = entry->memberships.items[i];
        member.asset = asset;
        *PUSH(loader->arena, &loader->batch->groups.items[member.group].members) = member;
        *PUSH(loader->arena, &loader->batch->assets.items[asset].groups) = member.group;
    }
}

static bool add_asset(Loader *loader, const ManifestAsset *entry, const char *project,
                      const char *name, int pack) {
    Arena *arena = loader->arena;
    Asset *asset = PUSH(arena, &loader->batch->assets);
    *asset = (Asset){name, project, .pack = pack, .copies = entry->count, .weight = entry->weight};
    const Place place = {.file = loader->batch->manifest, .detail = name};
    if (!layers_apply(arena, &loader->manifest, entry, loader->overrides, &place, &asset->settings,
                      loader->report))
        return false;
    join_groups(loader, entry, loader->batch->assets.count - 1);
    OutputPaths *paths = &asset->settings.outputs;
    paths->main = name;
    if (asset->settings.headers && !paths->header)
        paths->header = path_with_extension(arena, name, ".h");
    const char **all[] = {&paths->main, &paths->header, &paths->c_array, &paths->script,
                          &paths->depfile};
    for (int i = 0; i < COUNT_OF(all); i++)
        if (*all[i]) *all[i] = path_join(arena, loader->batch->output_folder, *all[i]);
    return true;
}

static bool add_entry(Loader *loader, const ManifestAsset *entry) {
    Arena *arena = loader->arena;
    const char *output = entry->settings.outputs.main;
    if (entry->project) {
        if (!output) output = search_output_for(arena, path_name(entry->project));
        return add_asset(loader, entry, entry->project, output, NO_PACK);
    }
    Names found = {0};
    if (!search_folder(arena, entry->folder, &found, loader->report)) return false;
    int pack = loader->batch->pack_count++;
    for (int i = 0; i < found.count; i++) {
        const char *name = search_output_for(arena, found.items[i]);
        if (!add_asset(loader, entry, path_join(arena, entry->folder, found.items[i]),
                       path_join(arena, output ? output : "", name), pack))
            return false;
    }
    return true;
}

/* A folder or a lone project is built as a manifest of that one asset would be. */
static void imply_manifest(Loader *loader, const char *path, bool is_folder) {
    Manifest *manifest = &loader->manifest;
    ManifestAsset *entry = PUSH(loader->arena, &manifest->assets);
    *entry = (ManifestAsset){.settings = settings_default(), .count = 1, .weight = 1};
    *PUSH(loader->arena, &entry->memberships) = (Member){.copies = 1, .pool = NO_POOL};
    entry->folder = is_folder ? path : NULL;
    entry->project = is_folder ? NULL : path;
    manifest->output_folder = is_folder ? path : path_folder(loader->arena, path);
    *PUSH(loader->arena, &manifest->groups) = group_create(path);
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

/* `writers` has a place in `names` for each path that is taken. */
static bool claim_output(Loader *loader, Table *writers, Names *names, const char *writer,
                         const char *path, const char *key) {
    const char *file = path_destination(loader->arena, path);
    int *earlier = table_text_slot(writers, system_fold_case(loader->arena, file));
    *PUSH(loader->arena, names) = writer;
    if (*earlier != TABLE_ABSENT)
        return report_error(loader->report, S2S_KIND_INPUT,
                            &(Place){.file = loader->batch->manifest},
                            "both %s and %s would write %s; give each its own \"%s\"",
                            names->items[*earlier], writer, path, key);
    *earlier = names->count - 1;
    return true;
}

static bool check_outputs_differ(Loader *loader) {
    const Batch *batch = loader->batch;
    Table writers = {.arena = loader->arena};
    Names names = {0};
    for (const Asset *asset = batch->assets.items; asset < LIST_END(batch->assets); asset++) {
        Names paths = character_output_paths(loader->arena, &asset->settings.outputs);
        for (int i = 0; i < paths.count; i++)
            if (!claim_output(loader, &writers, &names, asset->project, paths.items[i], "output"))
                return false;
    }
    for (const Group *group = batch->groups.items; group < LIST_END(batch->groups); group++)
        if (group->header && !claim_output(loader, &writers, &names,
                                           arena_printf(loader->arena, "group \"%s\"", group->name),
                                           group->header, "header"))
            return false;
    return true;
}

static bool check_pools(Loader *loader, const Group *group) {
    for (int pool = 0; pool < group->pools.count; pool++) {
        int places = 0;
        for (int i = 0; i < group->members.count; i++)
            if (group->members.items[i].pool == pool) places += group->members.items[i].at.count;
        if (places > group->pools.items[pool].size)
            return report_error(
                loader->report, S2S_KIND_INPUT, &(Place){.file = loader->batch->manifest},
                "group \"%s\": pool \"%s\" shows %d at once, and its assets' \"at\" have %d places",
                group->name, group->pools.items[pool].name, group->pools.items[pool].size, places);
    }
    return true;
}

static bool check_one_palette(Loader *loader, const Asset *asset) {
    Names sharing = {0};
    for (int i = 0; i < asset->groups.count; i++) {
        const Group *group = &loader->batch->groups.items[asset->groups.items[i]];
        if (group->settings.shared_palette) *PUSH(loader->arena, &sharing) = group->name;
    }
    const Place place = {.file = loader->batch->manifest, .detail = asset->name};
    return sharing.count < 2 ||
           report_error(loader->report, S2S_KIND_INPUT, &place,
                        "it is built once, so it cannot have the shared palettes of %s; keep "
                        "\"shared-palette\" on one of them",
                        names_quoted(loader->arena, &sharing));
}

static void add_groups(Loader *loader) {
    Arena *arena = loader->arena;
    const Manifest *manifest = &loader->manifest;
    for (int i = 0; i < manifest->groups.count; i++) {
        Group *group = PUSH(arena, &loader->batch->groups);
        *group = manifest->groups.items[i];
        group->implied = !loader->batch->manifest;
        group->settings =
            settings_layered(arena, &manifest->defaults, &group->settings, loader->report);
        group->settings =
            settings_layered(arena, &group->settings, loader->overrides, loader->report);
    }
    headers_choose_paths(arena, loader->batch);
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

static bool changes_needs(const Settings *overrides) {
    for (int i = 0; i < overrides->given.count; i++) {
        const OptionSpec *spec = overrides->given.items[i].spec;
        if (spec->section < SECTION_VIEW && spec != option_named("effort")) return true;
    }
    return false;
}

bool batch_load(Arena *arena, const char *path, const Settings *overrides, Batch *batch,
                Report *report) {
    *batch = (Batch){.threads = overrides->options.threads,
                     .divides_again = overrides->divide,
                     .is_overruled = changes_needs(overrides)};
    Loader loader = {.arena = arena, .report = report, .overrides = overrides, .batch = batch};
    if (!path) path = system_status(default_manifest).error ? "." : default_manifest;
    if (!read_source(&loader, system_path(arena, path))) return false;
    const Manifest *manifest = &loader.manifest;
    batch->output_folder =
        overrides->outputs.main ? overrides->outputs.main : manifest->output_folder;
    add_groups(&loader);
    for (int i = 0; i < manifest->assets.count; i++)
        if (!add_entry(&loader, &manifest->assets.items[i])) return false;
    tell_namesakes_apart(arena, batch);
    for (int i = 0; i < batch->groups.count; i++)
        if (!check_pools(&loader, &batch->groups.items[i])) return false;
    for (int i = 0; i < batch->assets.count; i++)
        if (!check_one_palette(&loader, &batch->assets.items[i])) return false;
    return check_outputs_differ(&loader);
}
