/* What keys set off: events, sounds, and animations of nested armatures. */
#include "importers/dragonbones/reading.h"

#include <stdlib.h>

typedef enum { ACTION_PLAY = 0, ACTION_EVENT = 10, ACTION_SOUND = 11 } ActionType; /* as in files */

static ActionType read_type(Fields *fields, const cJSON *json, ActionType usual) {
    const char *type = field_word(fields, json, "type");
    if (!type) return field(json, "gotoAndPlay") ? ACTION_PLAY : usual;
    if (!strcmp(type, "frame") || !strcmp(type, "10")) return ACTION_EVENT;
    return !strcmp(type, "sound") || !strcmp(type, "11") ? ACTION_SOUND : ACTION_PLAY;
}

static const char *read_action_name(Fields *fields, const cJSON *json) {
    return field_text(fields, json, field(json, "gotoAndPlay") ? "gotoAndPlay" : "name");
}

/* One action is a name, and several are a list of objects. Anything else holds none. */
static const cJSON *first_action(const cJSON *object, const char *name) {
    const cJSON *value = field(object, name);
    return value && cJSON_IsArray(value) ? value->child : NULL;
}

static const char *lone_action(Fields *fields, const cJSON *object, const char *name) {
    return cJSON_IsString(field(object, name)) ? field_text(fields, object, name) : NULL;
}

const char *read_played(Reading *reading, const cJSON *object, const char *list) {
    Fields *fields = &reading->fields;
    const char *played = lone_action(fields, object, list);
    for (const cJSON *json = first_action(object, list); json; json = json->next)
        if (read_type(fields, json, ACTION_PLAY) == ACTION_PLAY)
            played = read_action_name(fields, json);
    return played;
}

static void add_start(Reading *reading, KeySite site, int slot, const char *name) {
    if (!reading_charge(reading, site.animation->line, 1)) return;
    SlotMotion *motion = slot_motion(reading, site.animation, slot);
    Start start = {site.frame, name, name ? motion->starts.count : -1};
    *PUSH(reading->fields.arena, &motion->starts) = start;
}

/* An order to a bone goes to each of its slots, and one to neither is for the armature itself. */
static void add_play(Reading *reading, KeySite site, const char *name) {
    const Armature *armature = reading->armature;
    ArmatureAnimation *animation = site.animation;
    if (site.slot >= 0) {
        add_start(reading, site, site.slot, name);
    } else if (site.bone >= 0) {
        reading_charge(reading, animation->line, armature->slots.count);
        for (int i = 0; i < armature->slots.count; i++)
            if (armature->slots.items[i].bone == site.bone) add_start(reading, site, i, name);
    } else if (!animation->next && site.frame >= 1) {
        animation->next = armature_animation(armature, name);
        animation->next_frame = site.frame;
    }
}

static void add_action(Reading *reading, KeySite site, ActionType type, const char *name) {
    if (name && type == ACTION_PLAY) add_play(reading, site, name);
    if (name && type != ACTION_PLAY)
        *PUSH(reading->fields.arena, &site.animation->triggers) = (TimedTrigger){
            site.frame, {name, type == ACTION_SOUND, .volume = 1}, site.animation->triggers.count};
}

static void read_listed_action(Reading *reading, const cJSON *json, KeySite site,
                               ActionType usual) {
    Fields *fields = &reading->fields;
    int bone = find_named(&reading->bones, field_text(fields, json, "bone"));
    int slot = find_named(&reading->slots, field_text(fields, json, "slot"));
    if (site.slot < 0 && (bone >= 0 || slot >= 0))
        site = (KeySite){site.animation, site.frame, slot < 0 ? bone : -1, slot};
    ActionType type = read_type(fields, json, usual);
    add_action(reading, site, type, read_action_name(fields, json));
}

void read_actions(Reading *reading, const cJSON *key, KeySite site) {
    static const struct {
        const char *name;
        ActionType type;
    } lists[] = {{"event", ACTION_EVENT},
                 {"events", ACTION_EVENT},
                 {"sound", ACTION_SOUND},
                 {"action", ACTION_PLAY},
                 {"actions", ACTION_PLAY}};
    site.frame = fmin(site.frame, site.animation->duration);
    for (int i = 0; i < COUNT_OF(lists); i++) {
        add_action(reading, site, lists[i].type, lone_action(&reading->fields, key, lists[i].name));
        for (const cJSON *json = first_action(key, lists[i].name); json; json = json->next)
            read_listed_action(reading, json, site, lists[i].type);
    }
}

static int compare_moments(double a, int a_order, double b, int b_order) {
    return a != b ? (a > b) - (a < b) : a_order - b_order;
}

static int compare_starts(const void *left, const void *right) {
    const Start *a = left, *b = right;
    return compare_moments(a->frame, a->order, b->frame, b->order);
}

static int compare_triggers(const void *left, const void *right) {
    const TimedTrigger *a = left, *b = right;
    return compare_moments(a->frame, a->order, b->frame, b->order);
}

/* A nested armature starts afresh whenever it is shown in place of something else. */
static void add_showings(Reading *reading, ArmatureAnimation *animation, int slot) {
    const Timeline *keys = &animation->slots[slot]->display;
    for (int i = 0; i < keys->count; i++) {
        const Keyframe *key = &keys->items[i], *before = i ? key - 1 : key + keys->count - 1;
        if (key->values[0] != before->values[0])
            add_start(reading, (KeySite){animation, key->start, -1, slot}, slot, NULL);
    }
}

void order_actions(Reading *reading, ArmatureAnimation *animation) {
    const Armature *armature = reading->armature;
    for (int i = 0; i < armature->slots.count; i++) {
        SlotMotion *motion = animation->slots[i];
        if (!motion || !armature->slots.items[i].nests) continue;
        add_showings(reading, animation, i);
        if (motion->starts.count)
            qsort(motion->starts.items, motion->starts.count, sizeof(Start), compare_starts);
    }
    if (animation->triggers.count)
        qsort(animation->triggers.items, animation->triggers.count, sizeof(TimedTrigger),
              compare_triggers);
}
