/* The elements that pose an animation: its mainline and its timelines. */
#include "importers/spriter/elements.h"

#include "base/maths.h"

static void refuse_mesh(Reader *reader) {
    reader_fail(reader, S2S_KIND_INPUT,
                "this is a Spriter mesh skin, which is not supported; replace it with sprites");
}

static void open_animation(Reader *reader) {
    static const char *const once[] = {"false", "0", "no"};
    const char *name = get_name(reader, "animation", reader->entity->animations.count);
    RigAnimation *animation = reader->animation = PUSH(reader->arena, &reader->entity->animations);
    *animation = (RigAnimation){name, reader->entity->name, .line = reader->line};
    animation->length = get_number(reader, W_length, 0);
    animation->looping = get_choice(reader, W_looping, once, COUNT_OF(once), -1, -1) < 0;
    if (animation->length < 0) reader_fail(reader, S2S_KIND_INPUT, "its length is negative");
    if (animation->length > PROJECT_MAX_LENGTH_MS)
        reader_fail(reader, S2S_KIND_LIMIT,
                    arena_printf(reader->scratch, "its length is %d ms, and the limit is %d",
                                 (int)animation->length, PROJECT_MAX_LENGTH_MS));
    reader->direct[0].timelines.count = reader->direct[1].timelines.count = 0;
    reader->direct_count = 0;
}

static void close_animation(Reader *reader) {
    reader->animation = NULL;
}

static void open_main_key(Reader *reader) {
    RigMainKey *key = reader->main_key = PUSH(reader->arena, &reader->animation->mainline);
    key->time = get_number(reader, W_time, 0);
    key->curve = get_curve(reader);
    key->line = reader->line;
    reader->direct[0].used = reader->direct[1].used = 0;
}

static RigRefs take_refs(Reader *reader, RigRefs *gathered) {
    int count = gathered->count;
    gathered->count = 0;
    return (RigRefs){arena_copy(reader->arena, gathered->items, count, sizeof(RigRef)), count,
                     count};
}

static void close_main_key(Reader *reader) {
    reader->main_key->bones = take_refs(reader, &reader->bones);
    reader->main_key->objects = take_refs(reader, &reader->objects);
    reader->main_key = NULL;
}

static RigRef *add_ref(Reader *reader, bool is_bone) {
    if (reader->bones.count + reader->objects.count == PROJECT_MAX_POSE_PARTS)
        reader_fail(reader, S2S_KIND_LIMIT,
                    arena_printf(reader->scratch,
                                 "it has more than the limit of %d bones and objects",
                                 PROJECT_MAX_POSE_PARTS));
    RigRefs *refs = is_bone ? &reader->bones : &reader->objects;
    RigRef *ref = PUSH(reader->scratch, refs);
    ref->line = reader->line;
    ref->parent = get_int(reader, W_parent, RIG_NONE);
    if (is_bone)
        ref->id = get_int(reader, W_id, refs->count - 1);
    else
        ref->z_index = (float)get_number(reader, W_z_index, 0);
    return ref;
}

static void open_ref(Reader *reader) {
    if (!has(reader, W_timeline))
        reader_fail(reader, S2S_KIND_INPUT,
                    "a reference has no timeline, as a Spriter mesh skin's has none; mesh skins "
                    "are not supported, so replace it with sprites");
    RigRef *ref = add_ref(reader, reader->word == W_bone_ref);
    ref->timeline = get_int(reader, W_timeline, 0);
    ref->key = get_int(reader, W_key, 0);
}

static void read_object(Reader *reader, RigKey *key) {
    key->line = reader->line;
    key->local.x = get_number(reader, W_x, 0);
    key->local.y = get_number(reader, W_y, 0);
    key->local.angle = get_number(reader, W_angle, 0);
    key->local.scale_x = get_number(reader, W_scale_x, 1);
    key->local.scale_y = get_number(reader, W_scale_y, 1);
    key->local.alpha = get_number(reader, W_a, 1);
    key->local.tint =
        (Tint){get_number(reader, W_r, 1), get_number(reader, W_g, 1), get_number(reader, W_b, 1)};
    key->pivot.x = get_number(reader, W_pivot_x, NAN);
    key->pivot.y = get_number(reader, W_pivot_y, NAN);
    key->t = get_number(reader, W_t, 0);
    key->file_id = get_file_id(reader, W_folder, W_file);
    key->animation = get_int(reader, W_animation, RIG_NONE);
    key->entity = key->animation < 0 ? RIG_NONE : get_int(reader, W_entity, RIG_NONE);
    if (key->entity < 0) key->entity = RIG_NONE;
}

