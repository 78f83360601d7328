#include "sample/sampler.h"

/* One animation being sampled: the clip's own, or a sub-entity's. */
typedef struct {
    Sampler *sampler;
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

Sampler sampler_create(Arena *arena, const Selection *selection) {
    int most = 0;
    for (int i = 0; i < selection->entity->animations.count; i++)
        most = max_int(most, selection->entity->animations.items[i].most_parts);
    Sampler sampler = {selection, NEW_ARRAY(arena, Placed, most), .count = 0};
    for (int i = 0; i < most; i++) sampler.placed[i].rotation = rotation_from_degrees(0);
    return sampler;
}

/* The last key at or before `time`, or else the first. */
static void enter_mainline(Level *level, double time) {
    const RigMainKey *keys = level->animation->mainline.items;
    int count = level->animation->mainline.count, low = 0;
    for (int high = count; high - low > 1;) {
        int middle = (low + high) / 2;
        *(keys[middle].earliest <= time ? &low : &high) = middle;
    }
    const RigMainKey *key = level->main_key = &keys[low];
    double end = low + 1 < count ? key[1].time
                                 : level->animation->length + (level->looping ? keys[0].time : 0);
    level->time = lerp(key->time, end, curve_ease(key->curve, key->time, end, time));
}

static double turn_of(const Level *level, const Placed *placed, double fraction) {
    const RigKey *key = placed->key;
    if (!key->extra_turns || fraction == 0 || level->clip->angles == ANGLES_SHORTEST)
        return key->turn;
    if (level->clip->angles == ANGLES_SPIN) return key->turn + 360 * key->extra_turns;
    Sampler *sampler = level->sampler;
    if (!sampler->overruled.key) {
        sampler->overruled.animation = level->animation;
        sampler->overruled.timeline = placed->timeline;
        sampler->overruled.key = key;
    }
    sampler->overruled.has_others |= sampler->overruled.key != key;
    return key->turn;
}

/* The key in force, moved towards the next. `t` is a sub-entity's progress. */
static Transform tween(const Level *level, const Placed *placed, double *t) {
    const RigKey *key = placed->key, *next = key + 1;
    double time = level->time, lap = 0;
    if (next == placed->timeline->keys.items + placed->timeline->keys.count) {
        next = level->looping ? placed->timeline->keys.items : key;
        lap = level->looping ? level->animation->length : 0;
        if (level->main_key->time < next->time) time += lap; /* still on the last lap's segment */
    }
    double f = next == key ? 0 : curve_ease(key->curve, key->time, next->time + lap, time);
    const Transform *a = &key->local, *b = &next->local;
    *t = lerp(key->t, next->t, f);
    return (Transform){lerp(a->x, b->x, f),
                       lerp(a->y, b->y, f),
                       a->angle + turn_of(level, placed, f) * f,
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

static void sample_sub_entity(const Level *level, Placed *holder, double t) {
    const Rig *rig = level->sampler->selection->rig;
    const RigAnimation *inner = rig_sub_animation(rig, holder->key);
    holder->inner_time = (t >= 0 && t <= 1 ? t : t - floor(t)) * inner->length;
    Level nested = {level->sampler, level->clip,    &rig->entities.items[holder->key->entity],
                    inner,          inner->looping, .holder = holder};
    sample_level(&nested, holder->inner_time);
}

static void place_refs(const Level *level, const RigRefs *refs, bool are_objects) {
    for (int i = 0; i < refs->count; i++) {
        const RigRef *ref = &refs->items[i];
        const Placed *parent = ref->parent == RIG_NONE ? level->holder : &level->bones[ref->parent];
        const RigTimeline *timeline = &level->animation->timelines.items[ref->timeline];
        Placed *placed = &level->sampler->placed[level->sampler->count++];
        placed->timeline = timeline;
        placed->key = &timeline->keys.items[ref->key];
        placed->shape = timeline->shape < 0 ? NULL : &level->entity->shapes.items[timeline->shape];
        placed->member = level->roles[ref->timeline];
        placed->is_object = are_objects;
        placed->hidden =
            parent->hidden || (level->clip->hidden && level->clip->hidden[placed->member]);
        double t;
        compose(parent, tween(level, placed, &t), placed);
        if (are_objects && key_has_sub_entity(placed->key)) sample_sub_entity(level, placed, t);
    }
}

static void sample_level(Level *level, double time) {
    if (!level->animation->mainline.count) return;
    Sampler *sampler = level->sampler;
    level->roles = cast_roles(&sampler->selection->cast, level->holder->member, level->animation);
    level->bones = sampler->placed + sampler->count;
    enter_mainline(level, time);
    place_refs(level, &level->main_key->bones, false);
    place_refs(level, &level->main_key->objects, true);
}

void sampler_sample(Sampler *sampler, const Clip *clip, double time) {
    static const Placed origin = {
        .world = {.scale_x = 1, .scale_y = 1, .alpha = 1, .tint = {1, 1, 1}},
        .rotation = {1, 0},
        .member = RIG_NONE};
    Level level = {sampler,
                   clip,
                   sampler->selection->entity,
                   clip->animation,
                   clip->ending == ENDING_LOOP,
                   .holder = &origin};
    sampler->count = 0;
    sample_level(&level, time);
}

const Placed *sampler_find(const Sampler *sampler, int member) {
    for (int i = 0; i < sampler->count; i++)
        if (sampler->placed[i].member == member) return &sampler->placed[i];
    return NULL;
}

void sampler_warn(Arena *arena, const Sampler *sampler, Report *report) {
    const RigKey *key = sampler->overruled.key;
    const RigTimeline *timeline = sampler->overruled.timeline;
    if (!key) return;
    Place place = rig_place(sampler->selection->rig, sampler->overruled.animation, key->line,
                            arena_printf(arena, "timeline \"%s\", key %d", timeline->name,
                                         (int)(key - timeline->keys.items)));
    report_warning(report, &place,
                   "its spin asks for %s%s; the shortest arc is used, and --angles spin obeys the "
                   "file",
                   key->turn == 0 ? "a full turn" : "the long way round",
                   sampler->overruled.has_others ? ", and it is not the only key that does" : "");
}
