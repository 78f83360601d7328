#include "importers/text/encoding.h"

#include "base/text.h"

#include <iconv.h>
#include <string.h>

enum { REPLACEMENT = 0xFFFD, END_OF_FILE_MARK = 0x1A, DECLARATION_REACH = 256, MOST_GROWTH = 3 };

typedef struct {
    size_t width; /* of a code unit: 1, 2 or 4 */
    bool big_endian;
} Units;

/* A project starts with a mark or with ASCII, so its first bytes show the width of a unit. */
static Units detect_units(Bytes text) {
    if (text.size < 4) return (Units){1, false};
    const uint8_t *b = text.data;
    if (!b[0] && !b[1]) return (Units){4, true};
    if (!b[2] && !b[3]) return (Units){4, false};
    if (!b[0] || (b[0] == 0xFE && b[1] == 0xFF)) return (Units){2, true};
    if (!b[1] || (b[0] == 0xFF && b[1] == 0xFE)) return (Units){2, false};
    return (Units){1, false};
}

static uint32_t unit_at(Bytes text, Units units, size_t at) {
    uint32_t unit = 0;
    for (size_t i = 0; i < units.width && at + units.width <= text.size; i++)
        unit = unit << 8 | text.data[at + (units.big_endian ? i : units.width - 1 - i)];
    return unit;
}

static Bytes from_wide(Arena *arena, Bytes text, Units units) {
    Buffer out = {.arena = arena};
    for (size_t at = 0; at + units.width <= text.size; at += units.width) {
        uint32_t character = unit_at(text, units, at);
        if (character >> 10 == 0x36 && unit_at(text, units, at + units.width) >> 10 == 0x37) {
            at += units.width;
            character = 0x10000 + ((character & 0x3FF) << 10 | (unit_at(text, units, at) & 0x3FF));
        }
        bool valid = character <= 0x10FFFF && character >> 11 != 0x1B;
        utf8_append(&out, valid ? (int)character : REPLACEMENT);
    }
    return buffer_bytes(&out);
}

static bool is_utf8(Bytes text) {
    const char *at = (const char *)text.data, *end = at + text.size;
    while (at < end) {
        uint64_t words[4];
        if (end - at >= (long)sizeof words) {
            memcpy(words, at, sizeof words);
            if (!((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U)) {
                at += sizeof words;
                continue;
            }
        }
        if (utf8_next(&at, end) == NOT_UTF8) return false;
    }
    return true;
}

/* Windows-1252 is Latin-1 with punctuation and a few letters in place of its control codes. */
static Bytes from_windows_1252(Arena *arena, Bytes text) {
    static const uint16_t from_0x80[32] = {
        0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
        0x2039, 0x152,  0x8D,   0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < text.size; i++) {
        int byte = text.data[i];
        utf8_append(&out, byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte);
    }
    return buffer_bytes(&out);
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

static bool from_declared(Arena *arena, const char *encoding, Bytes *text) {
    size_t unread = text->size, room = MOST_GROWTH * text->size;
    char *in = (char *)text->data, *start = arena_alloc_raw(arena, room, 1), *out = start;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1) return false;
    bool converted = iconv(converter, &in, &unread, &out, &room) != (size_t)-1;
    iconv_close(converter);
    if (converted) *text = (Bytes){(const uint8_t *)start, (size_t)(out - start)};
    return converted;
}

Bytes encoding_to_utf8(Arena *arena, Bytes contents) {
    Units units = detect_units(contents);
    Bytes text = units.width > 1 ? from_wide(arena, contents, units) : contents;
    while (text.size >= 3 && !memcmp(text.data, "\xEF\xBB\xBF", 3))
        text = (Bytes){text.data + 3, text.size - 3};
    while (text.size && (!text.data[text.size - 1] || text.data[text.size - 1] == END_OF_FILE_MARK))
        text.size--;
    if (!text.size || is_utf8(text)) return text;
    const char *declared = declared_encoding(arena, text);
    return declared && from_declared(arena, declared, &text) ? text
                                                             : from_windows_1252(arena, text);
}
