/* Fingerprints of contents, for telling what has changed. */
#ifndef BATCH_DIGEST_H
#define BATCH_DIGEST_H

#include "base/bytes.h"

typedef struct {
    uint64_t low, high;
} Digest;

static inline bool digest_equal(Digest a, Digest b) {
    return a.low == b.low && a.high == b.high;
}

Digest digest_bytes(Bytes bytes);

/* Of a file's contents, or of a folder's names. All zero for what cannot be read. */
Digest digest_path(Arena *arena, const char *path);

/* Of this very code, so that two builds of one release differ too. False if it is unknown. */
bool digest_tool(Arena *arena, Digest *digest);

#endif
