/* What a conversion read, as a rule that Make and Ninja both understand. */
#ifndef EXPORTERS_DEPFILE_DEPFILE_H
#define EXPORTERS_DEPFILE_DEPFILE_H

#include "base/bytes.h"
#include "base/names.h"

/* Inputs also get empty rules where they can, so that deleting one does not stop Make. Fails on a
 * path that the syntax cannot hold, and adds a note for one that only Make can read. */
bool encode_depfile(Arena *arena, const char *target, const Names *inputs, Bytes *depfile,
                    Report *report);

#endif
