#include "base/paths.h"

#include <dirent.h>
#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    while (length > 1 && path[length - 1] == '/') length--;
    return length ? arena_strndup(arena, path, length) : ".";
}

const char *path_join(Arena *arena, const char *folder, const char *path) {
    if (*path == '/' || !*folder || !strcmp(folder, ".")) return path;
    return arena_printf(arena, "%s%s%s", folder, *path_name(folder) ? "/" : "", path);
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
    char resolved[PATH_MAX];
    const char *folder = path_folder(arena, path), *name = path_name(path);
    if (realpath(folder, resolved))
        folder = arena_strdup(arena, resolved);
    else if (strcmp(folder, ".") != 0)
        folder = path_canonical(arena, folder);
    if (!strcmp(name, "..")) return path_folder(arena, folder);
    return strcmp(name, ".") != 0 ? path_join(arena, folder, name) : folder;
}

int path_descriptor(Arena *arena, const char *path) {
    const char *name = path_name(path);
    if (!*name || name[strspn(name, "0123456789")]) return -1;
    long number = strtol(name, NULL, 10);
    bool is_descriptor = !strcmp(path_canonical(arena, path),
                                 path_canonical(arena, path_join(arena, "/dev/fd", name)));
    return is_descriptor && number <= INT_MAX ? (int)number : -1;
}

const char *path_destination(Arena *arena, const char *path) {
    for (int i = 0; i < MOST_LINKS && path_descriptor(arena, path) < 0; i++) {
        char text[PATH_MAX];
        ssize_t length = readlink(path, text, sizeof text);
        if (length < 0) break;
        path =
            path_join(arena, path_folder(arena, path), arena_strndup(arena, text, (size_t)length));
    }
    return path_canonical(arena, path);
}

bool path_matches_others(const char *path) {
    glob_t found = {0};
    bool others = !glob(path, GLOB_NOSORT, NULL, &found) &&
                  (found.gl_pathc > 1 || strcmp(found.gl_pathv[0], path) != 0);
    globfree(&found);
    return others;
}

bool path_is_folder(const char *path) {
    struct stat status;
    return !stat(path, &status) && S_ISDIR(status.st_mode);
}

typedef struct {
    Arena *arena;
    DIR *folder;
    Names *names;
} Listing;

static void read_names(void *context) {
    Listing *listing = context;
    for (const struct dirent *entry; (entry = readdir(listing->folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            *PUSH(listing->arena, listing->names) = arena_strdup(listing->arena, entry->d_name);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *path_list_folder(Arena *arena, const char *folder, Names *names) {
    *names = (Names){0};
    Listing listing = {arena, opendir(folder), names};
    if (!listing.folder) return strerror(errno);
    bool complete = arena_guard(read_names, &listing);
    closedir(listing.folder);
    if (!complete) arena_exhausted();
    if (names->count) qsort(names->items, (size_t)names->count, sizeof(char *), compare_names);
    return NULL;
}
