#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char *target;    /* the path, with links followed */
    char *temporary; /* NULL when there is nothing to rename */
    bool unchanged, created;
} Replacement;

static const char *read_into(const char *path, uint8_t *data, size_t *size) {
    /* O_NONBLOCK: the path may have become a pipe since it was examined. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return strerror(errno);
    size_t done = 0;
    ssize_t got = 1;
    while (done < *size && (got = read(descriptor, data + done, *size - done)) > 0)
        done += (size_t)got;
    const char *cause = got < 0 ? strerror(errno) : NULL;
    close(descriptor);
    data[done] = 0;
    *size = done;
    return cause;
}

const char *file_try_read(Arena *arena, const char *path, size_t limit, Bytes *contents) {
    struct stat status;
    if (stat(path, &status)) return strerror(errno);
    if (S_ISDIR(status.st_mode)) return "it is a folder";
    if (!S_ISREG(status.st_mode)) return "it is not a regular file";
    if ((uintmax_t)status.st_size > limit)
        return arena_printf(arena, "it has %jd bytes, and the limit is %zu",
                            (intmax_t)status.st_size, limit);
    size_t size = (size_t)status.st_size;
    uint8_t *data = arena_alloc_raw(arena, size + 1, 1);
    const char *cause = read_into(path, data, &size);
    *contents = (Bytes){data, size};
    return cause;
}

bool file_read(Arena *arena, const char *path, size_t limit, Bytes *contents, Report *report) {
    const char *cause = file_try_read(arena, path, limit, contents);
    return !cause ||
           report_error(report, S2S_KIND_IO, &(Place){.file = path}, "cannot read it: %s", cause);
}

static bool already_holds(Arena *arena, const char *path, Bytes contents) {
    Arena *scratch = arena_child(arena);
    Bytes old = {0};
    bool same = !file_try_read(scratch, path, contents.size, &old) && old.size == contents.size &&
                (!old.size || !memcmp(old.data, contents.data, old.size));
    arena_destroy(scratch);
    return same;
}

static Replacement prepare(Arena *arena, const OutputFile *file) {
    static atomic_uint serial;
    char resolved[PATH_MAX];
    Replacement replacement = {
        .target = arena_strdup(arena, realpath(file->path, resolved) ? resolved : file->path),
        .unchanged = already_holds(arena, file->path, file->contents)};
    struct stat status;
    bool special = !stat(file->path, &status) && !S_ISREG(status.st_mode);
    if (replacement.unchanged || special) return replacement;
    const char *slash = strrchr(replacement.target, '/');
    int folder_length = slash ? (int)(slash - replacement.target) + 1 : 0;
    replacement.temporary = arena_printf(arena, "%.*s.scml2spr-%ld-%u.tmp", folder_length,
                                         replacement.target, (long)getpid(), serial++);
    return replacement;
}

/* Returns 0 or an errno value. */
static int write_contents(Replacement *replacement, Bytes contents) {
    const char *path = replacement->temporary ? replacement->temporary : replacement->target;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) return errno;
    replacement->created = replacement->temporary != NULL;
    int error = 0;
    for (size_t done = 0; done < contents.size && !error;) {
        ssize_t put = write(descriptor, contents.data + done, contents.size - done);
        if (put >= 0) done += (size_t)put;
        if (put < 0 && errno != EINTR) error = errno;
    }
    return close(descriptor) && !error ? errno : error;
}

static bool cannot_write(Report *report, const char *path, int error) {
    return report_error(report, S2S_KIND_IO, &(Place){.file = path}, "cannot write it: %s",
                        strerror(error));
}

bool file_write_all(Arena *arena, const OutputFile *files, int count, Report *report) {
    Replacement *replacements = NEW_ARRAY(arena, Replacement, count);
    for (int i = 0; i < count; i++) replacements[i] = prepare(arena, &files[i]);
    bool ok = true;
    for (int i = 0; i < count && ok; i++) {
        if (replacements[i].unchanged) continue;
        int error = write_contents(&replacements[i], files[i].contents);
        if (error) ok = cannot_write(report, files[i].path, error);
    }
    for (int i = 0; i < count; i++) {
        if (!replacements[i].created) continue;
        if (ok && rename(replacements[i].temporary, replacements[i].target))
            ok = cannot_write(report, files[i].path, errno);
        if (!ok) unlink(replacements[i].temporary);
    }
    return ok;
}

bool file_write(Arena *arena, const char *path, Bytes contents, Report *report) {
    return file_write_all(arena, &(OutputFile){path, contents}, 1, report);
}

bool file_make_folder(Arena *arena, const char *path, Report *report) {
    char *partial = arena_printf(arena, "%s/", path);
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        int error = mkdir(partial, 0777) ? errno : 0;
        struct stat status;
        if (error && (stat(partial, &status) || !S_ISDIR(status.st_mode)))
            return report_error(report, S2S_KIND_IO, &(Place){.file = partial},
                                "cannot make the folder: %s", strerror(error));
        *slash = '/';
    }
    return true;
}

bool file_is_same(const char *path, const char *other) {
    struct stat a, b;
    return !stat(path, &a) && !stat(other, &b) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
