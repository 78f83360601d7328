/* Finding the projects in a folder. */
#ifndef BATCH_SEARCH_H
#define BATCH_SEARCH_H

#include "base/names.h"

/* A .scml or .scon by its name, so that a damaged one is reported and not passed over; a .xml or
 * .json by its contents. */
bool search_is_project(Arena *arena, const char *path);

/* `path` as a .spr, without the "_ske" that DragonBones adds to a name. */
const char *search_output_for(Arena *arena, const char *path);

/* The projects in `folder` and below it, as paths from there, in a fixed order. */
bool search_folder(Arena *arena, const char *folder, Names *found, Report *report);

#endif
