/* A run of bytes, and a buffer that grows one: binary (little-endian) or text. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

bool bytes_equal(Bytes a, Bytes b);
/* Where `part` first occurs in `whole`, or NULL. */
const uint8_t *bytes_find(Bytes whole, const void *part, size_t size);

/* Start one as `Buffer out = {.arena = arena}`. A zero byte always follows the contents. */
typedef struct {
    Arena *arena;
    uint8_t *data;
    size_t size, capacity;
} Buffer;

/* Appends `size` zero bytes and returns them, valid until the next append. */
uint8_t *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_u8(Buffer *buffer, unsigned value);
void buffer_u16(Buffer *buffer, unsigned value);
void buffer_u32(Buffer *buffer, uint32_t value);
void buffer_puts(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...)
    __attribute__((format(PRINTF_DIALECT, 2, 3), nonnull(2)));

static inline Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->data, buffer->size};
}

static inline const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

static inline unsigned load_u16(const uint8_t *at) {
    return at[0] | (unsigned)at[1] << 8;
}

static inline uint32_t load_u32(const uint8_t *at) {
    return load_u16(at) | (uint32_t)load_u16(at + 2) << 16;
}

static inline void store_u16(uint8_t *at, unsigned value) {
    at[0] = (uint8_t)value;
    at[1] = (uint8_t)(value >> 8);
}

static inline void store_u32(uint8_t *at, uint32_t value) {
    store_u16(at, value & 0xFFFF);
    store_u16(at + 2, value >> 16);
}

#endif
