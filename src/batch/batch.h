/* A Batch: what `build` is to make, from a manifest or a folder. */
#ifndef BATCH_BATCH_H
#define BATCH_BATCH_H

#include "options/group.h"

enum { NO_PACK = -1 };

typedef struct {
    const char *name; /* its .spr's path within the output folder */
    const char *project;
    Settings settings; /* with every layer applied, and paths that work from here */
    LIST(int) groups;  /* in Batch.groups */
    int pack;          /* assets with the same one get one scale; or NO_PACK */
    int copies;        /* in its first group, if it has any */
    double weight;
    bool keeps_treatments; /* a page will explain its limbs */
} Asset;

typedef struct {
    const char *manifest; /* NULL for a folder */
    const char *output_folder;
    LIST(Asset) assets;
    LIST(Group) groups;
    int pack_count;
    int threads;
    bool divides_again; /* `--divide` */
    bool is_overruled;  /* by options that change what its assets need, for this build alone */
} Batch;

/* `path` is a manifest, a folder or one project; with NULL it is scml2spr.json, or else the current
 * folder. `overrides` overrule the manifest. */
bool batch_load(Arena *arena, const char *path, const Settings *overrides, Batch *batch,
                Report *report);

#endif
