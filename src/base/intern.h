/* Numbers distinct runs of bytes from 0, in the order that they are first seen. */
#ifndef BASE_INTERN_H
#define BASE_INTERN_H

#include "base/bytes.h"

/* Start one as `Interner table = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    LIST(Bytes) keys;
    int *slots; /* a key's number plus one, or 0 */
    int slot_count;
} Interner;

/* The key's number, or -1 if it has not been added. */
int intern_find(const Interner *table, const void *key, size_t size);
/* The key's number. A new key is copied, and gets the number `keys.count` had. */
int intern_add(Interner *table, const void *key, size_t size);

#endif
