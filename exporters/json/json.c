#include "exporters/json/json.h"

#include "base/text.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { INDENT = 2, DECIMAL_PLACES = 9, REPLACEMENT_CHARACTER = 0xFFFD };

static void write_quoted(Buffer *out, const char *text) {
    buffer_u8(out, '"');
    for (const char *end = text + strlen(text); text < end;) {
        int character = utf8_next(&text, end);
        if (character == NOT_UTF8) character = REPLACEMENT_CHARACTER;
        if (character == '"' || character == '\\') buffer_u8(out, '\\');
        if (character < ' ')
            buffer_printf(out, "\\u%04x", (unsigned)character);
        else
            utf8_append(out, character);
    }
    buffer_u8(out, '"');
}

static void new_line(Json *json) {
    size_t indent = (size_t)json->depth * INDENT;
    buffer_u8(json->out, '\n');
    memset(buffer_extend(json->out, indent), ' ', indent);
}

static void begin_item(Json *json, const char *key) {
    if (json->has_items) buffer_puts(json->out, json->one_line_depth ? ", " : ",");
    if (json->depth && !json->one_line_depth) new_line(json);
    json->has_items = true;
    if (!key) return;
    write_quoted(json->out, key);
    buffer_puts(json->out, ": ");
}

static void write_word(Json *json, const char *key, const char *word) {
    begin_item(json, key);
    buffer_puts(json->out, word);
}

static void begin_container(Json *json, const char *key, const char brackets[2], bool one_line) {
    assert(json->depth < JSON_MAX_DEPTH);
    begin_item(json, key);
    buffer_append(json->out, brackets, 1);
    json->closers[json->depth++] = brackets[1];
    json->has_items = false;
    if (one_line && !json->one_line_depth) json->one_line_depth = json->depth;
}

void json_begin_object(Json *json, const char *key) {
    begin_container(json, key, "{}", false);
}

void json_begin_array(Json *json, const char *key) {
    begin_container(json, key, "[]", false);
}

void json_begin_inline_object(Json *json, const char *key) {
    begin_container(json, key, "{}", true);
}

void json_begin_inline_array(Json *json, const char *key) {
    begin_container(json, key, "[]", true);
}

void json_end(Json *json) {
    assert(json->depth > 0);
    json->depth--;
    if (json->has_items && !json->one_line_depth) new_line(json);
    if (json->depth < json->one_line_depth) json->one_line_depth = 0;
    buffer_u8(json->out, (unsigned char)json->closers[json->depth]);
    json->has_items = json->depth > 0;
    if (!json->depth) buffer_u8(json->out, '\n');
}

void json_string(Json *json, const char *key, const char *text) {
    write_word(json, key, text ? "" : "null");
    if (text) write_quoted(json->out, text);
}

void json_int(Json *json, const char *key, long long value) {
    begin_item(json, key);
    buffer_printf(json->out, "%lld", value);
}

void json_number(Json *json, const char *key, double value) {
    write_word(json, key, isfinite(value) ? text_from_number(value, DECIMAL_PLACES).text : "null");
}

void json_bool(Json *json, const char *key, bool value) {
    write_word(json, key, value ? "true" : "false");
}

void json_names(Json *json, const char *key, const Names *names) {
    json_begin_inline_array(json, key);
    for (int i = 0; i < names->count; i++) json_string(json, NULL, names->items[i]);
    json_end(json);
}
