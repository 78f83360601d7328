/* What earlier builds did, kept in a hidden folder among their outputs.
 *
 * A record is believed only while its key and every file that it watches are as they were. So a
 * lost, damaged or outdated record costs a conversion, and never gives a wrong result. */
#ifndef BATCH_CACHE_H
#define BATCH_CACHE_H

#include "base/report.h"
#include "batch/digest.h"

typedef struct {
    const char *folder;
    const char *working_folder;
    Digest tool;
    int64_t opened;
    int lock;
} Cache;

typedef struct {
    const char *path;
    Digest digest;
} Watch;

typedef struct {
    const char *name;
    Digest key; /* of all that matters besides the files */
    LIST(Watch) watches;
    Messages warnings; /* that the work gave, to give again when it is skipped */
    Bytes attachment;  /* whatever else is kept, of any size */
    bool unsettled;    /* an input changed while it was in use */
} Record;

bool cache_prepare(Arena *arena, const char *output_folder, Cache *cache, Report *report);
/* Takes the output folder from other builds, until `cache_unlock` or the end of the process.
 * Returns false if another has it. */
bool cache_lock(Cache *cache);
void cache_unlock(Cache *cache);

/* Call it before reading the inputs of a new record. */
void cache_settle(const Cache *cache);

/* An input that was read, or a path where something new would have been read. */
void cache_watch_input(Arena *arena, const Cache *cache, Record *record, const char *path);
void cache_watch_output(Arena *arena, const Cache *cache, Record *record, const char *path,
                        Bytes contents);

/* Each is safe on several threads. `payload` is `size` bytes with no pointers in them. */
bool cache_store(Arena *arena, const Cache *cache, const Record *record, const void *payload,
                 size_t size, Report *report);
/* Whether a record of this name and key is still true. Fills in its warnings and attachment, from
 * `arena`. */
bool cache_recall(Arena *arena, const Cache *cache, Record *record, void *payload, size_t size);

#endif
