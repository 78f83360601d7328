#include "importers/manifest/manifest.h"

#include "base/maths.h"
#include "base/paths.h"
#include "base/text.h"
#include "importers/text/encoding.h"
#include "importers/text/json_text.h"
#include "importers/text/signature.h"
#include "options/values.h"

#include <string.h>

enum { MOST_COPIES = 128, NUMBER_PLACES = 9 };

typedef struct {
    Arena *arena;
    Report *report;
    Place place;
    const char *folder; /* that holds the manifest */
    const cJSON *root;
    Manifest *manifest;
    bool sound;
} Reader;

#define complain(reader, ...)                                                                      \
    ((reader)->sound =                                                                             \
         report_error((reader)->report, S2S_KIND_INPUT, &(reader)->place, __VA_ARGS__))

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static Names names_of(Arena *arena, const char *const *keys) {
    Names names = {0};
    for (; *keys; keys++) *PUSH(arena, &names) = *keys;
    return names;
}

static bool is_object(Reader *reader, const cJSON *item, const char *what) {
    if (!cJSON_IsObject(item)) return complain(reader, "%s must be an object", what);
    for (const cJSON *child = item->child; child; child = child->next)
        if (member(item, child->string) != child)
            complain(reader, "\"%s\" is given twice", child->string);
    return true;
}

static void complain_of_key(Reader *reader, const char *key, const Names *known) {
    const char *nearest = names_nearest(known, key);
    if (option_named(key))
        complain(reader, "\"%s\" cannot be set here", key);
    else if (nearest)
        complain(reader, "unknown key \"%s\"; did you mean \"%s\"?", key, nearest);
    else
        complain(reader, "unknown key \"%s\"; choose from %s", key,
                 names_quoted(reader->arena, known));
}

/* A value as it would be typed on the command line, or NULL. */
static const char *text_of(Arena *arena, const OptionSpec *spec, const cJSON *value) {
    if (cJSON_IsString(value)) return value->valuestring;
    if (cJSON_IsNumber(value) && isfinite(value->valuedouble) && spec->type != VALUE_PATH)
        return arena_strdup(arena, text_from_number(value->valuedouble, NUMBER_PLACES).text);
    if (cJSON_IsBool(value) && !spec->value_name) return cJSON_IsTrue(value) ? "true" : "false";
    if (cJSON_IsBool(value) && spec == option_named("blend"))
        return cJSON_IsTrue(value) ? "on" : "off";
    return NULL;
}

static void set_value(Reader *reader, Settings *settings, OptionUse use, const cJSON *value) {
    use.value = text_of(reader->arena, use.spec, value);
    if (!use.value) {
        complain(reader, "\"%s\" takes %s", use.spec->name,
                 value_description(reader->arena, use.spec));
        return;
    }
    if (use.spec->type == VALUE_PATH && use.spec->section != SECTION_OUTPUT && *use.value)
        use.value = path_join(reader->arena, reader->folder, use.value);
    if (use.animation)
        reader->sound &=
            settings_assign(reader->arena, settings, use, &reader->place, reader->report);
    else
        reader->sound &= settings_set(reader->arena, settings, use.spec, use.value, &reader->place,
                                      reader->report);
}

static void set_values(Reader *reader, Settings *settings, OptionUse use, const cJSON *value) {
    if (cJSON_IsArray(value) && (option_repeats(use.spec) || option_is_scoped(use.spec)))
        for (const cJSON *item = value->child; item; item = item->next)
            set_value(reader, settings, use, item);
    else
        set_value(reader, settings, use, value);
}

static bool suits_one_animation(const OptionSpec *spec) {
    return spec && (option_is_scoped(spec) || spec->type == VALUE_ANIMATIONS);
}

