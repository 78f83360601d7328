/* Which member of the Cast each timeline is. */
#include "rig/sampler.h"

enum { BYTES_PER_STEP = 32 }; /* long nested names count towards the limit too */

typedef struct {
    Cast cast; /* first, so that a pointer to it is one to the whole */
    Arena *arena;
    const Rig *rig;
    Table first_roles; /* by holder and animation */
    Positions roles;   /* members, in runs that follow each animation's timelines */
    long steps;
    Buffer name;
} RigCast;

typedef struct {
    const RigAnimation *animation;
    intptr_t holder; /* as wide as the pointer, so that the key has no padding */
} RoleKey;

static int add_member(RigCast *own, int holder, const RigTimeline *timeline) {
    Cast *cast = &own->cast;
    const char *name = timeline->name;
    if (holder != RIG_NONE) {
        own->name.size = 0;
        buffer_printf(&own->name, "%s/%s", cast->members.items[holder].name, name);
        name = buffer_text(&own->name);
        own->steps += (long)own->name.size / BYTES_PER_STEP;
    }
    int *member = table_text_slot(&cast->names, name);
    if (*member == TABLE_ABSENT) {
        *member = cast->members.count;
        PUSH(own->arena, &cast->members)->name = arena_strdup(own->arena, name);
    }
    if (timeline->keys.count) cast->members.items[*member].kinds |= KIND_BIT(timeline->kind);
    return *member;
}

static bool add_animation(RigCast *own, int holder, const RigAnimation *animation) {
    Cast *cast = &own->cast;
    int *slot = table_slot(&own->first_roles, &(RoleKey){animation, holder}, sizeof(RoleKey));
    if (*slot != TABLE_ABSENT) return true;
    int first = *slot = own->roles.count;
    for (int i = 0; i < animation->timelines.count; i++) {
        int member = add_member(own, holder, &animation->timelines.items[i]);
        *PUSH(own->arena, &own->roles) = member;
        if (cast->members.count > CAST_MAX_MEMBERS || ++own->steps > CAST_MAX_ROLES) return false;
    }
    for (int k = 0; animation->nesting > 1 && k < animation->mainline.count; k++) {
        const RigRefs *objects = &animation->mainline.items[k].objects;
        for (const RigRef *ref = objects->items; ref < objects->items + objects->count; ref++) {
            const RigKey *key = &animation->timelines.items[ref->timeline].keys.items[ref->key];
            if (++own->steps > CAST_MAX_ROLES) return false;
            if (key_has_sub_entity(key) &&
                !add_animation(own, own->roles.items[first + ref->timeline],
                               rig_sub_animation(own->rig, key)))
                return false;
        }
    }
    return true;
}

const Cast *rig_list_cast(Arena *arena, const Project *project, const Entity *entity,
                          Report *report) {
    RigCast *own = NEW(arena, RigCast);
    *own = (RigCast){{.names = {.arena = arena}},
                     arena,
                     project->model,
                     {.arena = arena},
                     .name = {.arena = arena}};
    PUSH(arena, &own->roles); /* so that an animation with no timelines has somewhere to point */
    for (int i = 0; i < entity->animations.count; i++) {
        const RigAnimation *animation = entity->animations.items[i].model;
        if (add_animation(own, RIG_NONE, animation)) continue;
        Place place = rig_place(own->rig, animation, animation->line, NULL);
        report_add(report, S2S_ERROR, S2S_KIND_LIMIT, &place,
                   "with its sub-entities, the entity passes the limit of %d differently "
                   "named timelines or %d uses of them",
                   CAST_MAX_MEMBERS, CAST_MAX_ROLES);
        return NULL;
    }
    return &own->cast;
}

const int *cast_roles(const Cast *cast, int holder, const RigAnimation *animation) {
    const RigCast *own = (const RigCast *)cast;
    return own->roles.items +
           table_find(&own->first_roles, &(RoleKey){animation, holder}, sizeof(RoleKey));
}
