#include "base/file.h"

#include "base/access_log.h"
#include "base/paths.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* A temporary file's name is this, its writer's process id, a serial number and ".tmp". */
static const char temporary_prefix[] = ".scml2spr-";

typedef enum { LEAVE_ALONE, REPLACE, WRITE_IN_PLACE } Method;

/* How one output gets to its path. */
typedef struct {
    Method method;
    const char *target; /* the path, with links followed */
    bool linked;
    int descriptor;        /* of this process, if the path names one */
    int permissions;       /* of the file that is replaced */
    const char *temporary; /* for REPLACE */
} Delivery;

const char *file_try_read(Arena *arena, const char *path, size_t limit, Bytes *contents) {
    access_log_read(path);
    FileStatus status = system_status(path);
    if (status.error) return system_error_text(status.error);
    if (!status.is_regular) return status.is_folder ? "it is a folder" : "it is not a regular file";
    if (status.size > limit)
        return arena_printf(arena, "it has %ju bytes, and the limit is %zu", (uintmax_t)status.size,
                            limit);
    size_t size = (size_t)status.size;
    uint8_t *data = arena_alloc_raw(arena, size + 1, 1);
    int error = system_read(path, data, &size);
    data[size] = 0;
    *contents = (Bytes){data, size};
    return error ? system_error_text(error) : NULL;
}

bool file_read(Arena *arena, const char *path, size_t limit, Bytes *contents, Report *report) {
    const char *cause = file_try_read(arena, path, limit, contents);
    return !cause ||
           report_error(report, S2S_KIND_IO, &(Place){.file = path}, "cannot read it: %s", cause);
}

bool file_holds(Arena *arena, const char *path, Bytes contents) {
    Arena *scratch = arena_child(arena);
    Bytes old = {0};
    bool same = !file_try_read(scratch, path, contents.size, &old) && bytes_equal(old, contents);
    arena_destroy(scratch);
    return same;
}

static Delivery prepare(Arena *arena, const OutputFile *file) {
    static atomic_uint serial;
    Delivery delivery = {WRITE_IN_PLACE, path_destination(arena, file->path),
                         .linked = system_read_link(arena, file->path) != NULL};
    access_log_write(file->path);
    access_log_write(delivery.target);
    delivery.descriptor = system_descriptor(arena, delivery.target);
    FileStatus old = system_status(file->path);
    /* A path that cannot be a file, such as a loop of links, is left for the write to explain. */
    bool plain = old.is_regular || (old.error == ENOENT && *path_name(file->path));
    if (!plain || delivery.descriptor != NO_DESCRIPTOR) return delivery;
    delivery.permissions = old.error ? USUAL_PERMISSIONS : old.permissions;
    delivery.method = file_holds(arena, file->path, file->contents) ? LEAVE_ALONE : REPLACE;
    delivery.temporary = arena_printf(arena, "%s/%s%ld-%u.tmp", path_folder(arena, delivery.target),
                                      temporary_prefix, system_process_id(), serial++);
    return delivery;
}

static int write_temporary(const Delivery *delivery, Bytes contents) {
    system_remove(delivery->temporary); /* a killed process may have had the same id */
    return system_create(delivery->temporary, delivery->permissions, contents);
}

static bool check_written(Report *report, const OutputFile *file, int error) {
    return !error || report_error(report, S2S_KIND_IO, &(Place){.file = file->path},
                                  "cannot write it: %s", system_error_text(error));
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
            ok = check_written(
                report, &files[i],
                system_write_in_place(files[i].path, deliveries[i].descriptor, files[i].contents));
    for (int i = 0; i < count; i++) {
        const Delivery *delivery = &deliveries[i];
        if (delivery->method != REPLACE) continue;
        ok = ok &&
             check_written(report, &files[i], system_rename(delivery->temporary, delivery->target));
        if (!ok) system_remove(delivery->temporary);
    }
    return ok;
}

bool file_write(Arena *arena, const char *path, Bytes contents, Report *report) {
    return file_write_all(arena, &(OutputFile){path, contents}, 1, report);
}

void file_sweep(Arena *arena, const char *folder) {
    Names names = {0};
    system_list_folder(arena, folder, &names);
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        size_t length = strlen(temporary_prefix);
        if (!strncmp(name, temporary_prefix, length) && path_has_extension(name, ".tmp") &&
            system_process_has_ended(strtol(name + length, NULL, 10)))
            system_remove(path_join(arena, folder, name));
    }
}

bool file_make_folder(Arena *arena, const char *path, Report *report) {
    char *partial = arena_strdup(arena, path_join(arena, path, ""));
    for (char *slash = partial + system_root_length(partial); (slash = strchr(slash, '/'));
         slash++) {
        *slash = 0;
        if (!path_is_folder(partial)) access_log_write(partial);
        int error = system_make_folder(partial);
        if (error && !path_is_folder(partial))
            return report_error(report, S2S_KIND_IO, &(Place){.file = partial},
                                "cannot make the folder: %s", system_error_text(error));
        *slash = '/';
    }
    return true;
}

bool file_is_same(FileStatus a, FileStatus b) {
    return !a.error && !b.error && a.device == b.device && a.number == b.number;
}
