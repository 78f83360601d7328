/* A build manifest, as docs/batch.md describes it. Projects are named here, and not opened. */
#ifndef IMPORTERS_MANIFEST_MANIFEST_H
#define IMPORTERS_MANIFEST_MANIFEST_H

#include "base/bytes.h"
#include "options/settings.h"

enum { MANIFEST_VERSION = 1 };

typedef struct {
    const char *name;
    Settings settings;
} ManifestGroup;

typedef struct {
    const char *project, *folder; /* one is set */
    Settings settings;            /* its own; the outputs are from the output folder */
    int group;                    /* in Manifest.groups, or -1 */
    int count;
} ManifestAsset;

/* Paths to inputs, and the output folder, already allow for where the manifest is. */
typedef struct {
    const char *output_folder;
    Settings defaults;
    LIST(ManifestGroup) groups;
    LIST(ManifestAsset) assets;
} Manifest;

/* Reports every mistake, not only the first. */
bool manifest_parse(Arena *arena, const char *path, Bytes contents, Manifest *manifest,
                    Report *report);

#endif
