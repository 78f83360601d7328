#include "base/access_log.h"

#include "base/file.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "base/table.h"

typedef struct {
    FileStatus status;
    Names names; /* of a folder */
} Snapshot;

typedef struct {
    const char *path;
    Snapshot first;
    bool written;
} Access;

typedef struct {
    Arena *arena;
    LIST(Access) accesses;
    Table by_path, written_names;
    FileStatus standard_output;
} AccessLog;

static AccessLog *open_log;
static Lock lock = LOCK_INITIALIZER;

void access_log_open(Arena *arena) {
    Arena *own = arena_child(arena);
    AccessLog log = {own, .by_path.arena = own, .written_names.arena = own,
                     .standard_output = system_status("/dev/stdout")};
    open_log = arena_copy(own, &log, 1, sizeof log);
}

void access_log_close(void) {
    open_log = NULL;
}

static Snapshot take_snapshot(Arena *arena, const char *path) {
    Snapshot snapshot = {.status = system_status(path)};
    if (snapshot.status.is_folder) system_list_folder(arena, path, &snapshot.names);
    return snapshot;
}

static void note(void *context) {
    const Access *access = context;
    AccessLog *log = open_log;
    int *index = table_text_slot(&log->by_path, path_canonical(log->arena, access->path));
    if (*index == TABLE_ABSENT) {
        Access first = {arena_strdup(log->arena, access->path),
                        take_snapshot(log->arena, access->path), false};
        /* After `--json > summary.json`, a search for projects reads that file too. */
        first.written = file_is_same(first.first.status, log->standard_output);
        *PUSH(log->arena, &log->accesses) = first;
        *index = log->accesses.count - 1;
    }
    if (!access->written) return;
    log->accesses.items[*index].written = true;
    *table_text_slot(&log->written_names, path_name(access->path)) = true;
}

void access_log_read(const char *path) {
    if (open_log) lock_during(&lock, note, &(Access){.path = path});
}

void access_log_write(const char *path) {
    if (open_log) lock_during(&lock, note, &(Access){.path = path, .written = true});
}

static void describe(Buffer *out, Snapshot snapshot) {
    FileStatus status = snapshot.status;
    /* A folder's time changes with every output that is written into it. */
    const uint64_t stamp[] = {status.number, status.size, (uint64_t)status.changed};
    if (status.is_regular) buffer_append(out, stamp, sizeof stamp);
    for (int i = 0; i < snapshot.names.count; i++) {
        const char *name = snapshot.names.items[i];
        if (name[0] != '.' && table_find_text(&open_log->written_names, name) == TABLE_ABSENT)
            buffer_printf(out, "%s/", name);
    }
    buffer_printf(out, "%d\n", status.error);
}

typedef struct {
    Buffer then, now;
} Descriptions;

static void describe_inputs(void *context) {
    Descriptions *out = context;
    for (int i = 0; i < open_log->accesses.count; i++) {
        const Access *access = &open_log->accesses.items[i];
        if (access->written) continue;
        describe(&out->then, access->first);
        describe(&out->now, take_snapshot(out->now.arena, access->path));
    }
}

InputStates access_log_states(Arena *arena) {
    Descriptions out = {{.arena = arena}, {.arena = arena}};
    lock_during(&lock, describe_inputs, &out);
    return (InputStates){buffer_bytes(&out.then), buffer_bytes(&out.now)};
}
