/* What each element of a Spriter project adds to the Rig, with the format's defaults. */
#include "importers/elements.h"

#include "base/maths.h"

#define LAST(list) (&(list).items[(list).count - 1])

static const Curve instant_curve = {.kind = CURVE_INSTANT};

static FileId get_file_id(Reader *reader, Word folder, Word file) {
    return (FileId){get_int(reader, folder, RIG_NONE), get_int(reader, file, RIG_NONE)};
}

/* Its name, or one made from what it is and its position. */
static const char *get_name(Reader *reader, const char *noun, int position) {
    const char *name = get_text(reader, W_name, NULL);
    return name ? name : arena_printf(reader->arena, "%s_%d", noun, position);
}

static const Curve *get_curve(Reader *reader) {
    static const char *const names[] = {"instant", "linear",  "quadratic", "cubic",
                                        "quartic", "quintic", "bezier"};
    int kind = get_choice(reader, W_curve_type, names, COUNT_OF(names), CURVE_LINEAR, -1);
    if (kind == CURVE_LINEAR) return NULL;
    if (kind == CURVE_INSTANT) return &instant_curve;
    if (kind < 0) {
        reader_fail(reader, S2S_KIND_INPUT,
                    arena_printf(reader->scratch, "the curve_type \"%s\" is not one of Spriter's",
                                 get_text(reader, W_curve_type, "")));
        return NULL;
    }
    Curve *curve = NEW(reader->arena, Curve);
    curve->kind = (CurveKind)kind;
    for (int i = 0; i < COUNT_OF(curve->c); i++) curve->c[i] = get_number(reader, W_c1 + i, 0);
    return curve;
}

static void refuse_mesh(Reader *reader) {
    reader_fail(reader, S2S_KIND_INPUT,
                "this is a Spriter mesh skin, which is not supported; replace it with sprites");
}

/* The project and its files */

static void open_project(Reader *reader) {
    reader->rig->generator = get_text(reader, W_generator_version, NULL);
    reader->rig->pixel_art = get_bool(reader, W_pixel_mode, false);
}

static void open_atlas(Reader *reader) {
    *PUSH(reader->arena, &reader->rig->atlases) = get_text(reader, W_name, "");
}

static void open_tag_name(Reader *reader) {
    const char *name = get_name(reader, "tag", reader->rig->tags.count);
    *PUSH(reader->arena, &reader->rig->tags) = name;
}

static void open_folder(Reader *reader) {
    reader->folder_id = get_int(reader, W_id, reader->folders_read++);
    reader->folder_atlas = get_int(reader, W_atlas, RIG_NONE);
    reader->first_file = reader->rig->files.count;
}

static const SheetFrame *get_frame(Reader *reader) {
    if (!has(reader, W_aw) || !has(reader, W_ah)) return NULL;
    SheetFrame *frame = NEW(reader->arena, SheetFrame);
    frame->x = get_int(reader, W_ax, 0);
    frame->y = get_int(reader, W_ay, 0);
    frame->width = get_int(reader, W_aw, 0);
    frame->height = get_int(reader, W_ah, 0);
    frame->rotated = get_bool(reader, W_arot, false);
    frame->trim_x = get_int(reader, W_axoff, 0);
    frame->trim_y = get_int(reader, W_ayoff, 0);
    frame->full_width = (int)get_number(reader, W_width, 0);
    frame->full_height = (int)get_number(reader, W_height, 0);
    return frame;
}

static void open_file(Reader *reader) {
    static const char *const image[] = {"image"};
    int position = reader->rig->files.count - reader->first_file;
    RigFile *file = PUSH(reader->arena, &reader->rig->files);
    file->name = get_text(reader, W_name, "");
    file->id = (FileId){reader->folder_id, get_int(reader, W_id, position)};
    file->line = reader->line;
    file->is_image = get_choice(reader, W_type, image, 1, 0, -1) == 0;
    file->pivot_x = get_number(reader, W_pivot_x, 0);
    file->pivot_y = get_number(reader, W_pivot_y, 1);
    file->frame = get_frame(reader);
    file->atlas = file->frame ? max_int(reader->folder_atlas, 0) : reader->folder_atlas;
}

/* Entities */

static void open_entity(Reader *reader) {
    const char *name = get_name(reader, "entity", reader->rig->entities.count);
    reader->entity = PUSH(reader->arena, &reader->rig->entities);
    *reader->entity = (RigEntity){.name = name, .line = reader->line};
    if (reader->rig->entities.count > RIG_MAX_ENTITIES)
        reader_fail(reader, S2S_KIND_LIMIT,
                    arena_printf(reader->scratch,
                                 "the project has more than the limit of %d entities",
                                 RIG_MAX_ENTITIES));
}

static void close_entity(Reader *reader) {
    reader->entity = NULL;
}

