/* The elements for events, sounds, tags and variables. */
#include "importers/spriter/elements.h"

static void open_line(Reader *reader) {
    reader->line_name = get_text(reader, W_name, reader->word == W_eventline ? "event" : "sound");
    reader->line_shape = get_int(reader, W_obj, RIG_NONE);
}

static void close_line(Reader *reader) {
    reader->line_name = NULL;
}

static RigCue *add_cue(Reader *reader, double time) {
    RigCue *cue = PUSH(reader->arena, &reader->animation->cues);
    *cue = (RigCue){
        time, {.name = reader->line_name}, .file_id = {RIG_NONE, RIG_NONE}, .line = reader->line};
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
    cue->trigger.is_sound = true;
    cue->file_id = get_file_id(reader, W_folder, W_file);
    cue->trigger.volume = get_number(reader, W_volume, 1);
    cue->trigger.panning = get_number(reader, W_panning, 0);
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

const ElementRule meta_rules[] = {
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
    {.parent = IN_IGNORED},
};
