#include "importers/manifest/manifest.h"

#include "base/paths.h"
#include "base/system.h"
#include "importers/manifest/reader.h"
#include "importers/project.h"
#include "importers/text/encoding.h"
#include "importers/text/signature.h"
#include "options/table.h"

#include <string.h>

static const double least_weight = 0.01, most_weight = 100;

static const char *read_path(Reader *reader, const cJSON *object, const char *key) {
    const char *path = read_text(reader, object, key);
    return path ? path_join(reader->arena, reader->folder, system_path(reader->arena, path)) : NULL;
}

static double read_weight(Reader *reader, const cJSON *weight) {
    /* As the option, it would weigh every animation alike, and so do nothing. */
    if (cJSON_IsString(weight) && !strchr(weight->valuestring, '='))
        complain(reader, "\"weight\" takes a number without quotes, or \"ANIMATION=N\"");
    if (!cJSON_IsNumber(weight)) return 1;
    if (weight->valuedouble < least_weight || weight->valuedouble > most_weight)
        complain(reader, "\"weight\" takes a number from 0.01 to 100");
    return weight->valuedouble;
}

static void read_asset(Reader *reader, const cJSON *item, int number) {
    /* A "weight" that is not a number is the option for animations. */
    const cJSON *weight = item_of(item, "weight");
    const char *const own_keys[] = {
        "project", "folder", "group", "count",   "pool",
        "at",      "play",   "tints", "comment", cJSON_IsNumber(weight) ? "weight" : NULL,
        NULL};
    reader->place.detail = arena_printf(reader->arena, "asset %d", number);
    if (!expect_object(reader, item, "an asset")) return;
    const char *project = cJSON_GetStringValue(item_of(item, "project"));
    if (project)
        reader->place.detail = arena_printf(reader->arena, "asset %d (%s)", number, project);
    ManifestAsset *asset = PUSH(reader->arena, &reader->manifest->assets);
    asset->settings = read_options(reader, item, IN_MANIFEST | IN_ASSET, own_keys);
    asset->project = read_path(reader, item, "project");
    asset->folder = read_path(reader, item, "folder");
    asset->weight = read_weight(reader, weight);
    read_memberships(reader, item, asset);
    if (!item_of(item, "project") == !item_of(item, "folder"))
        complain(reader, "an asset needs either \"project\" or \"folder\"");
    if (item_of(item, "shared-palette"))
        complain(reader, "\"shared-palette\" belongs to a group; put the asset in one");
    const OutputPaths *paths = &asset->settings.outputs;
    if (asset->folder &&
        (paths->header || paths->c_array || paths->c_name || paths->script || paths->depfile))
        complain(reader,
                 "a folder's projects cannot share one file or C name; use \"headers\": true");
}

static void read_defaults(Reader *reader, const cJSON *defaults) {
    static const char *const own_keys[] = {"comment", NULL};
    if (!defaults || !expect_object(reader, defaults, "\"defaults\"")) return;
    reader->place.detail = "defaults";
    reader->manifest->defaults = read_options(reader, defaults, IN_MANIFEST, own_keys);
    reader->place.detail = NULL;
}

static bool check_version(Reader *reader, const cJSON *version) {
    if (cJSON_IsNumber(version) && version->valuedouble == MANIFEST_VERSION) return true;
    if (cJSON_IsNumber(version) && version->valueint > MANIFEST_VERSION)
        return complain(reader, "it is version %d, and this scml2spr reads up to %d; upgrade it",
                        version->valueint, MANIFEST_VERSION);
    return complain(reader, "a manifest needs \"version\": %d", MANIFEST_VERSION);
}

static void read_root(void *context, const cJSON *root, const int *object_lines) {
    (void)object_lines;
    static const char *const keys[] = {"version", "output",  "defaults", "groups",
                                       "assets",  "comment", NULL};
    Reader *reader = context;
    const cJSON *assets = item_of(root, "assets");
    if (!expect_object(reader, root, "a manifest") ||
        !check_version(reader, item_of(root, "version")))
        return;
    expect_keys(reader, root, keys);
    if (item_of(root, "output"))
        reader->manifest->output_folder = read_path(reader, root, "output");
    if (!cJSON_IsArray(assets)) complain(reader, "a manifest needs a list of \"assets\"");
    read_defaults(reader, item_of(root, "defaults"));
    read_groups(reader, item_of(root, "groups"));
    int number = 1;
    for (const cJSON *item = cJSON_IsArray(assets) ? assets->child : NULL; item; item = item->next)
        read_asset(reader, item, number++);
}

/* Any file that is not a project ends up here, so JSON's syntax is blamed only in JSON. */
static bool check_is_json(Reader *reader, Bytes contents, Bytes text) {
    static const char wanted[] = "give a manifest, a folder, or a .scml, .scon or _ske.json";
    const Signature *other = signature_find(contents);
    if (other)
        return complain(reader, "this is %s, not a manifest; %s", other->name,
                        other->remedy ? other->remedy : wanted);
    size_t first = 0;
    while (first < text.size && text.data[first] && strchr(" \t\r\n", text.data[first])) first++;
    if (first == text.size)
        return complain(reader,
                        "the file is empty; a manifest needs \"version\": %d and a list "
                        "of \"assets\"",
                        MANIFEST_VERSION);
    return (text.data[first] && strchr("{[/", text.data[first])) ||
           complain(reader, "this is not a manifest, which starts with `{`; %s", wanted);
}

bool manifest_recognise(Arena *arena, Bytes contents) {
    if (project_recognise(contents) || signature_find(contents)) return false;
    Bytes utf8 = encoding_to_utf8(arena, contents);
    const char *text = arena_strndup(arena, (const char *)utf8.data, utf8.size);
    text += strspn(text, " \t\r\n");
    return (*text == '{' || *text == '/') && strstr(text, "\"assets\"");
}

bool manifest_parse(Arena *arena, const char *path, Bytes contents, Manifest *manifest,
                    Report *report) {
    const char *folder = path_folder(arena, path);
    *manifest = (Manifest){.output_folder = folder, .defaults = settings_default()};
    Reader reader = {arena, report, {.file = path}, folder, manifest, true};
    Bytes text = encoding_to_utf8(arena, contents);
    if (!check_is_json(&reader, contents, text)) return false;
    JsonFault fault;
    if (json_text_visit(arena, text, read_root, &reader, &fault)) return reader.sound;
    reader.place.line = fault.line;
    return report_error(report, fault.kind, &reader.place, "%s", fault.cause);
}
