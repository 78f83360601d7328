#include "base/file.h"

#include "base/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PERMISSIONS = 0777, NEW_FILE_PERMISSIONS = 0666 };

typedef enum { LEAVE_ALONE, REPLACE, WRITE_IN_PLACE } Method;

/* How one output gets to its path. */
typedef struct {
    Method method;
    const char *target; /* the path, with links followed */
    bool linked;
    int descriptor;        /* of this process, if the path names one; or -1 */
    int permissions;       /* of the file that is replaced, or -1 */
    const char *temporary; /* for REPLACE */
    bool created;          /* the temporary file */
} Delivery;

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

static Delivery prepare(Arena *arena, const OutputFile *file) {
    static atomic_uint serial;
    struct stat status;
    Delivery delivery = {WRITE_IN_PLACE, path_destination(arena, file->path), .permissions = -1};
    delivery.linked = !lstat(file->path, &status) && S_ISLNK(status.st_mode);
    delivery.descriptor = path_descriptor(arena, delivery.target);
    int error = stat(file->path, &status) ? errno : 0;
    /* A path that cannot be a file, such as a loop of links, is left for `open` to explain. */
    bool plain = error ? error == ENOENT && *path_name(file->path) : S_ISREG(status.st_mode);
    if (!plain || delivery.descriptor >= 0) return delivery;
    if (!error) delivery.permissions = (int)(status.st_mode & PERMISSIONS);
    delivery.method = already_holds(arena, file->path, file->contents) ? LEAVE_ALONE : REPLACE;
    delivery.temporary =
        arena_printf(arena, "%s/.scml2spr-%ld-%u.tmp", path_folder(arena, delivery.target),
                     (long)getpid(), serial++);
    return delivery;
}

/* This and the next three return 0 or an errno value. */
static int write_bytes(int descriptor, Bytes contents) {
    for (size_t done = 0; done < contents.size;) {
        ssize_t put = write(descriptor, contents.data + done, contents.size - done);
        if (put >= 0) done += (size_t)put;
        if (put < 0 && errno != EINTR) return errno;
    }
    return 0;
}

static int write_and_close(int descriptor, Bytes contents) {
    int error = write_bytes(descriptor, contents);
    return close(descriptor) && !error ? errno : error;
}

static int write_temporary(Delivery *delivery, Bytes contents) {
    bool inherits = delivery->permissions >= 0;
    mode_t mode = inherits ? (mode_t)delivery->permissions : NEW_FILE_PERMISSIONS;
    unlink(delivery->temporary); /* a killed process may have had the same id */
    int descriptor = open(delivery->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0) return errno;
    delivery->created = true;
    /* This undoes the umask. It fails on file systems with no permissions to keep, such as FAT. */
    if (inherits) fchmod(descriptor, mode);
    return write_and_close(descriptor, contents);
}

static int write_in_place(const Delivery *delivery, const OutputFile *file) {
    /* Opening a descriptor's file again would lose its position, and whether it appends. */
    if (delivery->descriptor >= 0) return write_bytes(delivery->descriptor, file->contents);
    int descriptor = open(file->path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    return descriptor < 0 ? errno : write_and_close(descriptor, file->contents);
}

static bool check_written(Report *report, const OutputFile *file, int error) {
    return !error || report_error(report, S2S_KIND_IO, &(Place){.file = file->path},
                                  "cannot write it: %s", strerror(error));
}

static bool check_links_differ(const OutputFile *files, const Delivery *deliveries, int count,
                               Report *report) {
    for (int i = 0; i < count; i++) {
        if (!deliveries[i].linked || deliveries[i].method == WRITE_IN_PLACE) continue;
        for (int j = 0; j < count; j++)
            if (j != i && !strcmp(deliveries[i].target, deliveries[j].target))
                return report_error(report, S2S_KIND_IO, &(Place){.file = files[i].path},
                                    "it is a link to the same file as the output %s; give each "
                                    "its own",
                                    files[j].path);
    }
    return true;
}

bool file_write_all(Arena *arena, const OutputFile *files, int count, Report *report) {
    Delivery *deliveries = NEW_ARRAY(arena, Delivery, count);
    for (int i = 0; i < count; i++) deliveries[i] = prepare(arena, &files[i]);
    bool ok = check_links_differ(files, deliveries, count, report);
    for (int i = 0; i < count && ok; i++)
        if (deliveries[i].method == REPLACE)
            ok = check_written(report, &files[i],
                               write_temporary(&deliveries[i], files[i].contents));
    /* These cannot be taken back, so they wait until the others are known to fit. */
    for (int i = 0; i < count && ok; i++)
        if (deliveries[i].method == WRITE_IN_PLACE)
            ok = check_written(report, &files[i], write_in_place(&deliveries[i], &files[i]));
    for (int i = 0; i < count; i++) {
        if (!deliveries[i].created) continue;
        if (ok && rename(deliveries[i].temporary, deliveries[i].target))
            ok = check_written(report, &files[i], errno);
        if (!ok) unlink(deliveries[i].temporary);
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
