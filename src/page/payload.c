#include "page/payload.h"

#include <string.h>
#include <zlib.h>

enum { WORD_BYTES = 4, QUICK_COMPRESSION = 2 };

void put_ints(Buffer *out, const int *values, int count) {
    uint8_t *at = buffer_extend(out, (size_t)count * WORD_BYTES);
    for (int i = 0; i < count; i++, at += WORD_BYTES) store_u32(at, (uint32_t)values[i]);
}

void put_floats(Buffer *out, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        buffer_u32(out, bits);
    }
}

static Bytes deflated(Arena *arena, Bytes plain) {
    uLongf size = compressBound((uLong)plain.size);
    uint8_t *data = arena_alloc_raw(arena, size, 1);
    /* With that much room, it can fail only for want of memory. */
    if (compress2(data, &size, plain.data, (uLong)plain.size, QUICK_COMPRESSION) != Z_OK)
        arena_exhausted();
    return (Bytes){data, size};
}

Bytes payload_encode(Payload *payload) {
    payload_blob(payload, buffer_bytes(payload->json.out));
    const Bytes *blobs = payload->blobs.keys.items;
    int count = payload->blobs.keys.count;
    Buffer out = {.arena = payload->arena};
    buffer_u32(&out, (uint32_t)count);
    for (int i = 0; i < count; i++) buffer_u32(&out, (uint32_t)blobs[i].size);
    for (int i = 0; i < count; i++) {
        buffer_append(&out, blobs[i].data, blobs[i].size);
        buffer_extend(&out, -blobs[i].size % WORD_BYTES);
    }
    return deflated(payload->arena, buffer_bytes(&out));
}
