/* What the passes of `rig_resolve` share. */
#ifndef RIG_RESOLVER_H
#define RIG_RESOLVER_H

#include "base/table.h"
#include "rig/rig.h"

typedef struct {
    Arena *arena, *scratch;
    Rig *rig;
    Report *report;
    Table files; /* by folder id and file id */

    RigEntity *entity;
    Table shapes;    /* by name */
    Table variables; /* by shape and id */
    RigAnimation *animation;
} Resolver;

/* A position in Rig.files, RIG_NONE for a negative id, or RIG_DANGLING. */
int resolve_file(const Resolver *resolver, FileId id);
/* The shape called `name`, else the one at `position`, else RIG_NONE. */
int resolve_shape(const Resolver *resolver, const char *name, int position);

/* Each of these works on `resolver->entity` or `resolver->animation`. */
bool resolve_variables(Resolver *resolver);
bool resolve_mainline(Resolver *resolver);
bool resolve_meta(Resolver *resolver);

/* Once every animation is resolved. */
bool resolve_nesting(Resolver *resolver);

static inline Place resolver_place(const Resolver *resolver, int line, const char *detail) {
    return rig_place(resolver->rig, resolver->animation, line, detail);
}

#endif
