/* Animations and their timelines. Before 5.5, one list of keys does the work of several. */
#include "importers/dragonbones/reading.h"

typedef struct {
    Reading *reading;
    Fields *fields;
    KeySite site;
} KeyReader;

/* Sets the values of a key. */
typedef void ValueReader(const KeyReader *reader, const cJSON *json, Keyframe *key);

/* With its two ends, which files before 5.6 leave out. */
static Numbers read_curve(Fields *fields, const cJSON *json) {
    Numbers inner = field_numbers(fields, json, "curve");
    if (!fields_within(fields, json, inner.count, KEY_MAX_CURVE_NUMBERS, "numbers in a curve") ||
        !inner.count)
        return (Numbers){0};
    if (inner.count > CURVE_PIECE && inner.count % CURVE_PIECE == 2) return inner;
    if (inner.count % CURVE_PIECE != 4) {
        fields_fail(fields, json,
                    "a curve has 4 numbers, and 6 more for each further piece, not %d",
                    inner.count);
        return (Numbers){0};
    }
    double *whole = NEW_ARRAY(fields->arena, double, inner.count + 4);
    memcpy(whole + 2, inner.items, (size_t)inner.count * sizeof(double));
    whole[inner.count + 2] = whole[inner.count + 3] = 1;
    return (Numbers){whole, inner.count + 4};
}

/* As in the makers' runtime, a key of no duration is shown for a frame, and one that would begin
 * after the animation's end is dropped. */
static Timeline read_keys(KeyReader reader, const cJSON *json, const char *list,
                          ValueReader *read_values) {
    Fields *fields = reader.fields;
    double duration = reader.site.animation->duration;
    int count = list_length(field_list(fields, json, list));
    Timeline keys = {count ? NEW_ARRAY(fields->arena, Keyframe, count) : NULL, 0, count};
    reader.site.frame = 0;
    EACH(item, fields, json, list) {
        if (reader.site.frame > duration || keys.count == count) break;
        Keyframe *key = &keys.items[keys.count++];
        double span = field_number(fields, item, "duration", 1);
        if (span < 0) fields_fail(fields, item, "a key's duration is negative");
        key->start = reader.site.frame;
        key->span = item->next ? span : duration - key->start;
        key->easing = field_number(fields, item, "tweenEasing", NAN);
        key->curve = read_curve(fields, item);
        key->tweens = key->curve.count || !isnan(key->easing);
        read_values(&reader, item, key);
        reader.site.frame += span > 0 ? span : 1;
    }
    return keys;
}

static void set_pair(Keyframe *key, Vector pair) {
    key->values[0] = pair.x;
    key->values[1] = pair.y;
}

static void read_translation(const KeyReader *reader, const cJSON *json, Keyframe *key) {
    key->values[0] = field_number(reader->fields, json, "x", 0);
    key->values[1] = field_number(reader->fields, json, "y", 0);
}

static void read_scale(const KeyReader *reader, const cJSON *json, Keyframe *key) {
    key->values[0] = field_number(reader->fields, json, "x", 1);
    key->values[1] = field_number(reader->fields, json, "y", 1);
}

enum { FORCED_TURNS = 2 }; /* the value of a rotation key that only `unwrap` reads */

static void read_turns(Fields *fields, const cJSON *json, Keyframe *key) {
    key->values[FORCED_TURNS] =
        field_int(fields, json, "clockwise", field_int(fields, json, "tweenRotate", 0));
}

static void read_rotation(const KeyReader *reader, const cJSON *json, Keyframe *key) {
    key->values[0] = field_number(reader->fields, json, "rotate", 0);
    key->values[1] = field_number(reader->fields, json, "skew", 0);
    read_turns(reader->fields, json, key);
}

static Placement old_placement(const KeyReader *reader, const cJSON *json) {
    return read_placement(reader->fields, field_object(reader->fields, json, "transform"));
}

static void read_old_translation(const KeyReader *reader, const cJSON *json, Keyframe *key) {
    set_pair(key, old_placement(reader, json).position);
    read_actions(reader->reading, json, reader->site);
}

static void read_old_scale(const KeyReader *reader, const cJSON *json, Keyframe *key) {
    set_pair(key, old_placement(reader, json).scale);
}

static void read_old_rotation(const KeyReader *reader, const cJSON *json, Keyframe *key) {
    Placement placement = old_placement(reader, json);
    set_pair(key, (Vector){placement.rotation, placement.skew});
    read_turns(reader->fields, json, key);
}

/* Adds whole turns to each angle, so that a plain tween from the one before goes the right way. */
static void unwrap(Timeline *keys) {
    for (int i = 1; i < keys->count; i++) {
        const double *before = keys->items[i - 1].values;
        double *angle = &keys->items[i].values[0], turns = before[FORCED_TURNS];
        if (turns == 0)
            *angle = before[0] + degrees_shortest(*angle - before[0]);
        else if (turns > 0)
            *angle += 360 * (turns - (*angle >= before[0]));
        else
            *angle += 360 * (turns + (*angle <= before[0]));
    }
}

