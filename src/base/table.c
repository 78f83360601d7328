#include "base/table.h"

int table_find(const Table *table, const void *key, size_t size) {
    int found = intern_find(&table->keys, key, size);
    return found < 0 ? TABLE_ABSENT : table->numbers.items[found];
}

int *table_slot(Table *table, const void *key, size_t size) {
    table->keys.arena = table->arena;
    int found = intern_add(&table->keys, key, size);
    if (found == table->numbers.count) *PUSH(table->arena, &table->numbers) = TABLE_ABSENT;
    return &table->numbers.items[found];
}

int table_intern(Table *table, Names *names, const char *name) {
    int *position = table_text_slot(table, name);
    if (*position == TABLE_ABSENT) {
        *position = names->count;
        *PUSH(table->arena, names) = name;
    }
    return *position;
}
