#include "importers/image/finder.h"

#include "base/paths.h"
#include "base/system.h"
#include "base/text.h"

#include <utf8proc.h>

enum { FINAL_SIGMA = 0x3C2, SIGMA = 0x3C3 };

/* The next part of a path, passing separators and "."; NULL at the end. */
static const char *next_part(Arena *arena, const char **at) {
    for (;;) {
        const char *start = *at + strspn(*at, "/\\");
        size_t length = strcspn(start, "/\\");
        *at = start + length;
        if (!length) return NULL;
        if (length > 1 || *start != '.') return arena_strndup(arena, start, length);
    }
}

/* Full case folding would go further than Windows does, and take "Maße" for "Masse". */
static const char *small_and_decomposed(Arena *arena, Bytes text) {
    utf8proc_ssize_t size = (utf8proc_ssize_t)text.size;
    utf8proc_ssize_t count = utf8proc_decompose(text.data, size, NULL, 0, UTF8PROC_DECOMPOSE);
    utf8proc_int32_t *characters = NEW_ARRAY(arena, utf8proc_int32_t, count);
    utf8proc_decompose(text.data, size, characters, count, UTF8PROC_DECOMPOSE);
    Buffer out = {.arena = arena};
    for (int i = 0; i < count; i++)
        utf8_append(&out, characters[i] == FINAL_SIGMA ? SIGMA : utf8proc_tolower(characters[i]));
    return buffer_text(&out);
}

const char *fold_name(Arena *arena, const char *name) {
    Buffer out = {.arena = arena};
    for (const char *at; (at = next_part(arena, &name));) {
        if (out.size) buffer_u8(&out, '/');
        for (const char *end = at + strlen(at); at < end;) {
            int character = utf8_next(&at, end);
            /* Old zip archives leave names in Latin-1. */
            utf8_append(&out, character == NOT_UTF8 ? (unsigned char)at[-1] : character);
        }
    }
    return small_and_decomposed(arena, buffer_bytes(&out));
}

const char *folder_prefix(Arena *arena, const char *path) {
    return arena_strndup(arena, path, (size_t)(path_name(path) - path));
}

void finder_record(PathFinder *finder, const char *path, bool was_read) {
    Names *names = was_read ? finder->dependencies.inputs : finder->dependencies.probes;
    int *recorded = table_text_slot(&finder->recorded, path);
    if (names && *recorded == TABLE_ABSENT) *PUSH(finder->arena, names) = path;
    *recorded = true;
}

Names finder_list(PathFinder *finder, const char *folder) {
    if (!*folder) folder = ".";
    finder_record(finder, folder, false);
    Names names = {0};
    path_list_folder(finder->arena, folder, &names); /* one that cannot be listed holds nothing */
    return names;
}

PathFinder finder_create(Arena *arena, Dependencies dependencies) {
    Table empty = {.arena = arena};
    return (PathFinder){arena, dependencies, empty, empty, empty, {0}};
}

static const char *entry_key(Arena *arena, const char *folder, const char *name) {
    return arena_printf(arena, "%s%s", folder, fold_name(arena, name));
}

static void index_folder(PathFinder *finder, const char *folder) {
    int *listed = table_text_slot(&finder->listed, folder);
    if (*listed != TABLE_ABSENT) return;
    *listed = true;
    Names names = finder_list(finder, folder);
    for (int i = names.count - 1; i >= 0; i--) {
        *table_text_slot(&finder->entries, entry_key(finder->arena, folder, names.items[i])) =
            finder->paths.count;
        *PUSH(finder->arena, &finder->paths) =
            arena_printf(finder->arena, "%s%s", folder, names.items[i]);
    }
}

static const char *find_entry(PathFinder *finder, const char *folder, const char *name) {
    const char *exact = arena_printf(finder->arena, "%s%s", folder, name);
    if (!system_status(exact).error) return exact;
    finder_record(finder, exact, false);
    index_folder(finder, folder);
    int found = table_find_text(&finder->entries, entry_key(finder->arena, folder, name));
    return found < 0 ? NULL : finder->paths.items[found];
}

static const char *find_relative(PathFinder *finder, const char *folder, const char *name) {
    const char *path = NULL;
    for (const char *part; (part = next_part(finder->arena, &name));) {
        path = find_entry(finder, path ? arena_printf(finder->arena, "%s/", path) : folder, part);
        if (!path) break;
    }
    return path;
}

const char *finder_find(PathFinder *finder, const char *folder, const char *name) {
    const char *path = find_relative(finder, folder, name);
    /* "C:/art/hero/arm.png" names the artist's disk: take the longest ending that is here. */
    bool has_drive = *name && name[1] == ':';
    while (!path && has_drive && next_part(finder->arena, &name))
        path = find_relative(finder, folder, name);
    return path;
}
