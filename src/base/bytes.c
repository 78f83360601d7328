#include "base/bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool bytes_equal(Bytes a, Bytes b) {
    return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}

const uint8_t *bytes_find(Bytes whole, const void *part, size_t size) {
    if (!size || size > whole.size) return NULL;
    const uint8_t *end = whole.data + (whole.size - size) + 1, *first = part;
    for (const uint8_t *at = whole.data; (at = memchr(at, *first, (size_t)(end - at))); at++)
        if (!memcmp(at, part, size)) return at;
    return NULL;
}

uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    size_t needed = buffer->size + size + 1;
    if (needed > buffer->capacity) {
        size_t capacity = needed > buffer->capacity * 2 ? needed + 64 : buffer->capacity * 2;
        uint8_t *moved = arena_alloc_raw(buffer->arena, capacity, 1);
        if (buffer->size) memcpy(moved, buffer->data, buffer->size);
        buffer->data = moved;
        buffer->capacity = capacity;
    }
    uint8_t *added = buffer->data + buffer->size;
    buffer->size += size;
    return memset(added, 0, size + 1);
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
    if (size) memcpy(buffer_extend(buffer, size), data, size);
}

void buffer_u8(Buffer *buffer, unsigned value) {
    *buffer_extend(buffer, 1) = (uint8_t)value;
}

void buffer_u16(Buffer *buffer, unsigned value) {
    store_u16(buffer_extend(buffer, 2), value);
}

void buffer_u32(Buffer *buffer, uint32_t value) {
    store_u32(buffer_extend(buffer, 4), value);
}

void buffer_puts(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = (char *)buffer_extend(buffer, length);
    va_start(arguments, format);
    vsnprintf(text, length + 1, format, arguments);
    va_end(arguments);
}
