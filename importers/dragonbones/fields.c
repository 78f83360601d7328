#include "importers/dragonbones/fields.h"

#include "base/text.h"
#include "importers/image/finder.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_CAUSE = 4 * PROJECT_MAX_NAME_BYTES };

static void index_objects(Fields *fields, const cJSON *value, const int *object_lines, int *count) {
    if (cJSON_IsObject(value) && ++*count <= PROJECT_MAX_ELEMENTS)
        *table_slot(&fields->lines, &value, sizeof value) = object_lines[*count - 1];
    for (const cJSON *child = value->child; child; child = child->next)
        index_objects(fields, child, object_lines, count);
}

void fields_index(Fields *fields, const cJSON *root, const int *object_lines) {
    int count = 0;
    fields->lines = (Table){.arena = fields->scratch};
    index_objects(fields, root, object_lines, &count);
    fields_within(fields, root, count, PROJECT_MAX_ELEMENTS, "elements");
}

int fields_line(const Fields *fields, const cJSON *object) {
    return max_int(table_find(&fields->lines, &object, sizeof object), 0);
}

void fields_fail_at(Fields *fields, int line, s2s_kind kind, const char *format, ...) {
    if (fields->failed) return;
    fields->failed = true;
    char cause[LONGEST_CAUSE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fields->fault = (JsonFault){kind, line, arena_strdup(fields->scratch, cause)};
    fields->fault_place = fields->place;
    fields->fault_place.line = line;
}

bool fields_within(Fields *fields, const cJSON *object, long long count, int limit,
                   const char *plural) {
    if (count > limit)
        fields_fail_at(fields, fields_line(fields, object), S2S_KIND_LIMIT,
                       "it has %lld %s, and the limit is %d", count, plural, limit);
    return !fields->failed;
}

const cJSON *field(const cJSON *object, const char *name) {
    const cJSON *value =
        cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
    return cJSON_IsNull(value) ? NULL : value;
}

/* Old exports write "NaN" for a number that is not set. */
static double number_of(Fields *fields, const cJSON *object, const char *name, const cJSON *value,
                        double fallback) {
    const char *text = cJSON_GetStringValue(value);
    if (!value || cJSON_IsNull(value) || (text && (!*text || !strcmp(text, "NaN"))))
        return fallback;
    double number = value->valuedouble;
    if (text ? !text_to_number(text, strlen(text), &number) : !cJSON_IsNumber(value))
        fields_fail(fields, object, "\"%s\" holds something that is not a number", name);
    else if (!(fabs(number) <= PROJECT_MAX_NUMBER))
        fields_fail_at(fields, fields_line(fields, object), S2S_KIND_LIMIT,
                       "\"%s\" holds a number beyond the limit of %d", name, PROJECT_MAX_NUMBER);
    return fields->failed ? fallback : number;
}

double field_number(Fields *fields, const cJSON *object, const char *name, double fallback) {
    return number_of(fields, object, name, field(object, name), fallback);
}

int field_int(Fields *fields, const cJSON *object, const char *name, int fallback) {
    return (int)lround(field_number(fields, object, name, fallback));
}

bool field_flag(Fields *fields, const cJSON *object, const char *name, bool fallback) {
    static const char *const words[] = {"false", "true", "False", "True", "FALSE", "TRUE"};
    const cJSON *value = field(object, name);
    if (cJSON_IsBool(value)) return cJSON_IsTrue(value);
    const char *text = cJSON_GetStringValue(value);
    for (int i = 0; text && i < COUNT_OF(words); i++)
        if (!strcmp(text, words[i])) return i % 2;
    double number;
    if (text && *text && !text_to_number(text, strlen(text), &number))
        fields_fail(fields, object, "\"%s\" is neither true nor false", name);
    return number_of(fields, object, name, value, fallback) != 0;
}

const char *field_text(Fields *fields, const cJSON *object, const char *name) {
    const cJSON *value = field(object, name);
    if (cJSON_IsNumber(value)) /* a name such as 1, which lost its quotes */
        return arena_strdup(fields->arena,
                            text_from_number(field_number(fields, object, name, 0), 9).text);
    const char *text = cJSON_GetStringValue(value);
    if (value && !text) fields_fail(fields, object, "\"%s\" is not text", name);
    if (!text || !*text ||
        !fields_within(fields, object, (long long)strlen(text), PROJECT_MAX_NAME_BYTES,
                       "bytes in a name"))
        return NULL;
    return arena_strdup(fields->arena, text);
}

const char *field_word(Fields *fields, const cJSON *object, const char *name) {
    const char *text = field_text(fields, object, name);
    return text ? fold_name(fields->scratch, text) : NULL;
}

int list_length(const cJSON *first) {
    int count = 0;
    for (; first; first = first->next) count++;
    return count;
}

static const cJSON *first_item(Fields *fields, const cJSON *object, const char *name) {
    const cJSON *list = field(object, name);
    if (list && !cJSON_IsArray(list)) fields_fail(fields, object, "\"%s\" is not a list", name);
    return list && !fields->failed ? list->child : NULL;
}

Numbers field_numbers(Fields *fields, const cJSON *object, const char *name) {
    const cJSON *item = first_item(fields, object, name);
    int count = list_length(item);
    double *numbers = count ? NEW_ARRAY(fields->arena, double, count) : NULL;
    for (int i = 0; i < count && item; i++, item = item->next)
        numbers[i] = number_of(fields, object, name, item, 0);
    return fields->failed ? (Numbers){0} : (Numbers){numbers, count};
}

const cJSON *field_object(Fields *fields, const cJSON *object, const char *name) {
    const cJSON *value = field(object, name);
    bool is_empty_list = cJSON_IsArray(value) && !value->child;
    if (value && !cJSON_IsObject(value) && !is_empty_list)
        fields_fail(fields, object, "\"%s\" is not an object", name);
    return fields->failed ? NULL : value;
}

const cJSON *field_list(Fields *fields, const cJSON *object, const char *name) {
    const cJSON *first = first_item(fields, object, name);
    for (const cJSON *item = first; item; item = item->next)
        if (!cJSON_IsObject(item) && !cJSON_IsNull(item))
            fields_fail(fields, object, "\"%s\" lists something that is not an object", name);
    return fields->failed ? NULL : first;
}
