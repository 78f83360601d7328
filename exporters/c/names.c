#include "exporters/c/names.h"

#include "base/table.h"
#include "base/text.h"

#include <string.h>
#include <utf8proc.h>

enum { LONGEST_NAME = 64, LONGEST_DECOMPOSITION = 4 };

/* Games hold the names that were made, so no letter outside these ranges may start to count. */
enum { FIRST_ACCENTED = 0xC0, LAST_ACCENTED = 0x17F, FIRST_ACCENT = 0x300, LAST_ACCENT = 0x36F };

/* The Latin letter that a character is built on, or else the character. */
static int without_accent(int character) {
    static const char undecomposable[] = "æaðdøoþtßsđdħhıiĳiĸkŀlłlŉnŋnœoŧtſs";
    for (const char *at = undecomposable, *end = at + strlen(at); at < end; at++)
        if (utf8_next(&at, end) == utf8proc_tolower(character)) return *at;
    utf8proc_int32_t parts[LONGEST_DECOMPOSITION];
    utf8proc_decompose_char(character, parts, LONGEST_DECOMPOSITION, UTF8PROC_DECOMPOSE, NULL);
    return parts[0];
}

/* The capital or digit that stands for a character, '_' for one that separates words, or 0 for a
 * combining accent. */
static int letter_for(int character) {
    if (character >= FIRST_ACCENT && character <= LAST_ACCENT) return 0;
    if (character >= FIRST_ACCENTED && character <= LAST_ACCENTED)
        character = without_accent(character);
    if (character >= 'a' && character <= 'z') return character - 'a' + 'A';
    return c_is_digit(character) || (character >= 'A' && character <= 'Z') ? character : '_';
}

const char *c_identifier(Arena *arena, const char *name) {
    Buffer text = {.arena = arena};
    bool gap = false;
    for (const char *end = name + strlen(name); name < end && text.size < LONGEST_NAME;) {
        int letter = letter_for(utf8_next(&name, end));
        gap |= letter == '_';
        if (!letter || letter == '_') continue;
        if (gap && text.size) buffer_u8(&text, '_');
        buffer_u8(&text, letter);
        gap = false;
    }
    return buffer_text(&text);
}

const char **c_distinct_identifiers(Arena *arena, const Names *names) {
    Table owners = {.arena = arena}; /* the first name to have each identifier */
    int *clashes = NEW_ARRAY(arena, int, names->count);
    const char **ids = NEW_ARRAY(arena, const char *, names->count);
    for (int i = names->count - 1; i >= 0; i--) {
        ids[i] = c_identifier(arena, names->items[i] ? names->items[i] : "");
        if (!*ids[i]) ids[i] = arena_printf(arena, "%d", i);
        *table_text_slot(&owners, ids[i]) = i;
    }
    for (int i = 0; i < names->count; i++) {
        int owner = table_find_text(&owners, ids[i]);
        if (owner == i) continue;
        do {
            ids[i] = arena_printf(arena, "%s_%d", ids[owner], ++clashes[owner] + 1);
        } while (table_find_text(&owners, ids[i]) != TABLE_ABSENT);
        *table_text_slot(&owners, ids[i]) = i;
    }
    return ids;
}

void c_quote(Buffer *out, const char *name) {
    buffer_u8(out, '"');
    for (const uint8_t *at = (const uint8_t *)(name ? name : ""); *at; at++) {
        if (*at < ' ' || *at > '~' || strchr("*\\?\"", *at))
            buffer_printf(out, "\\x%02x", *at);
        else
            buffer_u8(out, *at);
    }
    buffer_u8(out, '"');
}

const char *c_lower_case(Arena *arena, const char *identifier) {
    char *lower = arena_strdup(arena, identifier);
    for (char *at = lower; *at; at++) *at = (char)utf8proc_tolower(*at);
    return lower;
}
