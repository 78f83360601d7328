#include "importers/palette.h"

#include "base/file.h"
#include "base/maths.h"
#include "importers/png.h"
#include "importers/spr_chunks.h"

#include <stdlib.h>
#include <string.h>

enum { COLOR_MASK = 0x7FFF, HALF_ALPHA = 128, JASC_HEADER_LINES = 3 };

typedef struct {
    Arena *arena;
    Place place;
    Palette *palette;
    Report *report;
} Reader;

#define refuse(reader, ...)                                                                        \
    report_error((reader)->report, S2S_KIND_INPUT, &(reader)->place, __VA_ARGS__)

static bool add_color(Reader *reader, unsigned color) {
    Palette *palette = reader->palette;
    if (palette->count == PALETTE_MAX_COLORS)
        return refuse(reader, "it has too many colours: a palette holds 255 and transparency");
    palette->colors[palette->count++] = (uint16_t)(color & COLOR_MASK);
    return true;
}

static bool read_raw(Reader *reader, Bytes contents) {
    for (size_t at = 0; at + 1 < contents.size; at += 2)
        if (!add_color(reader, load_u16(contents.data + at))) return false;
    return true;
}

static bool read_swatch(Reader *reader, Image image) {
    bool *seen = NEW_ARRAY(reader->arena, bool, COLOR_MASK + 1);
    reader->palette->count = 1;
    for (int i = 0; i < image.width * image.height; i++) {
        uint16_t color = rgb555_from_rgba(image.pixels[i]);
        if (image.pixels[i].a < HALF_ALPHA || seen[color]) continue;
        seen[color] = true;
        if (!add_color(reader, color)) return false;
    }
    return true;
}

static bool read_png(Reader *reader, Bytes contents) {
    Image table = {0}, swatch = {0};
    const char *cause = decode_png_palette(reader->arena, contents, &table);
    if (!cause && !table.width) cause = decode_png(reader->arena, contents, &swatch);
    if (cause) return refuse(reader, "%s", cause);
    for (int i = 0; i < table.width; i++)
        if (!add_color(reader, rgb555_from_rgba(table.pixels[i]))) return false;
    return table.width || read_swatch(reader, swatch);
}

/* "R G B", and then anything, such as GIMP's name for the colour. */
static bool read_colour_line(Reader *reader, const char *line) {
    uint8_t channels[3];
    for (int i = 0; i < COUNT_OF(channels); i++) {
        char *end = NULL;
        long value = strtol(line, &end, 10);
        if (end == line || value < 0 || value > UINT8_MAX)
            return refuse(reader, "a colour is three numbers from 0 to 255");
        channels[i] = (uint8_t)value;
        line = end;
    }
    return add_color(reader, rgb555_from_rgba((Rgba){channels[0], channels[1], channels[2], 0}));
}

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

static bool is_remark(const char *line) {
    line += strspn(line, " \t\r");
    return !*line || *line == '#' || starts_with(line, "Name:") || starts_with(line, "Columns:") ||
           starts_with(line, "Channels:");
}

static bool read_text(Reader *reader, const char *text, int header_lines) {
    for (reader->place.line = 1; *text; reader->place.line++) {
        size_t length = strcspn(text, "\n");
        const char *line = arena_strndup(reader->arena, text, length);
        if (reader->place.line > header_lines && !is_remark(line) &&
            !read_colour_line(reader, line))
            return false;
        text += length + (text[length] != 0);
    }
    reader->place.line = 0;
    return true;
}

/* The colours of a .spr's first palette, if this is a .spr. */
static bool find_spr_colors(Reader *reader, Bytes contents, Bytes *colors) {
    ChunkFile file;
    const Chunk *palette =
        chunks_try_read(reader->arena, contents, &file) ? chunks_find(&file, "CMAP") : NULL;
    if (palette) *colors = palette->items;
    return palette;
}

static bool read_any(Reader *reader, Bytes contents) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const char *text = (const char *)contents.data;
    if (starts_with(text, byte_order_mark)) text += strlen(byte_order_mark);
    if (is_png(contents)) return read_png(reader, contents);
    if (starts_with(text, "JASC-PAL")) return read_text(reader, text, JASC_HEADER_LINES);
    if (starts_with(text, "GIMP Palette")) return read_text(reader, text, 1);
    Bytes colors = {0};
    if (find_spr_colors(reader, contents, &colors)) return read_raw(reader, colors);
    bool fits = contents.size % 2 == 0 && contents.size <= sizeof reader->palette->colors;
    if (fits && !starts_with(text, "RIFF")) return read_raw(reader, contents);
    return refuse(reader, "it is no palette: give raw RGB555 of up to 512 bytes, a JASC or GIMP "
                          "palette, a PNG or a .spr");
}

bool palette_load(Arena *arena, const char *path, Palette *palette, Report *report) {
    *palette = (Palette){0};
    Reader reader = {arena_child(arena), {.file = path}, palette, report};
    Bytes contents = {0};
    bool loaded = file_read(reader.arena, path, IMAGE_MAX_FILE_BYTES, &contents, report) &&
                  read_any(&reader, contents);
    arena_destroy(reader.arena);
    if (!loaded) return false;
    return palette->count > 1 ||
           refuse(&reader, "it has no colour besides entry 0, which is transparent");
}
