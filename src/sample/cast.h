/* The Cast: everything that an entity's animations can hold, each with one id. Timelines of one
 * name are one member, and what lies in a sub-entity is named "holder/name". */
#ifndef SAMPLE_CAST_H
#define SAMPLE_CAST_H

#include "base/table.h"
#include "rig/rig.h"

enum { CAST_MAX_MEMBERS = 20000, CAST_MAX_ROLES = 2000000 };

#define KIND_BIT(kind) (1U << (kind))

typedef struct {
    const char *name;
    unsigned kinds; /* KIND_BIT of each kind that it is in some animation */
} Member;

typedef struct {
    LIST(Member) members;
    Table names;
    Table first_roles; /* by holder and animation */
    LIST(int) roles;   /* members, in runs that follow each animation's timelines */
} Cast;

bool cast_build(Arena *arena, const Rig *rig, const RigEntity *entity, Cast *cast, Report *report);
/* The member for each timeline of an animation that `holder` shows, or RIG_NONE for the entity. */
const int *cast_roles(const Cast *cast, int holder, const RigAnimation *animation);
/* The names of the members of any of these kinds. */
Names cast_names(Arena *arena, const Cast *cast, unsigned kinds);

#endif
