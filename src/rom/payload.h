/* The data that follows a program in its ROM: a table of parts, each at a multiple of 4. */
#ifndef ROM_PAYLOAD_H
#define ROM_PAYLOAD_H

#include <stdint.h>

typedef struct {
    uint32_t part_count;
    struct {
        uint32_t offset, size; /* from the start of the payload */
    } parts[];
} Payload;

extern const Payload rom_payload; /* placed by arm9.ld */

static inline const void *payload_part(int part) {
    return (const uint8_t *)&rom_payload + rom_payload.parts[part].offset;
}

#endif
