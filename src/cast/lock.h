/* The lock file beside a manifest: the share that each asset was given, and on what terms. */
#ifndef CAST_LOCK_H
#define CAST_LOCK_H

#include "base/bytes.h"
#include "cast/share.h"

typedef struct {
    const char *name;
    Amounts total;
    bool ext_palettes;
} LockedGroup;

typedef struct {
    const char *name;
    Share share;
    double weight;
    const char *terms; /* as from `terms_text` */
} LockedAsset;

typedef struct {
    LIST(LockedGroup) groups;
    LIST(LockedAsset) assets;
} LockFile;

const char *lock_path(Arena *arena, const char *manifest);

/* A file that does not exist is empty. One that is damaged is an error, as dividing again could
 * change pictures that have been approved. */
bool lock_read(Arena *arena, const char *path, LockFile *lock, Report *report);
Bytes lock_encode(Arena *arena, const LockFile *lock);

/* Each returns NULL if there is none of that name. */
const LockedGroup *lock_group(const LockFile *lock, const char *name);
const LockedAsset *lock_asset(const LockFile *lock, const char *name);

#endif
