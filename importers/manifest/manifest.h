/* A build manifest, as docs/batch.md describes it. Projects are named here, and not opened. */
#ifndef IMPORTERS_MANIFEST_MANIFEST_H
#define IMPORTERS_MANIFEST_MANIFEST_H

#include "base/bytes.h"
#include "options/group.h"

enum { MANIFEST_VERSION = 1 };

typedef struct {
    const char *project, *folder; /* one is set */
    Settings settings;            /* its own; the outputs are from the output folder */
    int count;                    /* its copies, in its first group if it has any */
    double weight;
    LIST(Member) memberships; /* one for each of its groups; `asset` is not set */
} ManifestAsset;

/* Paths to inputs, and the output folder, already allow for where the manifest is. */
typedef struct {
    const char *output_folder;
    Settings defaults;
    LIST(Group) groups; /* with their own options, and no members yet */
    LIST(ManifestAsset) assets;
} Manifest;

/* Whether a file is meant as a manifest, sound or not. */
bool manifest_recognise(Arena *arena, Bytes contents);

/* Reports every mistake, not only the first. */
bool manifest_parse(Arena *arena, const char *path, Bytes contents, Manifest *manifest,
                    Report *report);

#endif
