#include "cast/lock.h"

#include "base/file.h"
#include "base/maths.h"
#include "base/paths.h"
#include "exporters/json/json.h"
#include "hardware/ds.h"
#include "importers/manifest/reader.h"
#include "importers/text/encoding.h"

#include <string.h>

enum { LOCK_VERSION = 1, LARGEST_LOCK = 16 * 1024 * 1024, MOST_SKINS = 32 };

typedef struct {
    Reader reader;
    LockFile *lock;
} LockReader;

const char *lock_path(Arena *arena, const char *manifest) {
    return arena_printf(arena, "%s.lock", manifest);
}

const LockedGroup *lock_group(const LockFile *lock, const char *name) {
    for (int i = 0; i < lock->groups.count; i++)
        if (!strcmp(lock->groups.items[i].name, name)) return &lock->groups.items[i];
    return NULL;
}

const LockedAsset *lock_asset(const LockFile *lock, const char *name) {
    for (int i = 0; i < lock->assets.count; i++)
        if (!strcmp(lock->assets.items[i].name, name)) return &lock->assets.items[i];
    return NULL;
}

static int read_number(Reader *reader, const cJSON *object, const char *key, int least, int most) {
    const cJSON *item = item_of(object, key);
    if (item) return read_whole_number(reader, item, least, most);
    complain(reader, "\"%s\" is missing", key);
    return least;
}

static int read_multiple(Reader *reader, const cJSON *object, const char *key, int step, int least,
                         int most) {
    int number = read_number(reader, object, key, least, most);
    if (number % step) complain(reader, "\"%s\" takes a multiple of %d", key, step);
    return number;
}

static bool read_flag(Reader *reader, const cJSON *object, const char *key) {
    const cJSON *item = item_of(object, key);
    if (item && !cJSON_IsBool(item)) complain(reader, "\"%s\" takes true or false", key);
    return cJSON_IsTrue(item);
}

static void read_group(Reader *reader, const cJSON *item, LockedGroup *group) {
    *group = (LockedGroup){arena_strdup(reader->arena, item->string), group_create(NULL).total,
                           read_flag(reader, item, "extended-palettes")};
    for (int i = 0; i < TOTAL_KEYS; i++)
        group->total.of[i] = read_number(reader, item, resource_table[i].key,
                                         resource_table[i].least, resource_table[i].most);
}

static void read_planned(Reader *reader, const cJSON *planned, Share *share) {
    share->planned = share->amounts;
    if (!planned || !expect_object(reader, planned, "\"planned\"")) return;
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++) {
        const ResourceSpec *spec = &resource_table[resource];
        if (item_of(planned, spec->key))
            share->planned.of[resource] =
                read_number(reader, planned, spec->key, resource_least_share(resource), spec->most);
    }
}

static Share read_share(Reader *reader, const cJSON *item) {
    Share share = {.boundary =
                       read_number(reader, item, "boundary", SMALLEST_BOUNDARY, LARGEST_BOUNDARY)};
    if (read_multiple(reader, item, "bpp", 4, 4, 8) == 8) share.storage |= STORAGE_8BPP;
    if (read_flag(reader, item, "stream")) share.storage |= STORAGE_STREAMED;
    if (read_flag(reader, item, "compress")) share.storage |= STORAGE_STREAMED | STORAGE_COMPRESSED;
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++) {
        const ResourceSpec *spec = &resource_table[resource];
        if (storage_uses(share.storage, resource))
            share.amounts.of[resource] =
                read_number(reader, item, spec->key, resource_least_share(resource), spec->most);
    }
    share.amounts.of[RESOURCE_COLORS] =
        read_multiple(reader, item, "colors", BANK_SIZE, BANK_SIZE, PALETTE_ENTRIES);
    read_planned(reader, item_of(item, "planned"), &share);
    share.first_bank = read_number(reader, item, "first-bank", 0, BANKS - 1);
    if (item_of(item, "recolouring-skins"))
        share.recolouring_skins = read_number(reader, item, "recolouring-skins", 0, MOST_SKINS);
    return share;
}

static void read_asset(Reader *reader, const cJSON *item, LockedAsset *asset) {
    const cJSON *weight = item_of(item, "weight");
    const char *terms = read_text(reader, item, "given");
    *asset = (LockedAsset){arena_strdup(reader->arena, item->string), read_share(reader, item),
                           cJSON_IsNumber(weight) ? weight->valuedouble : 1, terms ? terms : ""};
}

