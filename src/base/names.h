/* Finding what the user named, and telling them what they could have named. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/arena.h"
#include "base/report.h"

typedef LIST(const char *) Names;

/* The position of `name`, or -1. */
int names_find(const Names *names, const char *name);
/* The name that is fewest edits from `name`, or NULL when none is close. */
const char *names_nearest(const Names *names, const char *name);
/* `"a", "b", "c"` */
const char *names_quoted(Arena *arena, const Names *names);
/* The position of `wanted`, taken as a name and else as a number from 0. Otherwise -1, with an
 * error that lists the names. `noun` says what they are, such as "animation". */
int names_choose(Arena *arena, const Names *names, const char *wanted, const char *noun,
                 const Place *place, Report *report);

#endif
