/* Files, maps and timelines: ids become positions, and every timeline gets a name. */
#include "rig/resolver.h"

#include <math.h>

int resolve_file(const Resolver *resolver, FileId id) {
    if (id.folder < 0 || id.file < 0) return RIG_NONE;
    int file = table_find_pair(&resolver->files, id.folder, id.file);
    return file == TABLE_ABSENT ? RIG_DANGLING : file;
}

int resolve_shape(const Resolver *resolver, const char *name, int position) {
    int named = name ? table_find_text(&resolver->shapes, name) : TABLE_ABSENT;
    if (named != TABLE_ABSENT) return named;
    return position >= 0 && position < resolver->entity->shapes.count ? position : RIG_NONE;
}

static int resolve_image(const Resolver *resolver, FileId id) {
    int file = resolve_file(resolver, id);
    return file >= 0 && !resolver->rig->files.items[file].listed.is_image ? RIG_NONE : file;
}

static bool index_files(Resolver *resolver) {
    const Rig *rig = resolver->rig;
    for (int i = 0; i < rig->files.count; i++) {
        RigFile *file = &rig->files.items[i];
        if (file->atlas < 0 || file->atlas >= rig->atlases.count) file->atlas = RIG_NONE;
        int *slot = table_pair_slot(&resolver->files, file->id.folder, file->id.file);
        if (*slot != TABLE_ABSENT &&
            strcmp(rig->files.items[*slot].listed.name, file->listed.name) != 0)
            return report_error(resolver->report, S2S_KIND_INPUT,
                                (&(Place){.file = rig->path, .line = file->listed.line}),
                                "\"%s\" and \"%s\" are both file %d of folder %d",
                                rig->files.items[*slot].listed.name, file->listed.name,
                                file->id.file, file->id.folder);
        *slot = i;
    }
    return true;
}

/* Spriter can write 451 with a spin meant for 91. 360 stays, so that 0 to 360 is a full turn. */
static double within_one_turn(double angle) {
    if (angle >= 0 && angle <= 360) return angle;
    angle = fmod(angle, 360);
    return angle < 0 ? angle + 360 : angle;
}

static void resolve_turn(RigKey *key, const RigKey *next) {
    if (!key->spin) return;
    double change = within_one_turn(next->local.angle) - within_one_turn(key->local.angle);
    double spun = change * key->spin < 0 ? change + 360 * key->spin : change;
    key->turn = fabs(change) < 180 ? change : remainder(change, 360);
    if (fabs(key->turn) == 180) key->turn = 180 * key->spin;
    if (fabs(spun - key->turn) > 180) key->extra_turns = key->spin;
}

static void resolve_timeline(const Resolver *resolver, RigTimeline *timeline) {
    timeline->shape = resolve_shape(resolver, timeline->name, timeline->shape);
    for (int i = 0; i < timeline->keys.count; i++) {
        RigKey *key = &timeline->keys.items[i];
        key->file = resolve_image(resolver, key->file_id);
        resolve_turn(key, i + 1 < timeline->keys.count ? key + 1 : timeline->keys.items);
        if (timeline->kind == PART_SPRITE && key_has_sub_entity(key)) timeline->kind = PART_ENTITY;
    }
    if (timeline->kind != PART_BOX || timeline->shape != RIG_NONE) return;
    Place place = resolver_place(resolver, timeline->line, NULL);
    report_warning(resolver->report, &place, "box \"%s\" has no obj_info, so it has no size",
                   timeline->name ? timeline->name : "");
}

/* An unnamed sprite is called after its first image, which holds across animations better than
 * its position does. */
