#include "exporters/nds/nds.h"

#include "base/text.h"

#include <string.h>

/* Where things are in the header. */
enum {
    TITLE_AT = 0x00,
    GAME_CODE_AT = 0x0C,
    CAPACITY_AT = 0x14,
    ARM9_AT = 0x20,
    ARM7_AT = 0x30,
    BANNER_AT = 0x68,
    USED_SIZE_AT = 0x80,
    HEADER_SIZE_AT = 0x84,
    LOGO_AT = 0xC0,
    LOGO_CRC_AT = 0x15C,
    HEADER_CRC_AT = 0x15E,
    HEADER_SIZE = 0x200
};

/* The banner. Each version after the first adds a language, and a CRC that covers it. */
enum {
    BANNER_VERSION = 3,
    FIRST_LANGUAGES = 6,
    LANGUAGES = FIRST_LANGUAGES + BANNER_VERSION - 1,
    ICON_TILES_AT = 0x20,
    ICON_PALETTE_AT = 0x220,
    TITLES_AT = 0x240,
    TITLE_BYTES = 0x100,
    BANNER_SIZE = 0x1240
};

/* Menus show the last line of a title as the maker. */
static const char maker_line[] = "\nscml2spr";

enum {
    ARM9_ADDRESS = 0x02000000,
    ARM7_ADDRESS = 0x037F8000,
    SECTOR = 0x200,
    FIRST_ARM7_OFFSET = 0x8000, /* a card cannot be read below this once it has booted */
    SMALLEST_CAPACITY = 128 * KB
};

/* The BIOS call that halts, and a branch back to it. */
static const uint32_t sleeping_arm7[] = {0xEF060000, 0xEAFFFFFD};

/* CRC-16/MODBUS, as the BIOS computes it. */
static unsigned crc16(const uint8_t *data, size_t size) {
    unsigned crc = 0xFFFF;
    for (size_t i = 0; i < size; i++) {
        crc ^= data[i];
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xA001 : 0);
    }
    return crc;
}

static void pad_to_multiple(Buffer *out, size_t step) {
    buffer_extend(out, (step - out->size % step) % step);
}

/* Records that the bytes from `offset` to the end are a program, entered at its first word. */
static void describe_program(Buffer *out, size_t field, size_t offset, uint32_t address) {
    store_u32(out->data + field, (uint32_t)offset);
    store_u32(out->data + field + 4, address);
    store_u32(out->data + field + 8, address);
    store_u32(out->data + field + 12, (uint32_t)(out->size - offset));
}

/* The logo is Nintendo's, so its place stays blank. */
static void finish_header(uint8_t *header, size_t used) {
    memcpy(header + TITLE_AT, "SCML2SPR", sizeof "SCML2SPR");
    memset(header + GAME_CODE_AT, '#', 4); /* by custom, homebrew's code */
    while ((size_t)SMALLEST_CAPACITY << header[CAPACITY_AT] < used) header[CAPACITY_AT]++;
    store_u32(header + USED_SIZE_AT, (uint32_t)used);
    store_u32(header + HEADER_SIZE_AT, HEADER_SIZE);
    store_u16(header + LOGO_CRC_AT, crc16(header + LOGO_AT, LOGO_CRC_AT - LOGO_AT));
    store_u16(header + HEADER_CRC_AT, crc16(header, HEADER_CRC_AT));
}

static void write_icon(uint8_t *banner, const NdsIcon *icon) {
    for (int y = 0; y < ICON_SIDE; y++)
        for (int x = 0; x < ICON_SIDE; x++)
            banner[ICON_TILES_AT + tiled_offset(ICON_SIDE, x, y) / 2] |=
                (uint8_t)(icon->indices[y][x] << x % 2 * 4);
    for (size_t i = 0; i < ICON_COLOURS; i++)
        store_u16(banner + ICON_PALETTE_AT + 2 * i, icon->palette[i]);
}

/* A menu takes each 16 bits as a character, and would obey a line break in the name. */
static void write_title(uint8_t *at, const char *title) {
    const char *end = title + strlen(title);
    const uint8_t *limit = at + TITLE_BYTES - 2 * sizeof maker_line;
    for (; title < end && at < limit; at += 2) {
        int character = utf8_next(&title, end);
        store_u16(at, character >= ' ' && character <= 0xFFFF ? (unsigned)character : '?');
    }
    for (size_t i = 0; i < sizeof maker_line; i++) store_u16(at + 2 * i, (uint8_t)maker_line[i]);
}

static void append_banner(Buffer *out, const NdsBanner *contents) {
    store_u32(out->data + BANNER_AT, (uint32_t)out->size);
    uint8_t *banner = buffer_extend(out, BANNER_SIZE);
    store_u16(banner, BANNER_VERSION);
    write_icon(banner, &contents->icon);
    for (size_t language = 0; language < LANGUAGES; language++)
        write_title(banner + TITLES_AT + language * TITLE_BYTES, contents->title);
    for (size_t version = 1; version <= BANNER_VERSION; version++) {
        size_t end = TITLES_AT + (FIRST_LANGUAGES + version - 1) * TITLE_BYTES;
        store_u16(banner + 2 * version, crc16(banner + ICON_TILES_AT, end - ICON_TILES_AT));
    }
}

static size_t in_whole_words(size_t size) {
    return (size + 3) / 4 * 4;
}

static size_t table_size(int part_count) {
    return 4 + 8 * (size_t)part_count;
}

static void append_payload(Buffer *out, const Bytes *parts, int part_count) {
    size_t offset = table_size(part_count);
    buffer_u32(out, (uint32_t)part_count);
    for (int i = 0; i < part_count; i++) {
        buffer_u32(out, (uint32_t)offset);
        buffer_u32(out, (uint32_t)parts[i].size);
        offset += in_whole_words(parts[i].size);
    }
    for (int i = 0; i < part_count; i++) {
        buffer_append(out, parts[i].data, parts[i].size);
        pad_to_multiple(out, 4);
    }
}

bool encode_nds(Arena *arena, const NdsBanner *banner, Bytes program, const Bytes *parts,
                int part_count, Bytes *rom, Report *report) {
    size_t needed = in_whole_words(program.size) + table_size(part_count);
    for (int i = 0; i < part_count; i++) needed += in_whole_words(parts[i].size);
    if (needed > NDS_MAX_ARM9_BYTES)
        return report_error(report, S2S_KIND_LIMIT, NULL,
                            "the program and its files take %zu KB, but the DS loads at most %d "
                            "KB; put fewer in one ROM, or convert them with a smaller --size",
                            (needed + KB - 1) / KB, NDS_MAX_ARM9_BYTES / KB);

    Buffer out = {.arena = arena};
    buffer_extend(&out, HEADER_SIZE);
    buffer_append(&out, program.data, program.size);
    pad_to_multiple(&out, 4);
    append_payload(&out, parts, part_count);
    describe_program(&out, ARM9_AT, HEADER_SIZE, ARM9_ADDRESS);

    pad_to_multiple(&out, out.size < FIRST_ARM7_OFFSET ? FIRST_ARM7_OFFSET : SECTOR);
    size_t arm7_offset = out.size;
    buffer_u32(&out, sleeping_arm7[0]);
    buffer_u32(&out, sleeping_arm7[1]);
    describe_program(&out, ARM7_AT, arm7_offset, ARM7_ADDRESS);

    pad_to_multiple(&out, SECTOR);
    append_banner(&out, banner);
    pad_to_multiple(&out, SECTOR);
    finish_header(out.data, out.size);
    *rom = buffer_bytes(&out);
    return true;
}
