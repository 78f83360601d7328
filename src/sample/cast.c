#include "sample/cast.h"

#include "base/bytes.h"

enum { BYTES_PER_STEP = 32 }; /* long nested names count towards the limit too */

typedef struct {
    Arena *arena;
    const Rig *rig;
    Cast *cast;
    long steps;
    Buffer name;
} Builder;

typedef struct {
    const RigAnimation *animation;
    intptr_t holder; /* as wide as the pointer, so that the key has no padding */
} RoleKey;

static int add_member(Builder *builder, int holder, const RigTimeline *timeline) {
    Cast *cast = builder->cast;
    const char *name = timeline->name;
    if (holder != RIG_NONE) {
        builder->name.size = 0;
        buffer_printf(&builder->name, "%s/%s", cast->members.items[holder].name, name);
        name = buffer_text(&builder->name);
        builder->steps += (long)builder->name.size / BYTES_PER_STEP;
    }
    int *member = table_text_slot(&cast->names, name);
    if (*member == TABLE_ABSENT) {
        *member = cast->members.count;
        PUSH(builder->arena, &cast->members)->name = arena_strdup(builder->arena, name);
    }
    if (timeline->keys.count) cast->members.items[*member].kinds |= KIND_BIT(timeline->kind);
    return *member;
}

static bool add_animation(Builder *builder, int holder, const RigAnimation *animation) {
    Cast *cast = builder->cast;
    int *slot = table_slot(&cast->first_roles, &(RoleKey){animation, holder}, sizeof(RoleKey));
    if (*slot != TABLE_ABSENT) return true;
    int first = *slot = cast->roles.count;
    for (int i = 0; i < animation->timelines.count; i++) {
        int member = add_member(builder, holder, &animation->timelines.items[i]);
        *PUSH(builder->arena, &cast->roles) = member;
        if (cast->members.count > CAST_MAX_MEMBERS || ++builder->steps > CAST_MAX_ROLES)
            return false;
    }
    for (int k = 0; animation->nesting > 1 && k < animation->mainline.count; k++) {
        const RigRefs *objects = &animation->mainline.items[k].objects;
        for (const RigRef *ref = objects->items; ref < objects->items + objects->count; ref++) {
            const RigKey *key = &animation->timelines.items[ref->timeline].keys.items[ref->key];
            if (++builder->steps > CAST_MAX_ROLES) return false;
            if (key_has_sub_entity(key) &&
                !add_animation(builder, cast->roles.items[first + ref->timeline],
                               rig_sub_animation(builder->rig, key)))
                return false;
        }
    }
    return true;
}

bool cast_build(Arena *arena, const Rig *rig, const RigEntity *entity, Cast *cast, Report *report) {
    *cast = (Cast){.names = {.arena = arena}, .first_roles = {.arena = arena}};
    PUSH(arena, &cast->roles); /* so that an animation with no timelines has somewhere to point */
    Builder builder = {arena, rig, cast, .name = {.arena = arena}};
    for (int i = 0; i < entity->animations.count; i++) {
        const RigAnimation *animation = &entity->animations.items[i];
        if (add_animation(&builder, RIG_NONE, animation)) continue;
        Place place = rig_place(rig, animation, animation->line, NULL);
        return report_error(report, S2S_KIND_LIMIT, &place,
                            "with its sub-entities, the entity passes the limit of %d differently "
                            "named timelines or %d uses of them",
                            CAST_MAX_MEMBERS, CAST_MAX_ROLES);
    }
    return true;
}

const int *cast_roles(const Cast *cast, int holder, const RigAnimation *animation) {
    return cast->roles.items +
           table_find(&cast->first_roles, &(RoleKey){animation, holder}, sizeof(RoleKey));
}

Names cast_names(Arena *arena, const Cast *cast, unsigned kinds) {
    Names names = {0};
    for (int i = 0; i < cast->members.count; i++)
        if (cast->members.items[i].kinds & kinds)
            *PUSH(arena, &names) = cast->members.items[i].name;
    return names;
}
