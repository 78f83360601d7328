#include "exporters/nds.h"

#include <string.h>

/* Where things are in the header. */
enum {
    TITLE_AT = 0x00,
    GAME_CODE_AT = 0x0C,
    CAPACITY_AT = 0x14,
    ARM9_AT = 0x20,
    ARM7_AT = 0x30,
    USED_SIZE_AT = 0x80,
    HEADER_SIZE_AT = 0x84,
    LOGO_AT = 0xC0,
    LOGO_CRC_AT = 0x15C,
    HEADER_CRC_AT = 0x15E,
    HEADER_SIZE = 0x200
};

enum {
    TITLE_LENGTH = 12,
    ARM9_ADDRESS = 0x02000000,
    ARM7_ADDRESS = 0x037F8000,
    SECTOR = 0x200,
    FIRST_ARM7_OFFSET = 0x8000, /* a card cannot be read below this once it has booted */
    SMALLEST_CAPACITY = 128 * 1024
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
static void finish_header(uint8_t *header, const char *title, size_t used) {
    memcpy(header + TITLE_AT, title, strnlen(title, TITLE_LENGTH));
    memset(header + GAME_CODE_AT, '#', 4); /* by custom, homebrew's code */
    while ((size_t)SMALLEST_CAPACITY << header[CAPACITY_AT] < used) header[CAPACITY_AT]++;
    store_u32(header + USED_SIZE_AT, (uint32_t)used);
    store_u32(header + HEADER_SIZE_AT, HEADER_SIZE);
    store_u16(header + LOGO_CRC_AT, crc16(header + LOGO_AT, LOGO_CRC_AT - LOGO_AT));
    store_u16(header + HEADER_CRC_AT, crc16(header, HEADER_CRC_AT));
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

bool encode_nds(Arena *arena, const char *title, Bytes program, const Bytes *parts, int part_count,
                Bytes *rom, Report *report) {
    size_t needed = in_whole_words(program.size) + table_size(part_count);
    for (int i = 0; i < part_count; i++) needed += in_whole_words(parts[i].size);
    if (needed > NDS_MAX_ARM9_BYTES)
        return report_error(report, S2S_KIND_LIMIT, NULL,
                            "the program and its files take %zu KB, but the DS loads at most %d "
                            "KB; put fewer in one ROM, or convert them with a smaller --size",
                            (needed + 1023) / 1024, NDS_MAX_ARM9_BYTES / 1024);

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
    finish_header(out.data, title, out.size);
    *rom = buffer_bytes(&out);
    return true;
}
