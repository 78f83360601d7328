/* What the parts of the manifest's reader share. */
#ifndef IMPORTERS_MANIFEST_READER_H
#define IMPORTERS_MANIFEST_READER_H

#include "importers/manifest/manifest.h"
#include "importers/text/json_text.h"

typedef struct {
    Arena *arena;
    Report *report;
    Place place;
    const char *folder; /* that holds the manifest */
    Manifest *manifest;
    bool sound;
} Reader;

#define complain(reader, ...)                                                                      \
    ((reader)->sound =                                                                             \
         report_error((reader)->report, S2S_KIND_INPUT, &(reader)->place, __VA_ARGS__))

static inline const cJSON *item_of(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* Each of these complains of what it does not accept. Lists of keys end with NULL. */

bool expect_object(Reader *reader, const cJSON *item, const char *what);
void expect_keys(Reader *reader, const cJSON *object, const char *const *keys);
/* NULL if the key is absent. */
const char *read_text(Reader *reader, const cJSON *object, const char *key);
/* `item` is an object's, and a mistake gives `least`. */
int read_whole_number(Reader *reader, const cJSON *item, int least, int most);
/* `own_keys` are those that the caller reads. */
Settings read_options(Reader *reader, const cJSON *object, unsigned uses,
                      const char *const *own_keys);

/* groups.c */
void read_groups(Reader *reader, const cJSON *groups);
void read_memberships(Reader *reader, const cJSON *item, ManifestAsset *asset);

#endif
