#include "base/intern.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static int *slot_for(const Interner *table, const void *key, size_t size) {
    size_t mask = (size_t)table->slot_count - 1;
    for (size_t at = XXH3_64bits(key, size) & mask;; at = (at + 1) & mask) {
        if (!table->slots[at]) return &table->slots[at];
        Bytes held = table->keys.items[table->slots[at] - 1];
        if (held.size == size && !memcmp(held.data, key, size)) return &table->slots[at];
    }
}

static void grow(Interner *table) {
    table->slot_count = table->slot_count ? table->slot_count * 4 : 64;
    table->slots = NEW_ARRAY(table->arena, int, table->slot_count);
    for (int i = 0; i < table->keys.count; i++)
        *slot_for(table, table->keys.items[i].data, table->keys.items[i].size) = i + 1;
}

int intern_find(const Interner *table, const void *key, size_t size) {
    return table->slot_count ? *slot_for(table, key, size) - 1 : -1;
}

int intern_add(Interner *table, const void *key, size_t size) {
    if (table->keys.count * 2 >= table->slot_count) grow(table);
    int *slot = slot_for(table, key, size);
    if (!*slot) {
        *PUSH(table->arena, &table->keys) = (Bytes){arena_copy(table->arena, key, size, 1), size};
        *slot = table->keys.count;
    }
    return *slot - 1;
}