static void open_shape(Reader *reader) {
    reader->shape = reader->entity->shapes.count;
    RigShape *shape = PUSH(reader->arena, &reader->entity->shapes);
    shape->name = get_name(reader, "object", reader->shape);
    shape->width = get_number(reader, W_w, 0);
    shape->height = get_number(reader, W_h, 0);
    shape->pivot_x = get_number(reader, W_pivot_x, 0);
    shape->pivot_y = get_number(reader, W_pivot_y, 1);
}

static void close_shape(Reader *reader) {
    reader->shape = RIG_NONE;
}

static void open_variables(Reader *reader) {
    reader->first_variable = reader->entity->variables.count;
}

static void open_variable(Reader *reader) {
    static const char *const types[] = {"int", "float", "string"};
    int position = reader->entity->variables.count - reader->first_variable;
    RigVariable *variable = PUSH(reader->arena, &reader->entity->variables);
    variable->name = get_name(reader, "variable", position);
    if (reader->shape != RIG_NONE)
        variable->name = arena_printf(reader->arena, "%s.%s", LAST(reader->entity->shapes)->name,
                                      variable->name);
    variable->shape = reader->shape;
    variable->id = get_int(reader, W_id, position);
    variable->line = reader->line;
    variable->type = get_choice(reader, W_type, types, COUNT_OF(types), VALUE_STRING, VALUE_STRING);
    variable->initial.text = get_text(reader, W_default, "");
}

static void open_map(Reader *reader) {
    const char *name = get_name(reader, "map", reader->entity->maps.count);
    PUSH(reader->arena, &reader->entity->maps)->name = name;
}

static void open_swap(Reader *reader) {
    RigSwap *swap = PUSH(reader->arena, &LAST(reader->entity->maps)->swaps);
    swap->from_id = get_file_id(reader, W_folder, W_file);
    swap->to_id = get_file_id(reader, W_target_folder, W_target_file);
    swap->line = reader->line;
}

/* Animations */

static void open_animation(Reader *reader) {
    static const char *const once[] = {"false", "0", "no"};
    const char *name = get_name(reader, "animation", reader->entity->animations.count);
    RigAnimation *animation = reader->animation = PUSH(reader->arena, &reader->entity->animations);
    *animation = (RigAnimation){name, reader->entity->name, .line = reader->line};
    animation->length = get_number(reader, W_length, 0);
    animation->looping = get_choice(reader, W_looping, once, COUNT_OF(once), -1, -1) < 0;
    if (animation->length < 0) reader_fail(reader, S2S_KIND_INPUT, "its length is negative");
    if (animation->length > RIG_MAX_LENGTH_MS)
        reader_fail(reader, S2S_KIND_LIMIT,
                    arena_printf(reader->scratch, "its length is %d ms, and the limit is %d",
                                 (int)animation->length, RIG_MAX_LENGTH_MS));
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
    if (reader->bones.count + reader->objects.count == RIG_MAX_POSE_PARTS)
        reader_fail(reader, S2S_KIND_LIMIT,
                    arena_printf(reader->scratch,
                                 "it has more than the limit of %d bones and objects",
                                 RIG_MAX_POSE_PARTS));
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
    key->pivot_x = get_number(reader, W_pivot_x, NAN);
    key->pivot_y = get_number(reader, W_pivot_y, NAN);
    key->t = get_number(reader, W_t, 0);
    key->file_id = get_file_id(reader, W_folder, W_file);
    key->animation = get_int(reader, W_animation, RIG_NONE);
    key->entity = key->animation < 0 ? RIG_NONE : get_int(reader, W_entity, RIG_NONE);
    if (key->entity < 0) key->entity = RIG_NONE;
}

/* Early files put objects that never tween straight in the mainline. The nth of each key goes on
 * one timeline, so that it is one limb. */
static void open_direct_object(Reader *reader) {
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
    key->curve = &instant_curve;
    read_object(reader, key);
}

static void open_line(Reader *reader) {
    reader->line_name = get_text(reader, W_name, reader->word == W_eventline ? "event" : "sound");
    reader->line_shape = get_int(reader, W_obj, RIG_NONE);
}

static void close_line(Reader *reader) {
    reader->line_name = NULL;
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
    close_line(reader);
}

