/* Finding files by the names that projects give them, as Windows and macOS would. */
#ifndef IMPORTERS_IMAGE_FINDER_H
#define IMPORTERS_IMAGE_FINDER_H

#include "base/table.h"
#include "sample/image_loader.h"

/* Remembers the folders that it has listed. Start one with `finder_create`. */
typedef struct {
    Arena *arena;
    Dependencies dependencies;
    Table recorded;
    Table listed;  /* folders */
    Table entries; /* by folder and folded name: a position in `paths` */
    Names paths;
} PathFinder;

PathFinder finder_create(Arena *arena, Dependencies dependencies);
void finder_record(PathFinder *finder, const char *path, bool was_read);
/* The path of `name` from `folder`, or NULL when nothing is there. Either slash separates, a
 * leading one is ignored, and letter case and the composition of accents need not match. */
const char *finder_find(PathFinder *finder, const char *folder, const char *name);
/* The names in a folder, sorted. */
Names finder_list(PathFinder *finder, const char *folder);

/* The folder of `path` with its final slash, or "". Every `folder` above has this form. */
const char *folder_prefix(Arena *arena, const char *path);
/* `name` in lower case with accents apart, and with single forward slashes between its parts. */
const char *fold_name(Arena *arena, const char *name);

#endif
