/* Where the pixels of each of a project's images are: in a file of its own, or in a sheet. */
#ifndef IMPORTERS_SPRITER_IMAGE_SOURCE_H
#define IMPORTERS_SPRITER_IMAGE_SOURCE_H

#include "importers/image/finder.h"
#include "rig/rig.h"

typedef struct {
    const char *path;        /* of a PNG; NULL when none was found */
    const SheetFrame *frame; /* NULL for the whole of it */
    const char *fault;       /* why none was found, when there is more to say than "missing" */
} ImageSource;

typedef struct SourceFinder SourceFinder;

/* Returns NULL, with an error, only when `--texture-atlas` cannot be read. */
SourceFinder *source_finder_create(Arena *arena, const Rig *rig, Footsteps footsteps,
                                   Report *report);
/* `index` is in Rig.files. */
ImageSource source_find(SourceFinder *finder, int index);
/* Adds a source to the inputs. */
void source_record_read(SourceFinder *finder, const char *path);

#endif
