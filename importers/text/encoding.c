#include "importers/text/encoding.h"

#include "base/text.h"

#include <iconv.h>
#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xFFFD, END_OF_FILE_MARK = 0x1A, DECLARATION_REACH = 256, MOST_GROWTH = 3 };

/* A project starts with a mark or with ASCII, so its first bytes show the width of a unit. */
static const char *wide_encoding(Bytes text) {
    if (text.size < 4) return NULL;
    const uint8_t *b = text.data;
    if (!b[0] && !b[1]) return "UTF-32BE";
    if (!b[2] && !b[3]) return "UTF-32LE";
    if (!b[0] || (b[0] == 0xFE && b[1] == 0xFF)) return "UTF-16BE";
    return !b[1] || (b[0] == 0xFF && b[1] == 0xFE) ? "UTF-16LE" : NULL;
}

static bool is_utf8(Bytes text) {
    for (const char *at = (const char *)text.data, *end = at + text.size; at < end;) {
        while (at < end && !(*at & 0x80)) at++;
        if (at < end && utf8_next(&at, end) == NOT_UTF8) return false;
    }
    return true;
}

/* NULL unless it is one that could explain bytes that are not UTF-8. */
static const char *declared_encoding(Arena *arena, Bytes text) {
    const char *start =
        arena_strndup(arena, (const char *)text.data,
                      text.size < DECLARATION_REACH ? text.size : DECLARATION_REACH);
    const char *at = strstr(start, "<?xml");
    if (!at || !(at = strstr(at, "encoding")) || !(at = strpbrk(at, "\"'"))) return NULL;
    const char *name = arena_strndup(arena, at + 1, strcspn(at + 1, "\"'/"));
    bool unicode = !*name || *name == 'U' || *name == 'u';
    return unicode || !strcmp(name, "ISO-8859-1") ? NULL : name;
}

/* A unit of `width` bytes that means nothing is replaced; with a width of 0 it is a failure. */
static bool convert(Arena *arena, const char *encoding, size_t width, Bytes *text) {
    size_t unread = text->size, room = MOST_GROWTH * text->size;
    char *in = (char *)text->data, *start = arena_alloc_raw(arena, room, 1), *out = start;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1) return false;
    while (iconv(converter, &in, &unread, &out, &room) == (size_t)-1 && width && unread >= width) {
        /* Windows reads the five gaps in its code page as Latin-1. */
        int stand_in = width == 1 ? (uint8_t)*in : REPLACEMENT;
        size_t length = (size_t)utf8proc_encode_char(stand_in, (uint8_t *)out);
        out += length;
        room -= length;
        in += width;
        unread -= width;
    }
    iconv_close(converter);
    if (unread && !width) return false;
    *text = (Bytes){(const uint8_t *)start, (size_t)(out - start)};
    return true;
}

Bytes encoding_to_utf8(Arena *arena, Bytes text) {
    const char *wide = wide_encoding(text);
    if (wide) convert(arena, wide, strstr(wide, "16") ? 2 : 4, &text);
    while (text.size >= 3 && !memcmp(text.data, "\xEF\xBB\xBF", 3))
        text = (Bytes){text.data + 3, text.size - 3};
    while (text.size && (!text.data[text.size - 1] || text.data[text.size - 1] == END_OF_FILE_MARK))
        text.size--;
    if (!text.size || is_utf8(text)) return text;
    const char *declared = declared_encoding(arena, text);
    if (!declared || !convert(arena, declared, 0, &text)) convert(arena, "CP1252", 1, &text);
    return text;
}
