/* A record's file holds: the digest of the rest; the tool's digest and the key; the payload; the
 * warnings; the attachment; and for each watched file its digest and its absolute path, ended by a
 * zero. Only the build of the tool that wrote one ever believes it, so the layout is free to
 * change. */
#include "batch/cache.h"

#include "base/file.h"
#include "base/paths.h"

#include <inttypes.h>
#include <string.h>

enum { LARGEST_RECORD = 64 * 1024 * 1024 };

bool cache_prepare(Arena *arena, const char *output_folder, Cache *cache, Report *report) {
    *cache = (Cache){.folder = path_join(arena, output_folder, ".scml2spr-cache"),
                     .working_folder = path_canonical(arena, "."),
                     .lock = NO_DESCRIPTOR};
    if (!digest_tool(arena, &cache->tool)) {
        report_warning(report, NULL,
                       "scml2spr cannot read its own file to tell whether it has changed, so "
                       "everything is converted again");
        cache->tool = (Digest){(uint64_t)system_now(), (uint64_t)system_process_id()};
    }
    return file_make_folder(arena, cache->folder, report);
}

bool cache_lock(Cache *cache) {
    /* Where locks do not work, builds overlap, which wastes time but breaks no file. */
    bool locked = system_lock(cache->folder, false, &cache->lock);
    cache->opened = system_now();
    return locked;
}

void cache_unlock(Cache *cache) {
    system_unlock(cache->lock);
    cache->lock = NO_DESCRIPTOR;
}

/* After this, any edit is sure to be stamped later than `opened`. */
void cache_settle(const Cache *cache) {
    int64_t passed = system_now() - cache->opened;
    if (passed >= 0 && passed < system_time_lag) system_sleep(system_time_lag - passed);
}

static void add_watch(Arena *arena, const Cache *cache, Record *record, const char *path,
                      Digest digest) {
    *PUSH(arena, &record->watches) = (Watch){path_join(arena, cache->working_folder, path), digest};
}

void cache_watch_input(Arena *arena, const Cache *cache, Record *record, const char *path) {
    add_watch(arena, cache, record, path, digest_path(arena, path));
    /* This digest is taken after the file was used, so it may be of contents that were not. */
    FileStatus status = system_status(path);
    if (status.is_regular && status.changed > cache->opened) record->unsettled = true;
}

void cache_watch_output(Arena *arena, const Cache *cache, Record *record, const char *path,
                        Bytes contents) {
    add_watch(arena, cache, record, path, digest_bytes(contents));
}

static const char *record_path(Arena *arena, const Cache *cache, const Record *record) {
    Digest name = digest_bytes((Bytes){(const uint8_t *)record->name, strlen(record->name)});
    return arena_printf(arena, "%s/%016" PRIx64, cache->folder, name.low);
}

/* NULL is stored as the empty text. */
static void put_text(Buffer *out, const char *text) {
    buffer_puts(out, text ? text : "");
    buffer_u8(out, 0);
}

static void put_warnings(Buffer *out, const Messages *warnings) {
    buffer_append(out, &warnings->count, sizeof warnings->count);
    for (int i = 0; i < warnings->count; i++) {
        const s2s_message *warning = &warnings->items[i];
        buffer_append(out, &warning->line, sizeof warning->line);
        put_text(out, warning->text);
        put_text(out, warning->file);
        put_text(out, warning->entity);
        put_text(out, warning->animation);
    }
}

bool cache_store(Arena *arena, const Cache *cache, const Record *record, const void *payload,
                 size_t size, Report *report) {
    if (record->unsettled) return true;
    Buffer out = {.arena = arena};
    buffer_extend(&out, sizeof(Digest));
    buffer_append(&out, &cache->tool, sizeof(Digest));
    buffer_append(&out, &record->key, sizeof(Digest));
    buffer_append(&out, payload, size);
    put_warnings(&out, &record->warnings);
    buffer_append(&out, &record->attachment.size, sizeof record->attachment.size);
    buffer_append(&out, record->attachment.data, record->attachment.size);
    for (int i = 0; i < record->watches.count; i++) {
        const Watch *watch = &record->watches.items[i];
        buffer_append(&out, &watch->digest, sizeof(Digest));
        put_text(&out, watch->path);
    }
    Digest whole = digest_bytes((Bytes){out.data + sizeof whole, out.size - sizeof whole});
    memcpy(out.data, &whole, sizeof whole);
    return file_write(arena, record_path(arena, cache, record), buffer_bytes(&out), report);
}

/* Moves past `size` bytes, copying them to `value`. */
static bool take(Bytes *rest, void *value, size_t size) {
    if (rest->size < size) return false;
    memcpy(value, rest->data, size);
    *rest = (Bytes){rest->data + size, rest->size - size};
    return true;
}

static bool take_equal(Bytes *rest, Digest wanted) {
    Digest found;
    return take(rest, &found, sizeof found) && digest_equal(found, wanted);
}

static bool take_text(Bytes *rest, const char **text) {
    size_t length = strnlen((const char *)rest->data, rest->size);
    if (length == rest->size) return false;
    *text = length ? (const char *)rest->data : NULL;
    *rest = (Bytes){rest->data + length + 1, rest->size - length - 1};
    return true;
}

static bool take_warnings(Arena *arena, Bytes *rest, Messages *warnings) {
    int count = 0;
    if (!take(rest, &count, sizeof count)) return false;
    for (int i = 0; i < count; i++) {
        s2s_message warning = {.severity = S2S_WARNING};
        if (!take(rest, &warning.line, sizeof warning.line) || !take_text(rest, &warning.text) ||
            !take_text(rest, &warning.file) || !take_text(rest, &warning.entity) ||
            !take_text(rest, &warning.animation))
            return false;
        *PUSH(arena, warnings) = warning;
    }
    return true;
}

static bool take_attachment(Bytes *rest, Bytes *attachment) {
    size_t size = 0;
    if (!take(rest, &size, sizeof size) || size > rest->size) return false;
    *attachment = (Bytes){rest->data, size};
    *rest = (Bytes){rest->data + size, rest->size - size};
    return true;
}

static bool watches_hold(Arena *arena, Bytes rest) {
    for (Digest digest; take(&rest, &digest, sizeof digest);) {
        const char *path = NULL;
        if (!take_text(&rest, &path) || !path || !digest_equal(digest, digest_path(arena, path)))
            return false;
    }
    return !rest.size;
}

bool cache_recall(Arena *arena, const Cache *cache, Record *record, void *payload, size_t size) {
    Bytes rest = {0};
    Digest whole;
    return !file_try_read(arena, record_path(arena, cache, record), LARGEST_RECORD, &rest) &&
           take(&rest, &whole, sizeof whole) && digest_equal(whole, digest_bytes(rest)) &&
           take_equal(&rest, cache->tool) && take_equal(&rest, record->key) &&
           take(&rest, payload, size) && take_warnings(arena, &rest, &record->warnings) &&
           take_attachment(&rest, &record->attachment) && watches_hold(arena, rest);
}