static void read_bone_motion(KeyReader reader, const cJSON *json) {
    Fields *fields = reader.fields;
    reader.site.bone = find_named(&reader.reading->bones, field_text(fields, json, "name"));
    if (reader.site.bone < 0) return;
    BoneMotion *motion = NEW(fields->arena, BoneMotion);
    reader.site.animation->bones[reader.site.bone] = motion;
    motion->time_scale = field_number(fields, json, "scale", 1);
    motion->time_offset = field_number(fields, json, "offset", 0);
    if (motion->time_scale < 1.0 / PROJECT_MAX_NUMBER)
        fields_fail(fields, json, "a timeline's scale must be above 0");
    if (field_list(fields, json, "frame")) {
        motion->translation = read_keys(reader, json, "frame", read_old_translation);
        motion->rotation = read_keys(reader, json, "frame", read_old_rotation);
        motion->scale = read_keys(reader, json, "frame", read_old_scale);
    } else {
        motion->translation = read_keys(reader, json, "translateFrame", read_translation);
        motion->rotation = read_keys(reader, json, "rotateFrame", read_rotation);
        motion->scale = read_keys(reader, json, "scaleFrame", read_scale);
    }
    unwrap(&motion->rotation);
}

static void read_display_key(const KeyReader *reader, const cJSON *json, Keyframe *key) {
    key->values[0] =
        field_int(reader->fields, json, field(json, "value") ? "value" : "displayIndex", 0);
    key->tweens = false;
    read_actions(reader->reading, json, reader->site);
}

static void read_colour_key(const KeyReader *reader, const cJSON *json, Keyframe *key) {
    const char *name = cJSON_IsObject(field(json, "value")) ? "value" : "color";
    read_colour(reader->reading, field_object(reader->fields, json, name), key->values);
}

static void read_slot_motion(KeyReader reader, const cJSON *json) {
    reader.site.slot = find_named(&reader.reading->slots, field_text(reader.fields, json, "name"));
    if (reader.site.slot < 0) return;
    SlotMotion *motion = slot_motion(reader.reading, reader.site.animation, reader.site.slot);
    motion->display = read_keys(
        reader, json, field(json, "displayFrame") ? "displayFrame" : "frame", read_display_key);
    motion->colour = read_keys(reader, json, field(json, "colorFrame") ? "colorFrame" : "frame",
                               read_colour_key);
}

static void read_constraint_key(const KeyReader *reader, const cJSON *json, Keyframe *key) {
    key->values[0] = field_number(reader->fields, json, "weight", 1);
    key->values[1] = field_flag(reader->fields, json, "bendPositive", true);
}

static void read_deform_key(const KeyReader *reader, const cJSON *json, Keyframe *key) {
    key->values[0] = field_int(reader->fields, json, "offset", 0);
    key->numbers = field_numbers(reader->fields, json, "vertices");
    if (key->values[0] < 0) fields_fail(reader->fields, json, "a deform key's offset is negative");
}

static void read_order_key(const KeyReader *reader, const cJSON *json, Keyframe *key) {
    key->numbers = field_numbers(reader->fields, json, "zOrder");
    if (key->numbers.count % 2)
        fields_fail(reader->fields, json, "\"zOrder\" has a slot without its shift");
    fields_within(reader->fields, json, key->numbers.count / 2, PROJECT_MAX_POSE_PARTS,
                  "moves in a draw-order key");
}

static Timeline *new_timeline(KeyReader reader, const cJSON *json, ValueReader *read_values) {
    Timeline keys = read_keys(reader, json, "frame", read_values);
    return arena_copy(reader.fields->arena, &keys, 1, sizeof keys);
}

/* Exports keep the timelines of things that were deleted, and those are passed over. */
static void read_timelines(KeyReader reader, const cJSON *json) {
    Reading *reading = reader.reading;
    Fields *fields = reader.fields;
    ArmatureAnimation *animation = reader.site.animation;
    EACH(key, fields, json, "frame") {
        read_actions(reading, key, reader.site);
        reader.site.frame += fmax(field_number(fields, key, "duration", 1), 0);
    }
    EACH(timeline, fields, json, "bone") read_bone_motion(reader, timeline);
    EACH(timeline, fields, json, "slot") read_slot_motion(reader, timeline);
    EACH(timeline, fields, json, "ik") {
        int constraint = find_named(&reading->constraints, field_text(fields, timeline, "name"));
        if (constraint >= 0)
            animation->constraints[constraint] =
                new_timeline(reader, timeline, read_constraint_key);
    }
    EACH(timeline, fields, json, "ffd") {
        int slot = find_named(&reading->slots, field_text(fields, timeline, "slot"));
        const char *skin = field_text(fields, timeline, "skin");
        const Geometry *mesh =
            find_geometry(reading, skin, slot, field_text(fields, timeline, "name"));
        if (mesh)
            animation->deforms[mesh->number] = new_timeline(reader, timeline, read_deform_key);
    }
    animation->draw_order =
        read_keys(reader, field_object(fields, json, "zOrder"), "frame", read_order_key);
}

