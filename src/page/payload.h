/* The data inside a page: JSON, which refers by number to blobs of little-endian bytes. Equal blobs
 * are stored once. web/payload.js reads it, and web/types.js describes the JSON. */
#ifndef PAGE_PAYLOAD_H
#define PAGE_PAYLOAD_H

#include "base/intern.h"
#include "exporters/json/json.h"
#include "page/page.h"

typedef struct {
    Arena *arena;
    Json json;
    Interner blobs;
} Payload;

static inline int payload_blob(Payload *payload, Bytes bytes) {
    return intern_add(&payload->blobs, bytes.size ? (const void *)bytes.data : "", bytes.size);
}

/* Append 32-bit values to a blob in the making. */
void put_ints(Buffer *out, const int *values, int count);
void put_floats(Buffer *out, const float *values, int count);
#define PUT_INTS(out, ...) put_ints((out), (int[]){__VA_ARGS__}, COUNT_OF(((int[]){__VA_ARGS__})))
#define PUT_FLOATS(out, ...)                                                                       \
    put_floats((out), (float[]){__VA_ARGS__}, COUNT_OF(((float[]){__VA_ARGS__})))

/* The number of blobs, each one's size, and the blobs, each padded to four bytes; all deflated. The
 * last blob is the JSON, which must be complete. */
Bytes payload_encode(Payload *payload);

#endif
