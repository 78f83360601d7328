/* Writing JSON. The result is valid UTF-8 and the same in every locale.
 *
 *     Json json = {.out = &buffer};
 *     json_begin_object(&json, NULL);
 *     json_int(&json, "ticks", 12);
 *     json_end(&json);
 *
 * `key` names a member of an object. It is NULL for an item of an array, and for the root. */
#ifndef EXPORTERS_JSON_JSON_H
#define EXPORTERS_JSON_JSON_H

#include "base/bytes.h"
#include "base/names.h"

enum { JSON_MAX_DEPTH = 16 };

typedef struct {
    Buffer *out;
    int depth;
    int one_line_depth; /* of the outermost container that stays on one line; 0 for none */
    bool has_items;     /* whether the innermost container has any yet */
    char closers[JSON_MAX_DEPTH];
} Json;

void json_begin_object(Json *json, const char *key);
void json_begin_array(Json *json, const char *key);
/* The same, but the container and all that is in it stay on one line. */
void json_begin_inline_object(Json *json, const char *key);
void json_begin_inline_array(Json *json, const char *key);
/* Ends the innermost container. A newline follows the root. */
void json_end(Json *json);

/* NULL is written as null, and a byte that is not UTF-8 as U+FFFD. */
void json_string(Json *json, const char *key, const char *text);
void json_int(Json *json, const char *key, long long value);
/* To nine decimal places, without trailing zeros. What is not finite is written as null. */
void json_number(Json *json, const char *key, double value);
void json_bool(Json *json, const char *key, bool value);
/* An array of strings, on one line. */
void json_names(Json *json, const char *key, const Names *names);

#endif
