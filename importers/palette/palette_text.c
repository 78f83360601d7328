/* Palettes as text: JASC, GIMP, Paint.NET, and plain lists of hex colours. */
#include "base/maths.h"
#include "base/paths.h"
#include "importers/palette/palette_formats.h"

#include <stdlib.h>
#include <string.h>

enum { JASC_HEADER_LINES = 3, RGB_DIGITS = 6, ARGB_DIGITS = 8, LONGEST_QUOTED = 24, DELETE = 0x7F };

static const char blanks[] = " \t\r\n", separators[] = " \t,";

typedef bool LineReader(PaletteReader *reader, const char *line);

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

/* "R G B", and then anything, such as GIMP's name for the colour. */
static bool read_decimal_line(PaletteReader *reader, const char *line) {
    if (*line == '#' || starts_with(line, "Name:") || starts_with(line, "Columns:") ||
        starts_with(line, "Channels:"))
        return true;
    uint8_t channels[3];
    for (int i = 0; i < COUNT_OF(channels); i++) {
        char *end = NULL;
        long value = strtol(line, &end, 10);
        if (end == line || value < 0 || value > UINT8_MAX)
            return palette_refuse(reader, "a colour is three numbers from 0 to 255");
        channels[i] = (uint8_t)value;
        line = end;
    }
    return palette_add_rgb(reader, channels[0], channels[1], channels[2]);
}

static bool refuse_hex(PaletteReader *reader, const char *word, size_t digits) {
    if (digits == ARGB_DIGITS)
        return palette_refuse(reader, "eight digits could have the alpha first or last; write "
                                      "RRGGBB, or name a Paint.NET palette .txt");
    if (!reader->palette->count)
        return palette_refuse_format(reader, "text that does not start with a colour as RRGGBB");
    return palette_refuse(reader, "a colour is six hex digits, not \"%.*s\"", LONGEST_QUOTED, word);
}

/* Colours up to the end of the line or a comment. */
static bool read_hex_colours(PaletteReader *reader, const char *word, bool alpha_first) {
    while (*word && *word != ';' && !starts_with(word, "//") && !starts_with(word, "# ")) {
        const char *digits = word + (*word == '#' ? 1 : starts_with(word, "0x") ? 2 : 0);
        size_t count = strspn(digits, "0123456789abcdefABCDEF");
        bool sound = count == RGB_DIGITS || (count == ARGB_DIGITS && alpha_first && digits == word);
        if (!sound || !strchr(" \t,;", digits[count])) return refuse_hex(reader, word, count);
        unsigned long rgb = strtoul(digits, NULL, 16);
        if (!palette_add_rgb(reader, (uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb))
            return false;
        word = digits + count + strspn(digits + count, separators);
    }
    return true;
}

static bool read_hex_line(PaletteReader *reader, const char *line) {
    return read_hex_colours(reader, line, false);
}

static bool read_paint_net_line(PaletteReader *reader, const char *line) {
    return read_hex_colours(reader, line, true);
}

/* Passes over blank lines, and the first `header_lines` of the others. */
static bool read_lines(PaletteReader *reader, char *text, int header_lines, LineReader *read) {
    for (reader->place.line = 1; *text; reader->place.line++) {
        char *line = text + strspn(text, " \t"), *end = line + strcspn(line, "\r\n");
        text = end + strspn(end, "\r");
        text = *text == '\n' ? text + 1 : end + (*end != 0);
        *end = 0;
        if (*line && header_lines)
            header_lines--;
        else if (*line && !read(reader, line))
            return false;
    }
    reader->place.line = 0;
    return true;
}

/* Raw colours soon have a control character, and when they have none they are seldom ASCII. */
bool palette_is_text(Bytes text) {
    size_t ascii = 0;
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = text.data[i];
        if (byte == DELETE || !byte || (byte < ' ' && !strchr(blanks, byte))) return false;
        ascii += byte < DELETE;
    }
    return ascii > text.size / 4;
}

bool palette_read_text(PaletteReader *reader, Bytes text) {
    char *copy = arena_strndup(reader->arena, (const char *)text.data, text.size);
    const char *start = copy + strspn(copy, blanks);
    if (starts_with(start, "JASC-PAL"))
        return read_lines(reader, copy, JASC_HEADER_LINES, read_decimal_line);
    if (starts_with(start, "GIMP Palette")) return read_lines(reader, copy, 1, read_decimal_line);
    bool paint_net = *start == ';' || path_has_extension(reader->place.file, ".txt");
    return read_lines(reader, copy, 0, paint_net ? read_paint_net_line : read_hex_line);
}