static bool changes(const Timeline *keys) {
    for (int i = 1; keys && i < keys->count; i++) {
        for (int k = 0; k < KEY_VALUES; k++)
            if (keys->items[i].values[k] != keys->items[0].values[k]) return true;
        if (keys->items[i].numbers.count || keys->items[0].numbers.count) return true;
    }
    return false;
}

static bool is_still(const Armature *armature, const ArmatureAnimation *animation) {
    bool moves = changes(&animation->draw_order);
    for (int i = 0; i < armature->bones.count; i++) {
        const BoneMotion *bone = animation->bones[i];
        moves |= bone &&
                 (changes(&bone->translation) || changes(&bone->rotation) || changes(&bone->scale));
    }
    for (int i = 0; i < armature->slots.count; i++) {
        const SlotMotion *slot = animation->slots[i];
        moves |= slot && (changes(&slot->display) || changes(&slot->colour));
    }
    for (int i = 0; i < armature->constraints.count; i++)
        moves |= changes(animation->constraints[i]);
    for (int i = 0; i < armature->geometry_count; i++) moves |= changes(animation->deforms[i]);
    return !moves;
}

static void read_timing(Reading *reading, const cJSON *json, ArmatureAnimation *animation) {
    Fields *fields = &reading->fields;
    double scale = field_number(fields, json, "scale", 1);
    animation->duration = field_number(fields, json, "duration", 1);
    animation->plays = field_int(fields, json, "playTimes", 1);
    animation->frame_ms = 1000 * scale / reading->frame_rate;
    if (animation->duration < 0 || animation->plays < 0)
        fields_fail(fields, json, "its duration and its playTimes cannot be negative");
    if (animation->frame_ms < same_moment_ms)
        fields_fail(fields, json, "its scale must be above 0");
    double length =
        fmax(animation->duration * max_int(animation->plays, 1), 1) * animation->frame_ms;
    if (!(length <= PROJECT_MAX_LENGTH_MS))
        fields_fail_at(fields, animation->line, S2S_KIND_LIMIT,
                       "it lasts longer than the limit of %d ms", PROJECT_MAX_LENGTH_MS);
}

static void read_animation(Reading *reading, const cJSON *json, ArmatureAnimation *animation) {
    Fields *fields = &reading->fields;
    const Armature *armature = reading->armature;
    fields->place.animation = animation->name;
    refuse_newer_list(reading, json, "timeline", "a \"timeline\" list");
    refuse_newer_list(reading, json, "surface", "surfaces");
    read_timing(reading, json, animation);
    if (!reading_charge(reading, animation->line,
                        armature->bones.count + armature->slots.count + armature->geometry_count +
                            armature->constraints.count))
        return;
    animation->bones = NEW_ARRAY(fields->arena, BoneMotion *, armature->bones.count);
    animation->slots = NEW_ARRAY(fields->arena, SlotMotion *, armature->slots.count);
    animation->constraints = NEW_ARRAY(fields->arena, Timeline *, armature->constraints.count);
    animation->deforms = NEW_ARRAY(fields->arena, Timeline *, armature->geometry_count);
    read_timelines((KeyReader){reading, fields, {animation, 0, -1, -1}}, json);
    order_actions(reading, animation);
    animation->is_still = is_still(armature, animation);
    fields->place.animation = NULL;
}

static void name_animation(Reading *reading, const cJSON *json, const char *name) {
    Fields *fields = &reading->fields;
    Armature *armature = reading->armature;
    int position = armature->animations.count;
    if (!name) name = arena_printf(fields->arena, "animation_%d", position);
    int *known = table_text_slot(&armature->animation_names, name);
    if (*known == TABLE_ABSENT) *known = position;
    *PUSH(fields->arena, &armature->animations) =
        (ArmatureAnimation){name, .line = fields_line(fields, json)};
}

void read_animations(Reading *reading, const cJSON *json) {
    Fields *fields = &reading->fields;
    Armature *armature = reading->armature;
    armature->animation_names.arena = fields->arena;
    /* All are named first, because one may hand over to a later one. */
    EACH(item, fields, json, "animation")
    name_animation(reading, item, field_text(fields, item, "name"));
    int position = 0;
    EACH(item, fields, json, "animation")
    read_animation(reading, item, &armature->animations.items[position++]);
    if (armature->animations.count || fields->failed) return;
    name_animation(reading, json, "setup"); /* a prop that is only ever nested needs none */
    read_animation(reading, NULL, armature->animations.items);
}
