/* An armature's bones, constraints and slots. */
#include "importers/dragonbones/reading.h"

enum { PERCENT = 100 };

typedef enum { UNVISITED, VISITING, ORDERED } Visit;

Placement read_placement(Fields *fields, const cJSON *transform) {
    Placement placement = {
        {field_number(fields, transform, "x", 0), field_number(fields, transform, "y", 0)},
        .scale = {field_number(fields, transform, "scX", 1),
                  field_number(fields, transform, "scY", 1)}};
    bool has_axes = !field(transform, "rotate") && !field(transform, "skew");
    placement.rotation =
        degrees_shortest(field_number(fields, transform, has_axes ? "skY" : "rotate", 0));
    placement.skew =
        degrees_shortest(field_number(fields, transform, has_axes ? "skX" : "skew", 0));
    if (has_axes) placement.skew -= placement.rotation;
    return placement;
}

/* An offset is taken as part of the factor, which is exact where the channel is at its full. */
void read_colour(Reading *reading, const cJSON *colour, double channels[COLOUR_CHANNELS]) {
    static const char *const factors[] = {"rM", "gM", "bM", "aM"};
    static const char *const offsets[] = {"rO", "gO", "bO", "aO"};
    Fields *fields = &reading->fields;
    for (int c = 0; c < COLOUR_CHANNELS; c++) {
        double offset = field_number(fields, colour, offsets[c], 0) / UINT8_MAX;
        double factor = field_number(fields, colour, factors[c], PERCENT) / PERCENT;
        channels[c] = fmin(fmax(factor + offset, 0), 1);
        if (offset == 0 || reading->has_warned_of_offsets) continue;
        reading->has_warned_of_offsets = true;
        Place place = fields->place;
        place.line = fields_line(fields, colour);
        report_warning(reading->report, &place,
                       "colour offsets such as \"%s\" are taken as part of the tint, which can "
                       "darken an image and cannot brighten it",
                       offsets[c]);
    }
}

/* Gives the next position in `table` to the object's name. */
static const char *read_name(Fields *fields, const cJSON *json, Table *table, const char *noun) {
    const char *name = field_text(fields, json, "name");
    if (!name) name = arena_printf(fields->arena, "%s_%d", noun, table->numbers.count);
    int position = table->numbers.count, *known = table_text_slot(table, name);
    if (*known != TABLE_ABSENT)
        fields_fail(fields, json, "two %ss are called \"%s\"; rename one", noun, name);
    *known = position;
    return name;
}

/* The bone that a field names. `owner` says what has the field. */
static int read_bone_name(Reading *reading, const cJSON *json, const char *key, const char *noun,
                          const char *owner) {
    const char *name = field_text(&reading->fields, json, key);
    int bone = find_named(&reading->bones, name);
    if (bone < 0 && name)
        fields_fail(&reading->fields, json, "%s \"%s\": its %s, \"%s\", does not exist", noun,
                    owner, key, name);
    else if (bone < 0)
        fields_fail(&reading->fields, json, "%s \"%s\" has no %s", noun, owner, key);
    return bone;
}

static void read_bone(Reading *reading, const cJSON *json) {
    Fields *fields = &reading->fields;
    const char *type = field_word(fields, json, "type");
    if (type && strcmp(type, "bone") != 0 && strcmp(type, "0") != 0)
        refuse_newer(reading, json, "surfaces");
    if (field_number(fields, json, "alpha", 1) != 1) refuse_newer(reading, json, "a bone's alpha");
    Bone *bone = PUSH(fields->arena, &reading->armature->bones);
    bone->name = read_name(fields, json, &reading->bones, "bone");
    bone->line = fields_line(fields, json);
    bone->length = field_number(fields, json, "length", 0);
    bone->setup = read_placement(fields, field_object(fields, json, "transform"));
    bone->inherits_translation = field_flag(fields, json, "inheritTranslation", true);
    bone->inherits_rotation = field_flag(fields, json, "inheritRotation", true);
    bone->inherits_scale = field_flag(fields, json, "inheritScale", true);
    bone->inherits_reflection = field_flag(fields, json, "inheritReflection", true);
}

