#include "base/paths.h"

#include "base/access_log.h"
#include "base/system.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINKS = 40 };

const char *path_name(const char *path) {
    path += system_root_length(path);
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path) {
    size_t length = (size_t)(path_name(path) - path), root = system_root_length(path);
    while (length > root && path[length - 1] == '/') length--;
    return length ? arena_strndup(arena, path, length) : ".";
}

const char *path_join(Arena *arena, const char *folder, const char *path) {
    if (system_root_length(path) || !*folder || !strcmp(folder, ".")) return path;
    char last = folder[strlen(folder) - 1];
    bool is_bare_drive = last == ':' && !*path_name(folder);
    return arena_printf(arena, "%s%s%s", folder, last == '/' || is_bare_drive ? "" : "/", path);
}

bool path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), wanted = strlen(extension);
    if (length < wanted) return false;
    for (path += length - wanted; *path; path++, extension++)
        if ((*path >= 'A' && *path <= 'Z' ? *path - 'A' + 'a' : *path) != *extension) return false;
    return true;
}

const char *path_with_extension(Arena *arena, const char *path, const char *extension) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    size_t length = dot && dot > name ? (size_t)(dot - path) : strlen(path);
    return arena_printf(arena, "%.*s%s", (int)length, path, extension);
}

const char *path_canonical(Arena *arena, const char *path) {
    const char *folder = path_folder(arena, path), *name = path_name(path);
    const char *resolved = system_real_path(arena, folder);
    if (resolved)
        folder = resolved;
    else if (strcmp(folder, ".") != 0 && strcmp(folder, path) != 0)
        folder = path_canonical(arena, folder);
    if (!strcmp(name, "..")) return path_folder(arena, folder);
    return strcmp(name, ".") != 0 ? path_join(arena, folder, name) : folder;
}

const char *path_destination(Arena *arena, const char *path) {
    for (int i = 0; i < MOST_LINKS; i++) {
        int descriptor = system_descriptor(arena, path);
        if (descriptor != NO_DESCRIPTOR) return arena_printf(arena, "/dev/fd/%d", descriptor);
        const char *link = system_read_link(arena, path);
        if (!link) break;
        path = path_join(arena, path_folder(arena, path), link);
    }
    return path_canonical(arena, path);
}

bool path_is_folder(const char *path) {
    return system_status(path).is_folder;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *path_list_folder(Arena *arena, const char *folder, Names *names) {
    *names = (Names){0};
    access_log_read(folder);
    int error = system_list_folder(arena, folder, names);
    if (names->count) qsort(names->items, (size_t)names->count, sizeof(char *), compare_names);
    return error ? system_error_text(error) : NULL;
}
