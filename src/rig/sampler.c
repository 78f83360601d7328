#include "rig/sampler.h"

enum { USUAL_BONE_LENGTH = 200 }; /* in files from before `obj_info`, which scale their bones */

/* One animation being sampled: the clip's own, or a sub-entity's. */
typedef struct {
    RigSampler *sampler;
    const Clip *clip;
    const RigEntity *entity;
    const RigAnimation *animation;
    bool looping;
    const Placed *holder;

    const int *roles;
    const RigMainKey *main_key;
    double time; /* after the mainline key's curve has warped it */
    const Placed *bones;
} Level;

Sampler *rig_create_sampler(Arena *arena, const Selection *selection) {
    const Rig *rig = selection->project->model;
    const RigEntity *entity =
        &rig->entities.items[selection->entity - selection->project->entities.items];
    int most = 0;
    for (int i = 0; i < entity->animations.count; i++)
        most = max_int(most, entity->animations.items[i].most_parts);
    RigSampler *sampler = NEW(arena, RigSampler);
    *sampler = (RigSampler){
        {.placed = NEW_ARRAY(arena, Placed, most)}, arena, selection, rig, .entity = entity};
    for (int i = 0; i < most; i++) sampler->sample.placed[i].rotation = rotation_from_degrees(0);
    return &sampler->sample;
}

/* The last key at or before `time`, or else the first. */
static void enter_mainline(Level *level, double time) {
    const RigMainKey *keys = level->animation->mainline.items;
    int count = level->animation->mainline.count, low = 0;
    for (int high = count; high - low > 1;) {
        int middle = (low + high) / 2;
        if (keys[middle].earliest <= time)
            low = middle;
        else
            high = middle;
    }
    const RigMainKey *key = level->main_key = &keys[low];
    double end = low + 1 < count ? key[1].time
                                 : level->animation->length + (level->looping ? keys[0].time : 0);
    level->time = lerp(key->time, end, curve_ease(key->curve, key->time, end, time));
}

static double turn_of(const Level *level, const RigTimeline *timeline, const RigKey *key,
                      double fraction) {
    if (!key->extra_turns || fraction == 0 || level->clip->angles == ANGLES_SHORTEST)
        return key->turn;
    if (level->clip->angles == ANGLES_SPIN) return key->turn + 360 * key->extra_turns;
    RigSampler *sampler = level->sampler;
    if (!sampler->overruled.key) {
        sampler->overruled.animation = level->animation;
        sampler->overruled.timeline = timeline;
        sampler->overruled.key = key;
    }
    sampler->overruled.has_others |= sampler->overruled.key != key;
    return key->turn;
}

/* The key in force, moved towards the next. `t` is a sub-entity's progress. */
static Transform tween(const Level *level, const RigTimeline *timeline, const RigKey *key,
                       double *t) {
    const RigKey *next = key + 1;
    double time = level->time, lap = 0;
    if (next == timeline->keys.items + timeline->keys.count) {
        next = level->looping ? timeline->keys.items : key;
        lap = level->looping ? level->animation->length : 0;
        if (level->main_key->time < next->time) time += lap; /* still on the last lap's segment */
    }
    double f = next == key ? 0 : curve_ease(key->curve, key->time, next->time + lap, time);
    const Transform *a = &key->local, *b = &next->local;
    *t = lerp(key->t, next->t, f);
    return (Transform){lerp(a->x, b->x, f),
                       lerp(a->y, b->y, f),
                       a->angle + turn_of(level, timeline, key, f) * f,
                       lerp(a->scale_x, b->scale_x, f),
                       lerp(a->scale_y, b->scale_y, f),
                       lerp(a->alpha, b->alpha, f),
                       {lerp(a->tint.r, b->tint.r, f), lerp(a->tint.g, b->tint.g, f),
                        lerp(a->tint.b, b->tint.b, f)}};
}

/* Scales multiply axis by axis, so nothing shears. A mirrored parent reverses the angle. */
static void compose(const Placed *parent, Transform local, Placed *child) {
    const Transform *outer = &parent->world;
    Vector position = placed_point(parent, local.x, local.y);
    bool mirrored = outer->scale_x * outer->scale_y < 0;
    double angle = outer->angle + (mirrored ? -local.angle : local.angle);
    /* A slot usually holds the same limb on the next tick, and many limbs do not turn. */
    if (angle == outer->angle)
        child->rotation = parent->rotation;
    else if (angle != child->world.angle)
        child->rotation = rotation_from_degrees(angle);
    child->world = (Transform){
        position.x,
        position.y,
        angle,
        outer->scale_x * local.scale_x,
        outer->scale_y * local.scale_y,
        outer->alpha * local.alpha,
        {outer->tint.r * local.tint.r, outer->tint.g * local.tint.g, outer->tint.b * local.tint.b}};
}

