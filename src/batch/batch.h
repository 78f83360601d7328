/* A Batch: what `build` is to make, from a manifest or a folder. */
#ifndef BATCH_BATCH_H
#define BATCH_BATCH_H

#include "options/settings.h"

enum { NO_GROUP = -1, NO_PACK = -1 };

typedef struct {
    const char *name; /* its .spr's path within the output folder */
    const char *project;
    Settings settings; /* with every layer applied, and paths that work from here */
    int group;         /* in Batch.groups, or NO_GROUP */
    int pack;          /* assets with the same one get one scale; or NO_PACK */
    int copies;        /* on screen at once, for its group's totals */
} Asset;

/* Assets that are on screen together. */
typedef struct {
    const char *name;
    Settings settings;
    bool implied; /* a whole folder, which nobody said would be on screen at once */
} Group;

typedef struct {
    const char *manifest; /* NULL for a folder */
    const char *output_folder;
    LIST(Asset) assets;
    LIST(Group) groups;
    int pack_count;
    int threads;
} Batch;

/* `path` is a manifest, a folder or one project; with NULL it is scml2spr.json, or else the current
 * folder. `overrides` overrule the manifest. */
bool batch_load(Arena *arena, const char *path, const Settings *overrides, Batch *batch,
                Report *report);

#endif
