#include "page/html.h"

#include "base/paths.h"
#include "exporters/json/json.h"
#include "page/web_files.h"

#include <string.h>

static void put_base64(Buffer *out, Bytes bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t *at = buffer_extend(out, (bytes.size + 2) / 3 * 4);
    for (size_t i = 0; i < bytes.size; i += 3) {
        size_t count = bytes.size - i < 3 ? bytes.size - i : 3;
        uint32_t group = 0;
        for (size_t j = 0; j < count; j++) group |= (uint32_t)bytes.data[i + j] << (16 - 8 * j);
        for (size_t j = 0; j < 4; j++)
            *at++ = (uint8_t)(j <= count ? digits[group >> (18 - 6 * j) & 63] : '=');
    }
}

const char *html_data_url(Arena *arena, const char *media_type, Bytes contents) {
    Buffer url = {.arena = arena};
    buffer_printf(&url, "data:%s;base64,", media_type);
    put_base64(&url, contents);
    return buffer_text(&url);
}

static const char *web_text(const char *name) {
    const WebFile *file = web_files;
    while (strcmp(file->name, name) != 0) file++;
    return (const char *)file->contents.data;
}

/* An import map lets the scripts stay modules, with no bundler: each is a data URL. */
static void put_import_map(Buffer *out) {
    Json json = {.out = out};
    json_begin_object(&json, NULL);
    json_begin_object(&json, "imports");
    for (const WebFile *file = web_files; file->name; file++) {
        if (!path_has_extension(file->name, ".js")) continue;
        json_string(&json, arena_printf(out->arena, "page/%s", file->name),
                    html_data_url(out->arena, "text/javascript;charset=utf-8", file->contents));
    }
    json_end(&json);
    json_end(&json);
}

/* Copies the template up to `marker`, and returns what follows that. */
static const char *copy_until(Buffer *out, const char *text, const char *marker) {
    const char *found = strstr(text, marker);
    buffer_append(out, text, (size_t)(found - text));
    return found + strlen(marker);
}

/* All of the user's text is inside the base64, so none of it can be taken for markup. */
Bytes html_assemble(Arena *arena, Bytes payload) {
    Buffer out = {.arena = arena};
    const char *rest = copy_until(&out, web_text("index.html"), "/* STYLE */");
    buffer_puts(&out, web_text("page.css"));
    rest = copy_until(&out, rest, "IMPORT_MAP");
    put_import_map(&out);
    rest = copy_until(&out, rest, "PAYLOAD");
    put_base64(&out, payload);
    buffer_puts(&out, rest);
    return buffer_bytes(&out);
}
