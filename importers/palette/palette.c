#include "importers/palette/palette.h"

#include "base/file.h"
#include "base/maths.h"
#include "format/chunks.h"
#include "importers/image/png.h"
#include "importers/palette/palette_formats.h"
#include "importers/text/encoding.h"
#include "importers/text/signature.h"

enum { COLOR_MASK = 0x7FFF, HALF_ALPHA = 128, BANK_BYTES = 32 };
/* With fewer bytes than this, any pattern in them may be chance. */
enum { FEWEST_TELLING_BYTES = 12 };

bool palette_refuse_format(PaletteReader *reader, const char *name) {
    return palette_refuse(
        reader,
        "it is no palette that can be read: it is %s; give a .gpl, .hex, .act, JASC or "
        "RIFF .pal, PNG or .spr, or raw RGB555 of up to 512 bytes",
        name);
}

static bool add_color(PaletteReader *reader, unsigned color) {
    PaletteFile *palette = reader->palette;
    if (palette->count == PALETTE_MAX_COLORS)
        return palette_refuse(reader,
                              "it has too many colours: a palette holds 255 and transparency");
    palette->colors[palette->count++] = (uint16_t)(color & COLOR_MASK);
    return true;
}

bool palette_add_rgb(PaletteReader *reader, uint8_t red, uint8_t green, uint8_t blue) {
    return add_color(reader, rgb555_from_rgba((Rgba){red, green, blue, 0}));
}

static bool read_raw(PaletteReader *reader, Bytes contents) {
    for (size_t at = 0; at + 1 < contents.size; at += 2)
        if (!add_color(reader, load_u16(contents.data + at))) return false;
    return true;
}

static bool read_swatch(PaletteReader *reader, Image image) {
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

static bool read_png(PaletteReader *reader, Bytes contents) {
    Image table = {0}, swatch = {0};
    const char *cause = decode_png_palette(reader->arena, contents, &table);
    if (!cause && !table.width) cause = decode_png(reader->arena, contents, &swatch);
    if (cause) return palette_refuse(reader, "%s", cause);
    for (int i = 0; i < table.width; i++)
        if (!add_color(reader, rgb555_from_rgba(table.pixels[i]))) return false;
    return table.width || read_swatch(reader, swatch);
}

/* The colours of a .spr's first palette, if this is a .spr. */
static bool find_spr_colors(PaletteReader *reader, Bytes contents, Bytes *colors) {
    ChunkFile file;
    const Chunk *palette =
        chunks_try_read(reader->arena, contents, &file) ? chunks_find(&file, "CMAP") : NULL;
    if (palette) *colors = palette->items;
    return palette;
}

/* RGB555 leaves bit 15 clear, or sets it to mean opaque. Entry 0 may differ from the rest. */
static bool spare_bit_varies(Bytes contents) {
    for (size_t at = 4; at < contents.size; at += 2)
        if ((load_u16(contents.data + at) ^ load_u16(contents.data + 2)) > COLOR_MASK) return true;
    return false;
}

/* Whether each fourth byte after the first colour is `alpha`. */
static bool has_alpha_bytes(Bytes contents, uint8_t alpha) {
    for (size_t at = 7; at < contents.size; at += 4)
        if (contents.data[at] != alpha) return false;
    return contents.size % 4 == 0;
}

/* NULL if the bytes are plausible as RGB555. */
static const char *what_raw_is_instead(Bytes contents) {
    static const char rgb[] = "probably raw RGB with 3 bytes a colour",
                      unknown[] = "in an unknown format";
    if (contents.size > PALETTE_MAX_COLORS * sizeof(uint16_t)) return unknown;
    if (contents.size % 2) return contents.size % 3 ? unknown : rgb;
    if (contents.size < FEWEST_TELLING_BYTES) return NULL;
    bool varies = spare_bit_varies(contents);
    if (varies && (has_alpha_bytes(contents, UINT8_MAX) || has_alpha_bytes(contents, 0)))
        return "probably raw RGBA with 4 bytes a colour";
    if (varies && contents.size % 3 == 0) return rgb;
    /* A copy of palette memory may have anything in the spare bit, but it comes in whole banks. */
    return varies && contents.size % BANK_BYTES ? unknown : NULL;
}

static bool read_plausible_raw(PaletteReader *reader, Bytes contents) {
    const char *instead = what_raw_is_instead(contents);
    if (instead) return palette_refuse_format(reader, instead);
    if (spare_bit_varies(contents))
        report_warning(reader->report, &reader->place,
                       "it is read as raw RGB555, but only some of its colours have bit 15 set, "
                       "so it may be in another format");
    return read_raw(reader, contents);
}

/* Formats are tried from the surest sign to the weakest. */
static bool read_any(PaletteReader *reader, Bytes contents) {
    if (!contents.size) return palette_refuse(reader, "the file is empty");
    if (is_png(contents)) return read_png(reader, contents);
    Bytes colors = {0};
    if (find_spr_colors(reader, contents, &colors)) return read_raw(reader, colors);
    PaletteFormat *read_table = palette_table_format(contents);
    if (read_table) return read_table(reader, contents);
    const Signature *other = signature_find(contents);
    if (other && other->remedy)
        return palette_refuse(reader, "it is %s; %s", other->name, other->remedy);
    if (other) return palette_refuse_format(reader, other->name);
    Bytes text = encoding_to_utf8(reader->arena, contents);
    if (palette_is_text(text)) return palette_read_text(reader, text);
    if (palette_has_act_size(contents)) return palette_read_act(reader, contents);
    return read_plausible_raw(reader, contents);
}

bool palette_load(Arena *arena, const char *path, PaletteFile *palette, Report *report) {
    *palette = (PaletteFile){0};
    PaletteReader reader = {arena_child(arena), {.file = path}, palette, report};
    Bytes contents = {0};
    bool loaded = file_read(reader.arena, path, IMAGE_MAX_FILE_BYTES, &contents, report) &&
                  read_any(&reader, contents);
    arena_destroy(reader.arena);
    if (!loaded) return false;
    return palette->count > 1 ||
           palette_refuse(&reader, "it has no colour besides entry 0, which is transparent");
}