static void read_constraint(Reading *reading, const cJSON *json) {
    Fields *fields = &reading->fields;
    Armature *armature = reading->armature;
    const char *name = field_text(fields, json, "name");
    if (name) *table_text_slot(&reading->constraints, name) = armature->constraints.count;
    Constraint constraint = {.line = fields_line(fields, json)};
    constraint.bone = read_bone_name(reading, json, "bone", "IK constraint", name ? name : "");
    constraint.target = read_bone_name(reading, json, "target", "IK constraint", name ? name : "");
    constraint.weight = field_number(fields, json, "weight", 1);
    constraint.bends_positive = field_flag(fields, json, "bendPositive", true);
    bool bends = field_number(fields, json, "chain", 0) > 0;
    if (fields->failed) return;
    int parent = armature->bones.items[constraint.bone].parent;
    constraint.root = bends && parent != NO_PARENT ? parent : constraint.bone;
    *PUSH(fields->arena, &armature->bones.items[constraint.root].constraints) =
        armature->constraints.count;
    *PUSH(fields->arena, &armature->constraints) = constraint;
}

static void read_slot(Reading *reading, const cJSON *json) {
    Fields *fields = &reading->fields;
    if (field_number(fields, json, "alpha", 1) != 1) refuse_newer(reading, json, "a slot's alpha");
    if (field_number(fields, json, "zIndex", 0) != 0) refuse_newer(reading, json, "zIndex");
    Slot *slot = PUSH(fields->arena, &reading->armature->slots);
    slot->name = read_name(fields, json, &reading->slots, "slot");
    slot->line = fields_line(fields, json);
    slot->bone = read_bone_name(reading, json, "parent", "slot", slot->name);
    slot->display = field_int(fields, json, "displayIndex", 0);
    read_colour(reading, field_object(fields, json, "color"), slot->colour);
    const char *blend = field_word(fields, json, "blendMode");
    if (blend && strcmp(blend, "normal") != 0 && strcmp(blend, "0") != 0)
        slot->blend =
            !strcmp(blend, "add") || !strcmp(blend, "1") ? BLEND_MODE_ADD : BLEND_MODE_OTHER;
}

static void order_bone(Reading *reading, int index, Visit *visits, int *count) {
    Armature *armature = reading->armature;
    const Bone *bone = &armature->bones.items[index];
    if (visits[index] == VISITING)
        fields_fail_at(&reading->fields, bone->line, S2S_KIND_INPUT,
                       "bone \"%s\" depends on itself, through its parents or IK targets",
                       bone->name);
    if (visits[index] != UNVISITED) return;
    visits[index] = VISITING;
    if (bone->parent != NO_PARENT) order_bone(reading, bone->parent, visits, count);
    for (int i = 0; i < bone->constraints.count; i++)
        order_bone(reading, armature->constraints.items[bone->constraints.items[i]].target, visits,
                   count);
    visits[index] = ORDERED;
    armature->posing_order[(*count)++] = index;
}

void read_structure(Reading *reading, const cJSON *json) {
    Fields *fields = &reading->fields;
    Armature *armature = reading->armature;
    int parts = list_length(field_list(fields, json, "bone")) +
                list_length(field_list(fields, json, "slot"));
    fields_within(fields, json, parts, PROJECT_MAX_POSE_PARTS, "bones and slots");
    fields_within(fields, json, list_length(field_list(fields, json, "ik")), PROJECT_MAX_POSE_PARTS,
                  "IK constraints");
    EACH(bone, fields, json, "bone") read_bone(reading, bone);
    int position = 0;
    EACH(bone, fields, json, "bone") {
        Bone *model = &armature->bones.items[position++];
        model->parent = field_text(fields, bone, "parent")
                            ? read_bone_name(reading, bone, "parent", "bone", model->name)
                            : NO_PARENT;
    }
    EACH(constraint, fields, json, "ik") read_constraint(reading, constraint);
    EACH(slot, fields, json, "slot") read_slot(reading, slot);
    armature->posing_order = NEW_ARRAY(fields->arena, int, armature->bones.count);
    Visit *visits = NEW_ARRAY(fields->scratch, Visit, armature->bones.count);
    for (int i = 0, count = 0; i < armature->bones.count && !fields->failed; i++)
        order_bone(reading, i, visits, &count);
}
