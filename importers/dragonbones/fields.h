/* Reading the fields of DragonBones' JSON, which spells one value in several ways. The first fault
 * is kept, and from then on every number is its default and every list is empty. */
#ifndef IMPORTERS_DRAGONBONES_FIELDS_H
#define IMPORTERS_DRAGONBONES_FIELDS_H

#include "armature/armature.h"
#include "importers/text/json_text.h"

typedef struct {
    Arena *arena, *scratch;
    Place place; /* of what is being read, without a line */
    Table lines; /* of each object, by its address */
    bool failed;
    JsonFault fault;
    Place fault_place;
} Fields;

/* Fails if there are too many objects. */
void fields_index(Fields *fields, const cJSON *root, const int *object_lines);
int fields_line(const Fields *fields, const cJSON *object);
void fields_fail_at(Fields *fields, int line, s2s_kind kind, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
#define fields_fail(fields, object, ...)                                                           \
    fields_fail_at((fields), fields_line((fields), (object)), S2S_KIND_INPUT, __VA_ARGS__)
/* Fails unless `count` is within the limit. `plural` says what is counted. */
bool fields_within(Fields *fields, const cJSON *object, long long count, int limit,
                   const char *plural);

/* NULL if it is absent or null. `object` may be NULL, here and below. */
const cJSON *field(const cJSON *object, const char *name);
double field_number(Fields *fields, const cJSON *object, const char *name, double fallback);
int field_int(Fields *fields, const cJSON *object, const char *name, int fallback);
bool field_flag(Fields *fields, const cJSON *object, const char *name, bool fallback);
/* A copy; NULL if it is absent or empty. */
const char *field_text(Fields *fields, const cJSON *object, const char *name);
/* One of the format's own words, in lower case, as the makers' runtime reads them; or NULL. */
const char *field_word(Fields *fields, const cJSON *object, const char *name);
Numbers field_numbers(Fields *fields, const cJSON *object, const char *name);
const cJSON *field_object(Fields *fields, const cJSON *object, const char *name);
/* The first of a list of objects, in which null may stand for one. */
const cJSON *field_list(Fields *fields, const cJSON *object, const char *name);
int list_length(const cJSON *first);

#define EACH(item, fields, object, name)                                                           \
    for (const cJSON *(item) = field_list((fields), (object), (name));                             \
         (item) && !(fields)->failed; (item) = (item)->next)

#endif
