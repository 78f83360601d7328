/* A hash table from runs of bytes to numbers. Start one as `Table table = {.arena = arena}`. */
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include "base/intern.h"
#include "base/names.h"

#include <string.h>

enum { TABLE_ABSENT = -1 };

typedef struct {
    Arena *arena;
    Interner keys;
    LIST(int) numbers; /* one for each key */
} Table;

/* The key's number, or TABLE_ABSENT. */
int table_find(const Table *table, const void *key, size_t size);
/* Where the key's number is kept, until the next call. A new key is copied, and starts as
 * TABLE_ABSENT. */
int *table_slot(Table *table, const void *key, size_t size);
/* The position of `name` in `names`, which `table` indexes. A new one is added, not copied. */
int table_intern(Table *table, Names *names, const char *name);

static inline int table_find_text(const Table *table, const char *key) {
    return table_find(table, key, strlen(key));
}

static inline int *table_text_slot(Table *table, const char *key) {
    return table_slot(table, key, strlen(key));
}

static inline int table_find_pair(const Table *table, int first, int second) {
    return table_find(table, (int[]){first, second}, 2 * sizeof(int));
}

static inline int *table_pair_slot(Table *table, int first, int second) {
    return table_slot(table, (int[]){first, second}, 2 * sizeof(int));
}

#endif