static void read_root(void *context, const cJSON *root, const int *object_lines) {
    (void)object_lines;
    Reader *reader = &((LockReader *)context)->reader;
    LockFile *lock = ((LockReader *)context)->lock;
    const cJSON *groups = item_of(root, "groups"), *assets = item_of(root, "assets"),
                *version = item_of(root, "version");
    if (!cJSON_IsNumber(version) || version->valuedouble != LOCK_VERSION) {
        complain(reader, "this scml2spr reads lock files of \"version\": %d", LOCK_VERSION);
        return;
    }
    if (!expect_object(reader, groups, "\"groups\"") ||
        !expect_object(reader, assets, "\"assets\""))
        return;
    for (const cJSON *item = groups->child; item && reader->sound; item = item->next) {
        reader->place.detail = arena_printf(reader->arena, "group \"%s\"", item->string);
        if (expect_object(reader, item, "its total"))
            read_group(reader, item, PUSH(reader->arena, &lock->groups));
    }
    for (const cJSON *item = assets->child; item && reader->sound; item = item->next) {
        reader->place.detail = arena_strdup(reader->arena, item->string);
        if (expect_object(reader, item, "its share"))
            read_asset(reader, item, PUSH(reader->arena, &lock->assets));
    }
}

bool lock_read(Arena *arena, const char *path, LockFile *lock, Report *report) {
    *lock = (LockFile){0};
    Bytes contents = {0};
    if (system_status(path).error) return true;
    if (!file_read(arena, path, LARGEST_LOCK, &contents, report)) return false;
    LockReader context = {{arena, report, {.file = path}, .sound = true}, lock};
    JsonFault fault;
    if (!json_text_visit(arena, encoding_to_utf8(arena, contents), read_root, &context, &fault)) {
        context.reader.place.line = fault.line;
        complain(&context.reader, "%s", fault.cause);
    }
    if (!context.reader.sound)
        report_note(report, &(Place){.file = path},
                    "mend it to keep the shares, or build with --divide to replace it");
    return context.reader.sound;
}

static void write_group(Json *json, const LockedGroup *group) {
    json_begin_inline_object(json, group->name);
    for (int i = 0; i < TOTAL_KEYS; i++) json_int(json, resource_table[i].key, group->total.of[i]);
    if (group->ext_palettes) json_bool(json, "extended-palettes", true);
    json_end(json);
}

static void write_planned(Json *json, const Share *share) {
    json_begin_inline_object(json, "planned");
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++)
        if (share->planned.of[resource] != share->amounts.of[resource])
            json_int(json, resource_table[resource].key, share->planned.of[resource]);
    json_end(json);
}

/* A line for each, so that version control shows whose share has changed. */
static void write_asset(Json *json, const LockedAsset *asset) {
    const Share *share = &asset->share;
    json_begin_inline_object(json, asset->name);
    json_int(json, "bpp", share->storage & STORAGE_8BPP ? 8 : 4);
    json_bool(json, "stream", share->storage & STORAGE_STREAMED);
    if (share->storage & STORAGE_COMPRESSED) json_bool(json, "compress", true);
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        if (storage_uses(share->storage, resource))
            json_int(json, resource_table[resource].key, share->amounts.of[resource]);
    json_int(json, "first-bank", share->first_bank);
    json_int(json, "boundary", share->boundary);
    if (share->recolouring_skins) json_int(json, "recolouring-skins", share->recolouring_skins);
    if (asset->weight != 1) json_number(json, "weight", asset->weight);
    if (*asset->terms) json_string(json, "given", asset->terms);
    write_planned(json, share);
    json_end(json);
}

Bytes lock_encode(Arena *arena, const LockFile *lock) {
    Buffer out = {.arena = arena};
    Json json = {.out = &out};
    json_begin_object(&json, NULL);
    json_string(
        &json, "comment",
        "Each asset's share of the console. Commit this; scml2spr build --divide makes it anew.");
    json_int(&json, "version", LOCK_VERSION);
    json_begin_object(&json, "groups");
    for (int i = 0; i < lock->groups.count; i++) write_group(&json, &lock->groups.items[i]);
    json_end(&json);
    json_begin_object(&json, "assets");
    for (int i = 0; i < lock->assets.count; i++) write_asset(&json, &lock->assets.items[i]);
    json_end(&json);
    json_end(&json);
    return buffer_bytes(&out);
}
