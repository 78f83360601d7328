/* Binary files that hold a table of colours with 8 or 16 bits a channel. */
#include "importers/palette/palette_formats.h"
#include "importers/text/signature.h"

enum { ACT_TABLE_BYTES = 768, ACT_TRAILER_BYTES = 4 };
enum { ACO_HEADER_BYTES = 4, ACO_ENTRY_BYTES = 10, ACO_SPACE_RGB = 0 };
enum { RIFF_FIRST_CHUNK = 12, RIFF_CHUNK_HEADER_BYTES = 8 };
enum { BMP_INFO = 14, BMP_DEPTH = 28, BMP_COLORS_USED = 46, BMP_HEADERS_BYTES = 54 };
enum { GIF_FLAGS = 10, GIF_TABLE = 13, GIF_HAS_TABLE = 0x80, GIF_TABLE_BITS = 7 };

typedef struct {
    const char *format;
    size_t start, count, stride;
    bool blue_first;
} ColorTable;

static unsigned load_big_u16(const uint8_t *at) {
    return (unsigned)at[0] << 8 | at[1];
}

static bool read_table(PaletteReader *reader, Bytes contents, ColorTable table) {
    if (table.start > contents.size || table.count > (contents.size - table.start) / table.stride)
        return palette_refuse(reader, "this %s is cut short", table.format);
    for (size_t i = 0; i < table.count; i++) {
        const uint8_t *at = contents.data + table.start + i * table.stride;
        int red = table.blue_first ? 2 : 0;
        if (!palette_add_rgb(reader, at[red], at[1], at[2 - red])) return false;
    }
    return true;
}

bool palette_has_act_size(Bytes contents) {
    return contents.size == ACT_TABLE_BYTES || contents.size == ACT_TABLE_BYTES + ACT_TRAILER_BYTES;
}

/* The optional trailer holds the number of colours in use and the transparent one's index. */
bool palette_read_act(PaletteReader *reader, Bytes contents) {
    unsigned count = PALETTE_MAX_COLORS, transparent = 0;
    if (contents.size > ACT_TABLE_BYTES) {
        count = load_big_u16(contents.data + ACT_TABLE_BYTES);
        transparent = load_big_u16(contents.data + ACT_TABLE_BYTES + 2);
    }
    if (count > PALETTE_MAX_COLORS)
        return palette_refuse(reader, "this Photoshop colour table claims %u colours", count);
    if (transparent && transparent < count)
        report_warning(reader->report, &reader->place,
                       "its transparent colour is entry %u, but the console's is entry 0; move it "
                       "there, or it may be drawn",
                       transparent);
    return read_table(reader, contents, (ColorTable){"Photoshop colour table", 0, count, 3, false});
}

/* Version 1 has no signature, but its size follows from its count. Photoshop adds the same colours
 * again as version 2, with names. */
static bool is_aco(Bytes contents) {
    if (contents.size < ACO_HEADER_BYTES || load_big_u16(contents.data) != 1) return false;
    unsigned count = load_big_u16(contents.data + 2);
    size_t end = ACO_HEADER_BYTES + (size_t)count * ACO_ENTRY_BYTES;
    if (contents.size < end + ACO_HEADER_BYTES) return count && contents.size == end;
    return count && load_big_u16(contents.data + end) == 2 &&
           load_big_u16(contents.data + end + 2) == count;
}

static bool read_aco(PaletteReader *reader, Bytes contents) {
    for (size_t i = 0; i < load_big_u16(contents.data + 2); i++) {
        const uint8_t *at = contents.data + ACO_HEADER_BYTES + i * ACO_ENTRY_BYTES;
        if (load_big_u16(at) != ACO_SPACE_RGB)
            return palette_refuse(
                reader, "entry %zu of these Photoshop swatches is not RGB; save them as .act", i);
        if (!palette_add_rgb(reader, at[2], at[4], at[6])) return false;
    }
    return true;
}

/* The data chunk holds a version, a count, and four bytes a colour. */
static bool read_riff(PaletteReader *reader, Bytes contents) {
    for (uint64_t at = RIFF_FIRST_CHUNK; at + RIFF_CHUNK_HEADER_BYTES + 4 <= contents.size;) {
        size_t body = (size_t)at + RIFF_CHUNK_HEADER_BYTES;
        if (signature_at(contents, (size_t)at, "data"))
            return read_table(reader, contents,
                              (ColorTable){"RIFF palette", body + 4,
                                           load_u16(contents.data + body + 2), 4, false});
        uint64_t size = load_u32(contents.data + at + 4);
        at = body + size + size % 2;
    }
    return palette_refuse(reader, "this RIFF palette has no colours");
}

/* Two letters could be a colour, so the size of the second header has to be right too. */
static bool is_bmp(Bytes contents) {
    if (!signature_at(contents, 0, "BM") || contents.size < BMP_INFO + 4) return false;
    uint32_t size = load_u32(contents.data + BMP_INFO);
    return size == 12 || size == 40 || size == 52 || size == 56 || size == 108 || size == 124;
}

static bool read_bmp(PaletteReader *reader, Bytes contents) {
    size_t start = BMP_INFO + load_u32(contents.data + BMP_INFO);
    if (start < BMP_HEADERS_BYTES) return palette_refuse_format(reader, "an OS/2 BMP");
    if (contents.size < start) return palette_refuse(reader, "this BMP is cut short");
    unsigned depth = load_u16(contents.data + BMP_DEPTH);
    if (depth > 8) return palette_refuse(reader, "this BMP is not indexed; save it as a PNG");
    size_t used = load_u32(contents.data + BMP_COLORS_USED);
    return read_table(reader, contents,
                      (ColorTable){"BMP", start, used ? used : 1U << depth, 4, true});
}

static bool read_gif(PaletteReader *reader, Bytes contents) {
    unsigned flags = contents.size > GIF_FLAGS ? contents.data[GIF_FLAGS] : 0;
    if (!(flags & GIF_HAS_TABLE))
        return palette_refuse(reader, "this GIF has no global colour table; save it as a PNG");
    return read_table(reader, contents,
                      (ColorTable){"GIF", GIF_TABLE, 2U << (flags & GIF_TABLE_BITS), 3, false});
}

PaletteFormat *palette_table_format(Bytes contents) {
    if (signature_at(contents, 0, "RIFF") && signature_at(contents, 8, "PAL ")) return read_riff;
    if (signature_at(contents, 0, "GIF8")) return read_gif;
    if (is_bmp(contents)) return read_bmp;
    return is_aco(contents) ? read_aco : NULL;
}