static void read_animation_option(Reader *reader, Settings *settings, const cJSON *item) {
    const OptionSpec *spec = option_named(item->string);
    const char *animation = reader->place.animation;
    if (!suits_one_animation(spec)) {
        Names known = {0};
        for (int i = 0; i < option_count; i++)
            if (suits_one_animation(&option_table[i]))
                *PUSH(reader->arena, &known) = option_table[i].name;
        complain_of_key(reader, item->string, &known);
    } else if (option_is_scoped(spec)) {
        set_values(reader, settings, (OptionUse){.spec = spec, .animation = animation}, item);
    } else if (cJSON_IsTrue(item)) {
        reader->sound &=
            settings_set(reader->arena, settings, spec, animation, &reader->place, reader->report);
    } else if (!cJSON_IsFalse(item)) {
        complain(reader, "\"%s\" takes true or false here", spec->name);
    } else if (spec == option_named("loop")) {
        reader->sound &= settings_set(reader->arena, settings, option_named("once"), animation,
                                      &reader->place, reader->report);
    }
}

static void read_animations(Reader *reader, Settings *settings, const cJSON *animations) {
    if (!is_object(reader, animations, "\"animations\"")) return;
    for (const cJSON *animation = animations->child; animation; animation = animation->next) {
        reader->place.animation = animation->string;
        if (!is_object(reader, animation, "its options")) continue;
        for (const cJSON *item = animation->child; item; item = item->next)
            read_animation_option(reader, settings, item);
    }
    reader->place.animation = NULL;
}

/* `own_keys` are those that the caller reads. It ends with NULL. */
static Settings read_options(Reader *reader, const cJSON *object, unsigned uses,
                             const char *const *own_keys) {
    Settings settings = settings_default();
    Names known = names_of(reader->arena, own_keys);
    int own_count = known.count;
    *PUSH(reader->arena, &known) = "animations";
    for (int i = 0; i < option_count; i++)
        if (option_table[i].uses & uses) *PUSH(reader->arena, &known) = option_table[i].name;
    for (const cJSON *item = object->child; item; item = item->next) {
        int position = names_find(&known, item->string);
        if (position < 0)
            complain_of_key(reader, item->string, &known);
        else if (position == own_count)
            read_animations(reader, &settings, item);
        else if (position > own_count)
            set_values(reader, &settings, (OptionUse){.spec = option_named(item->string)}, item);
    }
    return settings;
}

/* NULL if the key is absent. */
static const char *read_text(Reader *reader, const cJSON *object, const char *key) {
    const cJSON *item = member(object, key);
    if (cJSON_IsString(item) && *item->valuestring)
        return arena_strdup(reader->arena, item->valuestring);
    if (item) complain(reader, "\"%s\" must be a string that is not empty", key);
    return NULL;
}

static const char *read_path(Reader *reader, const cJSON *object, const char *key) {
    const char *path = read_text(reader, object, key);
    return path ? path_join(reader->arena, reader->folder, path) : NULL;
}

static int read_group_choice(Reader *reader, const cJSON *asset) {
    const char *name = read_text(reader, asset, "group");
    Names names = {0};
    for (int i = 0; i < reader->manifest->groups.count; i++)
        *PUSH(reader->arena, &names) = reader->manifest->groups.items[i].name;
    int group = name ? names_find(&names, name) : -1;
    if (name && group < 0)
        complain(reader, "there is no group \"%s\"; \"groups\" has %s", name,
                 names.count ? names_quoted(reader->arena, &names) : "none");
    return group;
}

static int read_count(Reader *reader, const cJSON *asset) {
    const cJSON *count = member(asset, "count");
    if (!count) return 1;
    if (!cJSON_IsNumber(count) || count->valuedouble != count->valueint || count->valueint < 1 ||
        count->valueint > MOST_COPIES)
        complain(reader, "\"count\" takes a whole number from 1 to %d", MOST_COPIES);
    return count->valueint;
}

