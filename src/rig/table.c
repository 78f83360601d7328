#include "rig/table.h"

#include <stdint.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_CAPACITY = 16 };

typedef struct TableEntry {
    const void *key; /* NULL in an empty entry */
    size_t size;
    uint32_t hash;
    int value;
} TableEntry;

static TableEntry *probe(const Table *table, const TableEntry *wanted) {
    for (size_t i = wanted->hash;; i++) {
        TableEntry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->key) return entry;
        if (entry->hash == wanted->hash && entry->size == wanted->size &&
            !memcmp(entry->key, wanted->key, wanted->size))
            return entry;
    }
}

static TableEntry entry_for(const void *key, size_t size) {
    return (TableEntry){key, size, (uint32_t)XXH3_64bits(key, size), TABLE_ABSENT};
}

static void grow(Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    table->entries = NEW_ARRAY(table->arena, TableEntry, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key) *probe(table, &old.entries[i]) = old.entries[i];
}

int table_find(const Table *table, const void *key, size_t size) {
    if (!table->count) return TABLE_ABSENT;
    TableEntry wanted = entry_for(key, size);
    const TableEntry *entry = probe(table, &wanted);
    return entry->key ? entry->value : TABLE_ABSENT;
}

int *table_slot(Table *table, const void *key, size_t size) {
    if (2 * table->count >= table->capacity) grow(table);
    TableEntry wanted = entry_for(key, size);
    TableEntry *entry = probe(table, &wanted);
    if (!entry->key) {
        wanted.key = arena_copy(table->arena, key, size, 1);
        *entry = wanted;
        table->count++;
    }
    return &entry->value;
}

int table_intern(Table *table, Names *names, const char *name) {
    int *position = table_text_slot(table, name);
    if (*position == TABLE_ABSENT) {
        *position = names->count;
        *PUSH(table->arena, names) = name;
    }
    return *position;
}
