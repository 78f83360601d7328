/* The steps of one asset's build. Whatever goes wrong in one fails that asset alone. */
#ifndef BATCH_TASK_H
#define BATCH_TASK_H

#include "batch/build.h"
#include "batch/cache.h"
#include "cast/share.h"
#include "importers/palette/palette.h"
#include "job/character.h"
#include "scene/build.h"

/* What an asset takes from the others in its pack and its group. All zero for nothing. */
typedef struct {
    double scale;
    Digest palette;
    Share share;
} Shared;

/* The payload of an asset's record. */
typedef struct {
    SceneSize size; /* if it is in a pack that needs it */
    Shared shared;
    AssetCost cost;
} Memory;

typedef struct {
    const Batch *batch;
    const Cache *cache;
    const Asset *asset;
    AssetResult *result;
    int threads;
    Progress *progress; /* of its conversion, or NULL */

    Digest key;      /* of its project's path, its options and its outputs' paths */
    bool remembered; /* its files are as they were when `memory` was stored */
    Memory memory;
    Messages warnings; /* stored with `memory`, like the next */
    Bytes treatments;
    Shared shared;
    const PaletteFile *palette; /* its group's, or NULL */
    Terms terms;                /* if it has a share */
    Character character;        /* from `task_prepare` */
} Task;

/* Each step's `arena` takes what must last as long as the result. */

/* Checks the options, recalls the last build, and measures the rig if its pack needs that. */
void task_survey(Arena *arena, Task *task);
/* Loads `character` into `scenes`, to help choose a palette or a share. */
void task_prepare(Arena *arena, Arena *scenes, Task *task);
void task_convert(Arena *arena, Task *task);
void task_fail(Arena *arena, Task *task, const char *cause);

bool task_needs_pack_scale(const Task *task);
/* Whether the last build's outputs stand, once `shared` is known. */
bool task_is_current(const Task *task);

/* Watches what the character read, and where else it looked. */
void task_watch_inputs(Arena *arena, const Task *task, const Character *character, Record *record);

#endif
