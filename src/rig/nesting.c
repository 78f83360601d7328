/* Sub-entities: no cycles, and no more depth or parts than the limits, found without sampling. */
#include "base/maths.h"
#include "rig/resolver.h"

enum { UNVISITED = 0, BEING_VISITED = -1 };

static bool measure(const Resolver *resolver, RigAnimation *animation, int depth);

static bool measure_inner(const Resolver *resolver, RigAnimation *outer, const RigRef *ref,
                          int depth) {
    const RigTimeline *timeline = &outer->timelines.items[ref->timeline];
    const RigKey *key = &timeline->keys.items[ref->key];
    RigAnimation *inner = rig_sub_animation(resolver->rig, key);
    bool cycle = inner->nesting == BEING_VISITED;
    if (!cycle && depth + max_int(inner->nesting, 1) <= PROJECT_MAX_NESTING)
        return measure(resolver, inner, depth + 1);
    Place place = rig_place(
        resolver->rig, outer, key->line,
        arena_printf(resolver->scratch, "timeline \"%s\", key %d", timeline->name, ref->key));
    if (cycle)
        return report_error(resolver->report, S2S_KIND_INPUT, &place,
                            "animation \"%s\" of entity \"%s\" contains itself: the sub-entities "
                            "form a cycle",
                            inner->name, inner->entity_name);
    return report_error(resolver->report, S2S_KIND_LIMIT, &place,
                        "sub-entities nest deeper than the limit of %d", PROJECT_MAX_NESTING);
}

static bool measure(const Resolver *resolver, RigAnimation *animation, int depth) {
    if (animation->nesting != UNVISITED) return true;
    animation->nesting = BEING_VISITED;
    int deepest = 0;
    for (int k = 0; k < animation->mainline.count; k++) {
        const RigMainKey *main_key = &animation->mainline.items[k];
        int parts = main_key->bones.count + main_key->objects.count;
        for (int i = 0; i < main_key->objects.count; i++) {
            const RigRef *ref = &main_key->objects.items[i];
            const RigKey *key = &animation->timelines.items[ref->timeline].keys.items[ref->key];
            if (!key_has_sub_entity(key)) continue;
            if (!measure_inner(resolver, animation, ref, depth)) return false;
            parts += rig_sub_animation(resolver->rig, key)->most_parts;
            deepest = max_int(deepest, rig_sub_animation(resolver->rig, key)->nesting);
        }
        if (parts > PROJECT_MAX_POSE_PARTS) {
            Place place = rig_place(resolver->rig, animation, main_key->line,
                                    arena_printf(resolver->scratch, "mainline key %d", k));
            return report_error(resolver->report, S2S_KIND_LIMIT, &place,
                                "with its sub-entities it has %d bones and objects, and the limit "
                                "is %d",
                                parts, PROJECT_MAX_POSE_PARTS);
        }
        animation->most_parts = max_int(animation->most_parts, parts);
    }
    animation->nesting = deepest + 1;
    return true;
}

bool resolve_nesting(Resolver *resolver) {
    for (int e = 0; e < resolver->rig->entities.count; e++) {
        RigEntity *entity = &resolver->rig->entities.items[e];
        for (int a = 0; a < entity->animations.count; a++)
            if (!measure(resolver, &entity->animations.items[a], 1)) return false;
    }
    return true;
}
