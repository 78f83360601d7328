/* A manifest's groups, and the keys that put an asset in them. */
#include "base/system.h"
#include "hardware/ds.h"
#include "importers/manifest/reader.h"
#include "options/table.h"

enum { MOST_COPIES = CONSOLE_OBJS, FURTHEST_PLACE = 4096 };

static void read_total(Reader *reader, const cJSON *total, Group *group) {
    if (!total || !expect_object(reader, total, "\"total\"")) return;
    const char *keys[TOTAL_KEYS + 2] = {[TOTAL_KEYS] = "comment"};
    group->is_divided = true;
    for (int i = 0; i < TOTAL_KEYS; i++) {
        const ResourceSpec *spec = &resource_table[i];
        const cJSON *item = item_of(total, spec->key);
        keys[i] = spec->key;
        group->total.of[i] =
            item ? read_whole_number(reader, item, spec->least, spec->most) : spec->usual;
    }
    expect_keys(reader, total, keys);
}

static void read_pools(Reader *reader, const cJSON *pools, Group *group) {
    if (!pools || !expect_object(reader, pools, "\"pools\", such as {\"enemies\": 4},")) return;
    for (const cJSON *item = pools->child; item; item = item->next)
        *PUSH(reader->arena, &group->pools) =
            (Pool){arena_strdup(reader->arena, item->string),
                   read_whole_number(reader, item, 1, MOST_COPIES)};
}

static Choice read_choice(Reader *reader, const cJSON *item) {
    if (!item) return CHOICE_AUTO;
    if (!cJSON_IsBool(item)) complain(reader, "\"%s\" takes true or false", item->string);
    return cJSON_IsTrue(item) ? CHOICE_YES : CHOICE_NO;
}

void read_groups(Reader *reader, const cJSON *groups) {
    static const char *const own_keys[] = {"total",  "pools",   "extended-palettes",
                                           "header", "comment", NULL};
    if (!groups || !expect_object(reader, groups, "\"groups\"")) return;
    for (const cJSON *item = groups->child; item; item = item->next) {
        reader->place.detail = arena_printf(reader->arena, "group \"%s\"", item->string);
        Group *group = PUSH(reader->arena, &reader->manifest->groups);
        *group = group_create(arena_strdup(reader->arena, item->string));
        if (!expect_object(reader, item, "a group")) continue;
        group->settings = read_options(reader, item, IN_MANIFEST, own_keys);
        group->ext_palettes = read_choice(reader, item_of(item, "extended-palettes"));
        const char *header = read_text(reader, item, "header");
        group->header = header ? system_path(reader->arena, header) : NULL;
        read_total(reader, item_of(item, "total"), group);
        read_pools(reader, item_of(item, "pools"), group);
    }
}

static int find_group(Reader *reader, const char *name) {
    Names names = {0};
    for (int i = 0; i < reader->manifest->groups.count; i++)
        *PUSH(reader->arena, &names) = reader->manifest->groups.items[i].name;
    int group = names_find(&names, name);
    if (group < 0)
        complain(reader, "there is no group \"%s\"; \"groups\" has %s", name,
                 names.count ? names_quoted(reader->arena, &names) : "none");
    return group;
}

static int find_pool(Reader *reader, const Group *group, const char *name) {
    if (!name) return NO_POOL;
    Names names = {0};
    for (int i = 0; i < group->pools.count; i++)
        *PUSH(reader->arena, &names) = group->pools.items[i].name;
    int pool = names_find(&names, name);
    if (pool < 0 && names.count)
        complain(reader, "group \"%s\" has no pool \"%s\"; its \"pools\" has %s", group->name, name,
                 names_quoted(reader->arena, &names));
    else if (pool < 0)
        complain(reader,
                 "group \"%s\" has no pool \"%s\"; say how many of it show at once, as in "
                 "\"pools\": {\"%s\": 4}",
                 group->name, name, name);
    return pool < 0 ? NO_POOL : pool;
}

static bool is_coordinate(const cJSON *item) {
    return cJSON_IsNumber(item) && item->valuedouble == item->valueint &&
           item->valueint >= -FURTHEST_PLACE && item->valueint <= FURTHEST_PLACE;
}