/* Early files put objects that never tween straight in the mainline. The nth of each key goes on
 * one timeline, so that it is one limb. */
static void open_direct_object(Reader *reader) {
    static const Curve never_tweens = {.kind = CURVE_INSTANT};
    bool is_bone = reader->word == W_bone;
    RigAnimation *animation = reader->animation;
    int nth = reader->direct[is_bone].used++;
    if (nth == reader->direct[is_bone].timelines.count) {
        *PUSH(reader->scratch, &reader->direct[is_bone].timelines) = animation->timelines.count;
        RigTimeline made = {get_text(reader, W_name, NULL), RIG_NONE, reader->line,
                            is_bone ? PART_BONE : PART_SPRITE, .shape = RIG_NONE};
        *PUSH(reader->arena, &animation->timelines) = made;
        reader->direct_count++;
    }
    RigRef *ref = add_ref(reader, is_bone);
    ref->is_direct = true;
    ref->timeline = reader->direct[is_bone].timelines.items[nth];
    RigTimeline *timeline = &animation->timelines.items[ref->timeline];
    ref->key = timeline->keys.count;
    RigKey *key = PUSH(reader->arena, &timeline->keys);
    key->curve = &never_tweens;
    read_object(reader, key);
}

static void open_timeline(Reader *reader) {
    static const char *const kinds[] = {"sprite", "bone", "box", "point", "entity", "skin"};
    int position = reader->animation->timelines.count - reader->direct_count;
    RigTimeline *timeline = reader->timeline = PUSH(reader->arena, &reader->animation->timelines);
    timeline->name = get_text(reader, W_name, NULL);
    timeline->id = get_int(reader, W_id, position);
    timeline->line = reader->line;
    timeline->shape = reader->line_shape = get_int(reader, W_obj, RIG_NONE);
    reader->line_name = timeline->name ? timeline->name : "";
    int kind = get_choice(reader, W_object_type, kinds, COUNT_OF(kinds), PART_SPRITE, -1);
    if (kind == COUNT_OF(kinds) - 1) refuse_mesh(reader);
    timeline->kind = kind < 0 ? PART_OTHER : (PartKind)kind;
}

static void close_timeline(Reader *reader) {
    RigTimeline *timeline = reader->timeline;
    timeline->keys.count = timeline->keys.capacity = reader->keys.count;
    timeline->keys.items =
        arena_copy(reader->arena, reader->keys.items, reader->keys.count, sizeof(RigKey));
    reader->keys.count = 0;
    reader->timeline = NULL;
    reader->line_name = NULL;
}

static void open_key(Reader *reader) {
    RigKey *key = PUSH(reader->scratch, &reader->keys);
    *key = (RigKey){.local = {.scale_x = 1, .scale_y = 1, .alpha = 1, .tint = {1, 1, 1}},
                    .pivot = {NAN, NAN},
                    .file_id = {RIG_NONE, RIG_NONE},
                    .entity = RIG_NONE,
                    .line = reader->line};
    key->time = get_number(reader, W_time, 0);
    key->spin = (int16_t)clamp_int(get_int(reader, W_spin, 1), -1, 1);
    key->curve = get_curve(reader);
}

static void open_object(Reader *reader) {
    if (reader->word == W_bone) reader->timeline->kind = PART_BONE;
    read_object(reader, LAST(reader->keys));
}

/* The commonest come first, because this is searched in order. */
const ElementRule animation_rules[] = {
    {IN_MAIN_KEY, W_object_ref, IN_IGNORED, open_ref, NULL},
    {IN_TIMELINE, W_key, IN_KEY, open_key, NULL},
    {IN_KEY, W_object, IN_IGNORED, open_object, NULL},
    {IN_MAIN_KEY, W_bone_ref, IN_IGNORED, open_ref, NULL},
    {IN_KEY, W_bone, IN_IGNORED, open_object, NULL},
    {IN_ANIMATION, W_timeline, IN_TIMELINE, open_timeline, close_timeline},
    {IN_MAINLINE, W_key, IN_MAIN_KEY, open_main_key, close_main_key},
    {IN_MAIN_KEY, W_object, IN_IGNORED, open_direct_object, NULL},
    {IN_MAIN_KEY, W_bone, IN_IGNORED, open_direct_object, NULL},
    {IN_KEY, W_skin, IN_IGNORED, refuse_mesh, NULL},
    {IN_ENTITY, W_animation, IN_ANIMATION, open_animation, close_animation},
    {IN_ANIMATION, W_mainline, IN_MAINLINE, NULL, NULL},
    {.parent = IN_IGNORED},
};
