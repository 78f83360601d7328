/* Which member of the Cast each slot and bone is. The two often share a name, and are still two
 * members; the name alone means the slot. */
#include "armature/sampler.h"

enum { BYTES_PER_STEP = 32 }; /* long nested names count towards the limit too */

typedef struct {
    Cast cast; /* first, so that a pointer to it is one to the whole */
    Arena *arena;
    Table slots, bones; /* members, by name */
    Table first_roles;  /* by holder and armature */
    Positions roles;    /* members, in runs that follow each armature's slots and bones */
    long steps;
} ArmatureCast;

typedef struct {
    const Armature *armature;
    intptr_t holder; /* as wide as the pointer, so that the key has no padding */
} RoleKey;

static bool is_within_limits(const ArmatureCast *own) {
    return own->cast.members.count <= CAST_MAX_MEMBERS && own->steps <= CAST_MAX_ROLES;
}

static void add_role(ArmatureCast *own, int holder, const char *name, bool is_bone) {
    Cast *cast = &own->cast;
    if (holder != NO_HOLDER)
        name = arena_printf(own->arena, "%s/%s", cast->members.items[holder].name, name);
    own->steps += 1 + (long)strlen(name) / BYTES_PER_STEP;
    int *member = table_text_slot(is_bone ? &own->bones : &own->slots, name);
    if (*member == TABLE_ABSENT) {
        *member = cast->members.count;
        *PUSH(own->arena, &cast->members) = (Member){name, is_bone ? KIND_BIT(PART_BONE) : 0};
    }
    int *named = table_text_slot(&cast->names, name);
    if (*named == TABLE_ABSENT || !is_bone) *named = *member;
    *PUSH(own->arena, &own->roles) = *member;
}

static bool add_armature(ArmatureCast *own, int holder, const Armature *armature);

static bool add_displays(ArmatureCast *own, int member, const Displays *displays) {
    static const unsigned kinds[] = {[DISPLAY_IMAGE] = KIND_BIT(PART_SPRITE),
                                     [DISPLAY_MESH] = KIND_BIT(PART_SPRITE),
                                     [DISPLAY_ARMATURE] = KIND_BIT(PART_ENTITY),
                                     [DISPLAY_BOX] = KIND_BIT(PART_BOX)};
    own->steps += displays->count;
    for (int i = 0; i < displays->count; i++) {
        const Display *display = &displays->items[i];
        own->cast.members.items[member].kinds |= kinds[display->kind];
        if (display->kind == DISPLAY_ARMATURE && !add_armature(own, member, display->armature))
            return false;
    }
    return is_within_limits(own);
}

static bool add_armature(ArmatureCast *own, int holder, const Armature *armature) {
    int *known = table_slot(&own->first_roles, &(RoleKey){armature, holder}, sizeof(RoleKey));
    if (*known != TABLE_ABSENT) return true;
    int first = *known = own->roles.count;
    for (int i = 0; i < armature->slots.count; i++)
        add_role(own, holder, armature->slots.items[i].name, false);
    for (int i = 0; i < armature->bones.count; i++)
        add_role(own, holder, armature->bones.items[i].name, true);
    int skins = holder == NO_HOLDER ? armature->skins.count : 1;
    for (int i = 0; i < armature->slots.count; i++)
        for (int skin = 0; skin < skins; skin++)
            if (!add_displays(own, own->roles.items[first + i],
                              &armature->slots.items[i].skins[skin]))
                return false;
    return is_within_limits(own);
}

const Cast *armature_list_cast(Arena *arena, const Project *project, const Entity *entity,
                               Report *report) {
    Table empty = {.arena = arena};
    ArmatureCast *own = NEW(arena, ArmatureCast);
    *own = (ArmatureCast){{.names = empty}, arena, empty, empty, .first_roles = empty};
    PUSH(arena, &own->roles); /* so that an empty armature has somewhere to point */
    if (add_armature(own, NO_HOLDER, armature_of(project, entity))) return &own->cast;
    report_add(report, S2S_ERROR, S2S_KIND_LIMIT,
               &(Place){project->path, entity->line, .entity = entity->name},
               "with its nested armatures, it passes the limit of %d differently named bones and "
               "slots or %d uses of them",
               CAST_MAX_MEMBERS, CAST_MAX_ROLES);
    return NULL;
}

const int *armature_members(const Cast *cast, int holder, const Armature *armature) {
    const ArmatureCast *own = (const ArmatureCast *)cast;
    return own->roles.items +
           table_find(&own->first_roles, &(RoleKey){armature, holder}, sizeof(RoleKey));
}