static void read_places(Reader *reader, const cJSON *at, Member *member) {
    if (!at) return;
    bool sound = cJSON_IsArray(at) && at->child && cJSON_GetArraySize(at) <= MOST_COPIES;
    for (const cJSON *place = at->child; place && sound; place = place->next) {
        sound = cJSON_IsArray(place) && cJSON_GetArraySize(place) == 2 &&
                is_coordinate(place->child) && is_coordinate(place->child->next);
        if (sound)
            *PUSH(reader->arena, &member->at) =
                (Pair){true, place->child->valueint, place->child->next->valueint};
    }
    if (sound) return;
    member->at.count = 0;
    complain(reader,
             "\"at\" takes a place for each copy, such as [[64, 180], [192, 180]]: up to %d, in "
             "whole pixels from %d to %d",
             MOST_COPIES, -FURTHEST_PLACE, FURTHEST_PLACE);
}

/* The object that gives `key`: what the asset says for one group comes before its own. */
static const cJSON *giver_of(const cJSON *asset, const cJSON *own, const char *key) {
    return item_of(own, key) ? own : asset;
}

static void read_copies(Reader *reader, const cJSON *count, const Group *group, Member *member) {
    bool is_pooled = member->pool != NO_POOL;
    int places = member->at.count;
    member->copies = count       ? read_whole_number(reader, count, 1, MOST_COPIES)
                     : is_pooled ? group->pools.items[member->pool].size
                     : places    ? places
                                 : 1;
    if (places > member->copies || (places && places < member->copies && !is_pooled))
        complain(reader, "\"at\" has %d place%s for %d cop%s; give one for each", places,
                 places == 1 ? "" : "s", member->copies, member->copies == 1 ? "y" : "ies");
}

static void join(Reader *reader, const cJSON *item, const char *name, const cJSON *own,
                 ManifestAsset *asset) {
    Member member = {.group = find_group(reader, name)};
    if (member.group < 0) return;
    for (int i = 0; i < asset->memberships.count; i++)
        if (asset->memberships.items[i].group == member.group)
            complain(reader, "it joins group \"%s\" twice; \"count\" gives its copies", name);
    const Group *group = &reader->manifest->groups.items[member.group];
    member.pool = find_pool(reader, group, read_text(reader, giver_of(item, own, "pool"), "pool"));
    member.play = read_text(reader, giver_of(item, own, "play"), "play");
    read_places(reader, item_of(giver_of(item, own, "at"), "at"), &member);
    read_copies(reader, item_of(giver_of(item, own, "count"), "count"), group, &member);
    const cJSON *tints = item_of(giver_of(item, own, "tints"), "tints");
    if (tints) member.tints = read_whole_number(reader, tints, 0, MOST_COPIES);
    if (asset->folder && member.at.count)
        complain(reader, "a folder's projects cannot all stand at the same \"at\"");
    *PUSH(reader->arena, &asset->memberships) = member;
}

static void read_loner(Reader *reader, const cJSON *item, ManifestAsset *asset) {
    static const char *const keys[] = {"pool", "at", "play", "tints", NULL};
    for (const char *const *key = keys; *key; key++)
        if (item_of(item, *key)) complain(reader, "\"%s\" needs a \"group\"", *key);
    const cJSON *count = item_of(item, "count");
    if (count) asset->count = read_whole_number(reader, count, 1, MOST_COPIES);
}

void read_memberships(Reader *reader, const cJSON *item, ManifestAsset *asset) {
    static const char *const keys[] = {"count", "pool", "at", "play", "tints", "comment", NULL};
    const cJSON *groups = item_of(item, "group");
    asset->count = 1;
    if (!groups) {
        read_loner(reader, item, asset);
    } else if (cJSON_IsString(groups)) {
        join(reader, item, groups->valuestring, NULL, asset);
    } else if (!groups->child) {
        complain(reader, "\"group\" takes a group's name, or a list or an object of them");
    }
    for (const cJSON *group = groups ? groups->child : NULL; group; group = group->next) {
        if (cJSON_IsArray(groups) && cJSON_IsString(group)) {
            join(reader, item, group->valuestring, NULL, asset);
        } else if (cJSON_IsArray(groups)) {
            complain(reader, "a list in \"group\" holds only names");
        } else if (expect_object(reader, group, "what it is in each group")) {
            expect_keys(reader, group, keys);
            join(reader, item, group->string, group, asset);
        }
    }
    if (asset->memberships.count) asset->count = asset->memberships.items[0].copies;
}