static void sample_level(Level *level, double time);

static void sample_sub_entity(const Level *level, const Placed *holder, const RigKey *key,
                              double t) {
    RigSampler *sampler = level->sampler;
    const RigAnimation *inner = rig_sub_animation(sampler->rig, key);
    double time = (t >= 0 && t <= 1 ? t : t - floor(t)) * inner->length;
    if (!holder->hidden)
        *PUSH(sampler->arena, &sampler->sub_entities) =
            (SubEntity){inner, time, .member = holder->member};
    Level nested = {sampler, level->clip,    &sampler->rig->entities.items[key->entity],
                    inner,   inner->looping, .holder = holder};
    sample_level(&nested, time);
}

static void place_refs(const Level *level, const RigRefs *refs, bool are_objects) {
    const RigShape no_shape = {.size.x = are_objects ? 0 : USUAL_BONE_LENGTH};
    Sampler *sample = &level->sampler->sample;
    for (int i = 0; i < refs->count; i++) {
        const RigRef *ref = &refs->items[i];
        const Placed *parent = ref->parent == RIG_NONE ? level->holder : &level->bones[ref->parent];
        const RigTimeline *timeline = &level->animation->timelines.items[ref->timeline];
        const RigKey *key = &timeline->keys.items[ref->key];
        const RigShape *shape =
            timeline->shape < 0 ? &no_shape : &level->entity->shapes.items[timeline->shape];
        Placed *placed = &sample->placed[sample->count++];
        placed->pivot =
            timeline->kind == PART_BOX ? pivot_or(key->pivot, shape->pivot) : key->pivot;
        placed->size = shape->size;
        placed->member = level->roles[ref->timeline];
        placed->line = key->line;
        placed->kind = timeline->kind;
        placed->is_object = are_objects;
        placed->hidden =
            parent->hidden || (level->clip->hidden && level->clip->hidden[placed->member]);
        placed->file = are_objects && !placed->hidden && !key_has_sub_entity(key) ? key->file : -1;
        double t;
        compose(parent, tween(level, timeline, key, &t), placed);
        if (are_objects && key_has_sub_entity(key)) sample_sub_entity(level, placed, key, t);
    }
}

static void sample_level(Level *level, double time) {
    if (!level->animation->mainline.count) return;
    RigSampler *sampler = level->sampler;
    level->roles = cast_roles(sampler->selection->cast, level->holder->member, level->animation);
    level->bones = sampler->sample.placed + sampler->sample.count;
    enter_mainline(level, time);
    place_refs(level, &level->main_key->bones, false);
    place_refs(level, &level->main_key->objects, true);
}

void rig_sample_pose(Sampler *sampler, const Clip *clip, double time) {
    static const Placed origin = {
        .world = {.scale_x = 1, .scale_y = 1, .alpha = 1, .tint = {1, 1, 1}},
        .rotation = {1, 0},
        .member = RIG_NONE};
    RigSampler *own = (RigSampler *)sampler;
    Level level = {own,
                   clip,
                   own->entity,
                   clip->animation->model,
                   clip->ending == ENDING_LOOP,
                   .holder = &origin};
    sampler->count = own->sub_entities.count = 0;
    sample_level(&level, time);
}

void rig_warn_of_spin(const Sampler *sampler, Report *report) {
    const RigSampler *own = (const RigSampler *)sampler;
    const RigKey *key = own->overruled.key;
    const RigTimeline *timeline = own->overruled.timeline;
    if (!key) return;
    Place place = rig_place(own->rig, own->overruled.animation, key->line,
                            arena_printf(own->arena, "timeline \"%s\", key %d", timeline->name,
                                         (int)(key - timeline->keys.items)));
    report_warning(report, &place,
                   "its spin asks for %s%s; the shortest arc is used, and --angles spin obeys the "
                   "file",
                   key->turn == 0 ? "a full turn" : "the long way round",
                   own->overruled.has_others ? ", and it is not the only key that does" : "");
}