static void open_key(Reader *reader) {
    RigKey *key = PUSH(reader->scratch, &reader->keys);
    *key = (RigKey){.local = {.scale_x = 1, .scale_y = 1, .alpha = 1},
                    .pivot_x = NAN,
                    .pivot_y = NAN,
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

/* Events, sounds, tags and variables */

static RigCue *add_cue(Reader *reader, double time) {
    RigCue *cue = PUSH(reader->arena, &reader->animation->cues);
    *cue = (RigCue){time, reader->line_name, .file_id = {RIG_NONE, RIG_NONE}, .line = reader->line};
    return cue;
}

static void open_event_key(Reader *reader) {
    add_cue(reader, get_number(reader, W_time, 0));
}

static void open_sound_key(Reader *reader) {
    reader->sound_time = get_number(reader, W_time, 0);
}

static void open_sound(Reader *reader) {
    if (!get_bool(reader, W_trigger, true)) return;
    RigCue *cue = add_cue(reader, reader->sound_time);
    cue->is_sound = true;
    cue->file_id = get_file_id(reader, W_folder, W_file);
    cue->volume = get_number(reader, W_volume, 1);
    cue->panning = get_number(reader, W_panning, 0);
}

static void open_tag_line(Reader *reader) {
    reader->meta_line = PUSH(reader->arena, &reader->animation->tag_lines);
}

static void open_variable_line(Reader *reader) {
    reader->meta_line = PUSH(reader->arena, &reader->animation->variable_lines);
    *reader->meta_line = (RigMetaLine){reader->line_name, reader->line_shape, reader->line,
                                       .variable = get_int(reader, W_def, 0)};
}

static void open_meta_key(Reader *reader) {
    RigMetaKey *key = PUSH(reader->arena, &reader->meta_line->keys);
    key->time = get_number(reader, W_time, 0);
    key->curve = get_curve(reader);
    key->line = reader->line;
    key->value.text = get_text(reader, W_val, "");
}

static void open_tag(Reader *reader) {
    int tag = get_int(reader, W_t, RIG_NONE);
    *PUSH(reader->arena, &LAST(reader->meta_line->keys)->tags) = tag;
}

/* The commonest come first, because this is searched in order. */
static const ElementRule rules[] = {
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
    {IN_DOCUMENT, W_spriter_data, IN_PROJECT, open_project, NULL},
    {IN_PROJECT, W_atlas, IN_ATLASES, NULL, NULL},
    {IN_ATLASES, W_i, IN_IGNORED, open_atlas, NULL},
    {IN_PROJECT, W_tag_list, IN_TAG_LIST, NULL, NULL},
    {IN_TAG_LIST, W_i, IN_IGNORED, open_tag_name, NULL},
    {IN_PROJECT, W_folder, IN_FOLDER, open_folder, NULL},
    {IN_FOLDER, W_file, IN_IGNORED, open_file, NULL},
    {IN_PROJECT, W_entity, IN_ENTITY, open_entity, close_entity},
    {IN_ENTITY, W_obj_info, IN_SHAPE, open_shape, close_shape},
    {IN_ENTITY, W_var_defs, IN_VARIABLES, open_variables, NULL},
    {IN_SHAPE, W_var_defs, IN_VARIABLES, open_variables, NULL},
    {IN_VARIABLES, W_i, IN_IGNORED, open_variable, NULL},
    {IN_ENTITY, W_character_map, IN_MAP, open_map, NULL},
    {IN_MAP, W_map, IN_IGNORED, open_swap, NULL},
    {IN_ENTITY, W_animation, IN_ANIMATION, open_animation, close_animation},
    {IN_ANIMATION, W_mainline, IN_MAINLINE, NULL, NULL},
    {IN_ANIMATION, W_eventline, IN_EVENT_LINE, open_line, close_line},
    {IN_EVENT_LINE, W_key, IN_IGNORED, open_event_key, NULL},
    {IN_ANIMATION, W_soundline, IN_SOUND_LINE, open_line, close_line},
    {IN_SOUND_LINE, W_key, IN_SOUND_KEY, open_sound_key, NULL},
    {IN_SOUND_KEY, W_object, IN_IGNORED, open_sound, NULL},
    {IN_ANIMATION, W_meta, IN_META, NULL, NULL},
    {IN_TIMELINE, W_meta, IN_META, NULL, NULL},
    {IN_EVENT_LINE, W_meta, IN_META, NULL, NULL},
    {IN_SOUND_LINE, W_meta, IN_META, NULL, NULL},
    {IN_META, W_tagline, IN_TAG_LINE, open_tag_line, NULL},
    {IN_TAG_LINE, W_key, IN_TAG_KEY, open_meta_key, NULL},
    {IN_TAG_KEY, W_tag, IN_IGNORED, open_tag, NULL},
    {IN_META, W_varline, IN_VARIABLE_LINE, open_variable_line, NULL},
    {IN_META, W_valline, IN_VARIABLE_LINE, open_variable_line, NULL},
    {IN_VARIABLE_LINE, W_key, IN_IGNORED, open_meta_key, NULL},
};

const ElementRule *element_rule(Context parent, Word word) {
    static const ElementRule ignored = {.context = IN_IGNORED};
    for (int i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].parent == parent && rules[i].word == word) return &rules[i];
    return &ignored;
}
