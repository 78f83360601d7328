/* What a conversion read, as a rule that Make and Ninja both understand. */
#ifndef EXPORTERS_DEPFILE_H
#define EXPORTERS_DEPFILE_H

#include "base/bytes.h"
#include "base/names.h"

/* Each input also gets an empty rule, so that deleting one does not stop Make. Fails on a path
 * that the syntax cannot hold. */
bool encode_depfile(Arena *arena, const char *target, const Names *inputs, Bytes *depfile,
                    Report *report);

#endif
