/* The mainline: every reference checked, parents before children, objects back to front. */
#include "rig/resolver.h"

#include <math.h>
#include <stdlib.h>

enum { UNPLACED = -1, BEING_PLACED = -2 };

/* A timeline that one key uses twice gets a twin, so that a limb is in one place at a time. */
typedef struct {
    int last_key; /* the latest mainline key to use it */
    int twin;
} Use;

typedef struct {
    Resolver *resolver;
    Arena *scratch;
    Table timelines; /* by id */
    LIST(Use) uses;  /* for each timeline */
    int index;       /* of the mainline key */
    RigMainKey *key;
    Table bones; /* by id; empty while ids equal positions */
} Mainline;

static Place place_of(const Mainline *mainline, const RigRef *ref) {
    return resolver_place(mainline->resolver, ref->line,
                          arena_printf(mainline->scratch, "mainline key %d", mainline->index));
}

static bool index_timelines(Mainline *mainline) {
    const RigAnimation *animation = mainline->resolver->animation;
    mainline->uses.count = mainline->uses.capacity = animation->timelines.count;
    mainline->uses.items = NEW_ARRAY(mainline->scratch, Use, mainline->uses.count);
    for (int i = 0; i < animation->timelines.count; i++) {
        const RigTimeline *timeline = &animation->timelines.items[i];
        mainline->uses.items[i] = (Use){RIG_NONE, RIG_NONE};
        if (timeline->id == RIG_NONE) continue;
        int *slot = table_pair_slot(&mainline->timelines, timeline->id, 0);
        if (*slot != TABLE_ABSENT) {
            Place place = resolver_place(mainline->resolver, timeline->line, NULL);
            return report_error(mainline->resolver->report, S2S_KIND_INPUT, &place,
                                "two timelines have the id %d", timeline->id);
        }
        *slot = i;
    }
    return true;
}

static int find_timeline(const Mainline *mainline, const RigRef *ref) {
    const RigAnimation *animation = mainline->resolver->animation;
    int id = ref->timeline;
    if (ref->is_direct) return id;
    if (id >= 0 && id < animation->timelines.count && animation->timelines.items[id].id == id)
        return id;
    return table_find_pair(&mainline->timelines, id, 0);
}

static int claim_timeline(Mainline *mainline, int timeline) {
    RigAnimation *animation = mainline->resolver->animation;
    while (mainline->uses.items[timeline].last_key == mainline->index) {
        if (mainline->uses.items[timeline].twin == RIG_NONE) {
            RigTimeline twin = animation->timelines.items[timeline];
            twin.id = RIG_NONE;
            mainline->uses.items[timeline].twin = animation->timelines.count;
            *PUSH(mainline->resolver->arena, &animation->timelines) = twin;
            *PUSH(mainline->scratch, &mainline->uses) = (Use){RIG_NONE, RIG_NONE};
        }
        timeline = mainline->uses.items[timeline].twin;
    }
    mainline->uses.items[timeline].last_key = mainline->index;
    return timeline;
}

/* Only keys that the mainline uses are checked: a stale one that is never shown does no harm. */
static bool check_key(const Mainline *mainline, const RigTimeline *timeline, int index) {
    const Resolver *resolver = mainline->resolver;
    const Rig *rig = resolver->rig;
    const RigKey *key = &timeline->keys.items[index];
    bool sub_entity_exists = !key_has_sub_entity(key) ||
                             (key->entity < rig->entities.count &&
                              key->animation < rig->entities.items[key->entity].animations.count);
    if (key->file != RIG_DANGLING && sub_entity_exists) return true;
    Place place = resolver_place(
        resolver, key->line,
        arena_printf(mainline->scratch, "timeline \"%s\", key %d", timeline->name, index));
    if (sub_entity_exists)
        return report_error(resolver->report, S2S_KIND_INPUT, &place,
                            "it shows file %d of folder %d, which the project does not list",
                            key->file_id.file, key->file_id.folder);
    return report_error(resolver->report, S2S_KIND_INPUT, &place,
                        "it shows animation %d of entity %d, which does not exist", key->animation,
                        key->entity);
}

static int find_bone(const Mainline *mainline, int id) {
    if (mainline->bones.numbers.count) return table_find_pair(&mainline->bones, id, 0);
    return id < mainline->key->bones.count ? id : TABLE_ABSENT;
}

static bool refers_to_nothing(const Mainline *mainline, const RigRef *ref, const char *what) {
    Place place = place_of(mainline, ref);
    return report_error(mainline->resolver->report, S2S_KIND_INPUT, &place,
                        "%s, which does not exist", what);
}

