/* Finding files by the names that projects give them, as Windows and macOS would. */
#ifndef IMPORTERS_PATHS_H
#define IMPORTERS_PATHS_H

#include "rig/table.h"

/* Remembers the folders that it has listed. Start one with `path_finder_create`. */
typedef struct {
    Arena *arena;
    Table listed;  /* folders */
    Table entries; /* by folder and folded name: a position in `paths` */
    Names paths;
} PathFinder;

PathFinder path_finder_create(Arena *arena);
/* The path of `name` from `folder`, or NULL when nothing is there. Either slash separates, a
 * leading one is ignored, and letter case and the composition of accents need not match. */
const char *path_find(PathFinder *finder, const char *folder, const char *name);
/* The names in a folder, sorted. */
Names path_list(Arena *arena, const char *folder);

/* The folder of `path` with its final slash, or "". Every `folder` above has this form. */
const char *path_folder(Arena *arena, const char *path);
/* `path` without the extension of its last part. */
const char *path_stem(Arena *arena, const char *path);
/* `name` in lower case with accents apart, and with single forward slashes between its parts. */
const char *path_fold(Arena *arena, const char *name);

#endif