static const char *natural_name(const Resolver *resolver, const RigTimeline *timeline) {
    static const char *const by_kind[] = {"sprite", "bone", "box", "point", "entity", "object"};
    for (int i = 0; i < timeline->keys.count; i++) {
        int file = timeline->keys.items[i].file;
        if (file < 0) continue;
        const char *name = resolver->rig->files.items[file].listed.name;
        for (const char *at = name; *at; at++)
            if (*at == '/' || *at == '\\') name = at + 1;
        const char *dot = strrchr(name, '.');
        size_t length = dot ? (size_t)(dot - name) : strlen(name);
        if (length) return arena_strndup(resolver->arena, name, length);
    }
    return by_kind[timeline->kind];
}

/* `taken` holds, for each name, the last number that was put after it. */
static const char *claim_name(Arena *arena, Table *taken, const char *wanted) {
    const char *name = wanted;
    while (table_find_text(taken, name) != TABLE_ABSENT)
        name = arena_printf(arena, "%s_%d", wanted, ++*table_text_slot(taken, wanted));
    *table_text_slot(taken, name) = 1;
    return name;
}

static void name_timelines(const Resolver *resolver) {
    RigAnimation *animation = resolver->animation;
    Table taken = {.arena = arena_child(resolver->scratch)};
    bool *is_named = NEW_ARRAY(taken.arena, bool, animation->timelines.count);
    for (int i = 0; i < animation->timelines.count; i++) {
        const char *name = animation->timelines.items[i].name;
        is_named[i] = name && table_find_text(&taken, name) == TABLE_ABSENT;
        if (is_named[i]) claim_name(resolver->arena, &taken, name);
    }
    for (int i = 0; i < animation->timelines.count; i++) {
        RigTimeline *timeline = &animation->timelines.items[i];
        if (is_named[i]) continue;
        const char *wanted = timeline->name ? timeline->name : natural_name(resolver, timeline);
        timeline->name = claim_name(resolver->arena, &taken, wanted);
    }
    arena_destroy(taken.arena);
}

static bool resolve_animation(Resolver *resolver) {
    RigAnimation *animation = resolver->animation;
    for (int i = 0; i < animation->timelines.count; i++)
        resolve_timeline(resolver, &animation->timelines.items[i]);
    name_timelines(resolver);
    int named = animation->timelines.count;
    if (!resolve_mainline(resolver)) return false;
    if (animation->timelines.count > named) name_timelines(resolver);
    return resolve_meta(resolver);
}

static void resolve_map(const Resolver *resolver, RigMap *map) {
    for (int i = 0; i < map->swaps.count; i++) {
        RigSwap *rule = &map->swaps.items[i];
        rule->swap.from = resolve_file(resolver, rule->from_id);
        rule->swap.to = resolve_image(resolver, rule->to_id);
        if (rule->swap.to == RIG_DANGLING)
            rule->swap.unlisted = arena_printf(resolver->arena, "file %d of folder %d",
                                               rule->to_id.file, rule->to_id.folder);
    }
}

static bool resolve_entity(Resolver *resolver) {
    RigEntity *entity = resolver->entity;
    resolver->shapes = resolver->variables = (Table){.arena = resolver->scratch};
    for (int i = entity->shapes.count - 1; i >= 0; i--)
        *table_text_slot(&resolver->shapes, entity->shapes.items[i].name) = i;
    for (int i = 0; i < entity->maps.count; i++) resolve_map(resolver, &entity->maps.items[i]);
    bool ok = resolve_variables(resolver);
    for (int i = 0; ok && i < entity->animations.count; i++) {
        resolver->animation = &entity->animations.items[i];
        ok = resolve_animation(resolver);
    }
    return ok;
}

bool rig_resolve(Arena *arena, Rig *rig, Report *report) {
    Arena *scratch = arena_child(arena);
    Resolver resolver = {arena, scratch, rig, report, .files = {.arena = scratch}};
    bool ok = index_files(&resolver);
    for (int i = 0; ok && i < rig->entities.count; i++) {
        resolver.entity = &rig->entities.items[i];
        ok = resolve_entity(&resolver);
    }
    ok = ok && resolve_nesting(&resolver);
    arena_destroy(scratch);
    return ok;
}