static bool resolve_ref(Mainline *mainline, RigRef *ref) {
    Arena *scratch = mainline->scratch;
    int found = find_timeline(mainline, ref);
    if (found < 0)
        return refers_to_nothing(mainline, ref,
                                 arena_printf(scratch, "it refers to timeline %d", ref->timeline));
    const RigTimeline *timeline = &mainline->resolver->animation->timelines.items[found];
    if (ref->key < 0 || ref->key >= timeline->keys.count)
        return refers_to_nothing(mainline, ref,
                                 arena_printf(scratch, "it refers to key %d of timeline \"%s\"",
                                              ref->key, timeline->name));
    int parent = ref->parent < 0 ? RIG_NONE : find_bone(mainline, ref->parent);
    if (ref->parent >= 0 && parent < 0)
        return refers_to_nothing(
            mainline, ref,
            arena_printf(scratch, "the parent of \"%s\" is bone %d", timeline->name, ref->parent));
    if (!check_key(mainline, timeline, ref->key)) return false;
    ref->timeline = claim_timeline(mainline, found);
    ref->parent = parent;
    return true;
}

static bool index_bones(Mainline *mainline) {
    const RigRefs *bones = &mainline->key->bones;
    mainline->bones = (Table){.arena = mainline->scratch};
    int in_order = 0;
    while (in_order < bones->count && bones->items[in_order].id == in_order) in_order++;
    for (int i = 0; in_order < bones->count && i < bones->count; i++) {
        int *slot = table_pair_slot(&mainline->bones, bones->items[i].id, 0);
        if (*slot != TABLE_ABSENT) {
            Place place = place_of(mainline, &bones->items[i]);
            return report_error(mainline->resolver->report, S2S_KIND_INPUT, &place,
                                "two bones have the id %d", bones->items[i].id);
        }
        *slot = i;
    }
    return true;
}

/* Gives each bone a position after its parent's. */
static bool find_bone_order(const Mainline *mainline, int *positions) {
    const RigRefs *bones = &mainline->key->bones;
    for (int i = 0; i < bones->count; i++) positions[i] = UNPLACED;
    for (int i = 0, placed = 0; i < bones->count; i++) {
        int top = i, chain = 0;
        for (; top != RIG_NONE && positions[top] == UNPLACED; top = bones->items[top].parent) {
            positions[top] = BEING_PLACED;
            chain++;
        }
        if (top != RIG_NONE && positions[top] == BEING_PLACED) {
            const RigRef *ref = &bones->items[top];
            Place place = place_of(mainline, ref);
            return report_error(mainline->resolver->report, S2S_KIND_INPUT, &place,
                                "bone \"%s\" is its own ancestor: the parents form a cycle",
                                mainline->resolver->animation->timelines.items[ref->timeline].name);
        }
        placed += chain;
        for (int bone = i, position = placed; bone != top; bone = bones->items[bone].parent)
            positions[bone] = --position;
    }
    return true;
}

static void renumber_parents(RigRefs *refs, const int *positions) {
    for (int i = 0; i < refs->count; i++)
        if (refs->items[i].parent != RIG_NONE)
            refs->items[i].parent = positions[refs->items[i].parent];
}

static bool order_bones(const Mainline *mainline) {
    RigRefs *bones = &mainline->key->bones;
    int in_order = 0;
    while (in_order < bones->count && bones->items[in_order].parent < in_order) in_order++;
    if (in_order == bones->count) return true;
    int *positions = NEW_ARRAY(mainline->scratch, int, bones->count);
    if (!find_bone_order(mainline, positions)) return false;
    const RigRef *old = arena_copy(mainline->scratch, bones->items, bones->count, sizeof *old);
    for (int i = 0; i < bones->count; i++) bones->items[positions[i]] = old[i];
    renumber_parents(bones, positions);
    renumber_parents(&mainline->key->objects, positions);
    return true;
}

static int compare_depth(const void *left, const void *right) {
    const RigRef *a = left, *b = right;
    if (a->z_index != b->z_index) return a->z_index < b->z_index ? -1 : 1;
    return a->id - b->id;
}

static void order_objects(RigRefs *objects) {
    bool sorted = true;
    for (int i = 0; i < objects->count; i++) {
        objects->items[i].id = i; /* ties keep the file's order */
        if (i && objects->items[i].z_index < objects->items[i - 1].z_index) sorted = false;
    }
    if (!sorted) qsort(objects->items, objects->count, sizeof(RigRef), compare_depth);
}

static bool resolve_key(Mainline *mainline) {
    RigMainKey *key = mainline->key;
    if (!index_bones(mainline)) return false;
    for (int i = 0; i < key->bones.count; i++)
        if (!resolve_ref(mainline, &key->bones.items[i])) return false;
    for (int i = 0; i < key->objects.count; i++)
        if (!resolve_ref(mainline, &key->objects.items[i])) return false;
    order_objects(&key->objects);
    return order_bones(mainline);
}

bool resolve_mainline(Resolver *resolver) {
    RigAnimation *animation = resolver->animation;
    Arena *scratch = arena_child(resolver->scratch);
    Mainline mainline = {resolver, scratch, .timelines = {.arena = scratch}};
    bool ok = index_timelines(&mainline);
    for (; ok && mainline.index < animation->mainline.count; mainline.index++) {
        mainline.key = &animation->mainline.items[mainline.index];
        ok = resolve_key(&mainline);
    }
    double earliest = INFINITY;
    for (int i = animation->mainline.count - 1; i >= 0; i--) {
        earliest = fmin(earliest, animation->mainline.items[i].time);
        animation->mainline.items[i].earliest = earliest;
    }
    arena_destroy(scratch);
    return ok;
}