static void read_asset(Reader *reader, const cJSON *item, int number) {
    static const char *const own_keys[] = {"project", "folder", "group", "count", "comment", NULL};
    reader->place.detail = arena_printf(reader->arena, "asset %d", number);
    if (!is_object(reader, item, "an asset")) return;
    const char *project = cJSON_GetStringValue(member(item, "project"));
    if (project)
        reader->place.detail = arena_printf(reader->arena, "asset %d (%s)", number, project);
    ManifestAsset *asset = PUSH(reader->arena, &reader->manifest->assets);
    asset->settings = read_options(reader, item, IN_MANIFEST | IN_ASSET, own_keys);
    asset->project = read_path(reader, item, "project");
    asset->folder = read_path(reader, item, "folder");
    asset->group = read_group_choice(reader, item);
    asset->count = read_count(reader, item);
    if (!member(item, "project") == !member(item, "folder"))
        complain(reader, "an asset needs either \"project\" or \"folder\"");
    if (member(item, "shared-palette"))
        complain(reader, "\"shared-palette\" belongs to a group; put the asset in one");
    const OutputPaths *paths = &asset->settings.outputs;
    if (asset->folder &&
        (paths->header || paths->c_array || paths->c_name || paths->script || paths->depfile))
        complain(reader,
                 "a folder's projects cannot share one file or C name; use \"headers\": true");
}

static void read_shared_options(Reader *reader) {
    static const char *const own_keys[] = {"comment", NULL};
    const cJSON *defaults = member(reader->root, "defaults");
    if (defaults && is_object(reader, defaults, "\"defaults\"")) {
        reader->place.detail = "defaults";
        reader->manifest->defaults = read_options(reader, defaults, IN_MANIFEST, own_keys);
    }
    reader->place.detail = NULL;
    const cJSON *groups = member(reader->root, "groups");
    if (!groups || !is_object(reader, groups, "\"groups\"")) return;
    for (const cJSON *item = groups->child; item; item = item->next) {
        reader->place.detail = arena_printf(reader->arena, "group \"%s\"", item->string);
        ManifestGroup *group = PUSH(reader->arena, &reader->manifest->groups);
        group->name = arena_strdup(reader->arena, item->string);
        if (is_object(reader, item, "a group"))
            group->settings = read_options(reader, item, IN_MANIFEST, own_keys);
    }
}

static bool check_version(Reader *reader) {
    const cJSON *version = member(reader->root, "version");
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
    reader->root = root;
    const cJSON *assets = member(root, "assets");
    if (!is_object(reader, root, "a manifest") || !check_version(reader)) return;
    Names known = names_of(reader->arena, keys);
    for (const cJSON *item = root->child; item; item = item->next)
        if (names_find(&known, item->string) < 0) complain_of_key(reader, item->string, &known);
    if (member(root, "output")) reader->manifest->output_folder = read_path(reader, root, "output");
    if (!cJSON_IsArray(assets)) complain(reader, "a manifest needs a list of \"assets\"");
    read_shared_options(reader);
    int number = 1;
    for (const cJSON *item = cJSON_IsArray(assets) ? assets->child : NULL; item; item = item->next)
        read_asset(reader, item, number++);
}

/* Any file that is not a project ends up here, so JSON's syntax is blamed only in JSON. */
static bool check_is_json(Reader *reader, Bytes contents, Bytes text) {
    static const char wanted[] = "give a manifest, a folder, or a .scml or .scon";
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

bool manifest_parse(Arena *arena, const char *path, Bytes contents, Manifest *manifest,
                    Report *report) {
    const char *folder = path_folder(arena, path);
    *manifest = (Manifest){.output_folder = folder, .defaults = settings_default()};
    Reader reader = {arena, report, {.file = path}, folder, NULL, manifest, true};
    Bytes text = encoding_to_utf8(arena, contents);
    if (!check_is_json(&reader, contents, text)) return false;
    JsonFault fault;
    if (json_text_visit(arena, text, read_root, &reader, &fault)) return reader.sound;
    reader.place.line = fault.line;
    return report_error(report, fault.kind, &reader.place, "%s", fault.cause);
}
