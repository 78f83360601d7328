/* File names, and the contents of folders. Paths are as `system_path` gives them. */
#ifndef BASE_PATHS_H
#define BASE_PATHS_H

#include "base/names.h"

/* What follows the last slash. */
const char *path_name(const char *path);
/* What comes before it: "." for a bare name. */
const char *path_folder(Arena *arena, const char *path);
/* `path` itself if it is absolute or the folder is ".". */
const char *path_join(Arena *arena, const char *folder, const char *path);

/* An extension includes its dot, and matches in either case. */
bool path_has_extension(const char *path, const char *extension);
const char *path_with_extension(Arena *arena, const char *path, const char *extension);

/* The one spelling of a path: absolute, with the links in its folders followed. Neither the file
 * nor its folders need exist. */
const char *path_canonical(Arena *arena, const char *path);

/* The same, with links in the last name followed too, even to a file that does not exist yet. A
 * descriptor is /dev/fd/N. In a loop of links, the result is still a link. */
const char *path_destination(Arena *arena, const char *path);

bool path_is_folder(const char *path);
/* The names in a folder in byte order, without "." and "..". Returns NULL, or why it failed. */
const char *path_list_folder(Arena *arena, const char *folder, Names *names);

#endif
