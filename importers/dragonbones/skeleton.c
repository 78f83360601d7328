/* The top of the file: its version, and its list of armatures. */
#include "base/text.h"
#include "importers/dragonbones/dragonbones.h"
#include "importers/dragonbones/reading.h"
#include "importers/text/encoding.h"

enum { USUAL_FRAME_RATE = 24 };

static const char remedy[] = DRAGONBONES_REMEDY;

bool reading_charge(Reading *reading, int line, long long uses) {
    reading->uses += uses;
    if (reading->uses > SKELETON_MAX_USES)
        fields_fail_at(&reading->fields, line, S2S_KIND_LIMIT,
                       "counted once for each animation and skin, the bones, slots and displays "
                       "pass the limit of %d",
                       SKELETON_MAX_USES);
    return !reading->fields.failed;
}

void refuse_newer(Reading *reading, const cJSON *object, const char *feature) {
    fields_fail(
        &reading->fields, object,
        "it uses %s, a feature of DragonBones 5.6 that is not read; do without that, and %s",
        feature, remedy);
}

void refuse_newer_list(Reading *reading, const cJSON *object, const char *name,
                       const char *feature) {
    const cJSON *list = field(object, name);
    if (list && list->child) refuse_newer(reading, object, feature);
}

/* The 5 of "5.5"; 0 if there is none. */
static int major_version(const char *version) {
    double major = 0;
    return version && text_to_number(version, strcspn(version, ".,"), &major) && fabs(major) < 100
               ? (int)major
               : 0;
}

static int read_version(Reading *reading, const cJSON *root) {
    Fields *fields = &reading->fields;
    const char *version = reading->skeleton->version = field_text(fields, root, "version");
    const char *compatible = field_text(fields, root, "compatibleVersion");
    int major = compatible ? major_version(compatible) : version ? major_version(version) : 5;
    if (major != 4 && major != 5)
        fields_fail(fields, root, "DragonBones data of version %s is not read; %s",
                    version ? version : compatible, remedy);
    if (field_flag(fields, root, "isGlobal", false))
        fields_fail(fields, root, "its bones are not placed relative to their parents; %s", remedy);
    return major;
}

static double read_frame_rate(Fields *fields, const cJSON *object, double fallback) {
    double rate = field_number(fields, object, "frameRate", 0);
    if (rate < 0) fields_fail(fields, object, "its frame rate is negative");
    return rate > 0 ? rate : fallback;
}

/* First, because a display may name an armature that comes later. */
static void name_armatures(Reading *reading, const cJSON *root) {
    Fields *fields = &reading->fields;
    int count = list_length(field_list(fields, root, "armature"));
    fields_within(fields, root, count, PROJECT_MAX_ENTITIES, "armatures");
    EACH(json, fields, root, "armature") {
        int position = reading->skeleton->armatures.count;
        const char *name = field_text(fields, json, "name");
        if (!name) name = arena_printf(fields->arena, "entity_%d", position);
        *PUSH(fields->arena, &reading->skeleton->armatures) =
            (Armature){name, .line = fields_line(fields, json)};
        int *known = table_text_slot(&reading->armatures, name);
        if (*known == TABLE_ABSENT) *known = position;
    }
    if (!count) fields_fail(fields, root, "the project has no armatures");
}

static void read_armature(Reading *reading, const cJSON *json) {
    Fields *fields = &reading->fields;
    fields->place.entity = reading->armature->name;
    reading->bones = reading->slots = reading->constraints = reading->meshes =
        (Table){.arena = fields->scratch};
    reading->geometries.count = 0;
    refuse_newer_list(reading, json, "path", "path constraints");
    refuse_newer_list(reading, json, "physics", "physics");
    refuse_newer_list(reading, json, "transformConstraint", "transform constraints");
    reading->armature->plays = read_played(reading, json, "defaultActions");
    read_structure(reading, json);
    read_skins(reading, json);
    read_animations(reading, json);
    fields->place.entity = NULL;
}

static void visit(void *context, const cJSON *root, const int *object_lines) {
    Reading *reading = context;
    Fields *fields = &reading->fields;
    Skeleton *skeleton = reading->skeleton;
    fields_index(fields, root, object_lines);
    if (!field(root, "armature") && field(root, "bones")) fields_fail(fields, root, SPINE_REFUSAL);
    int major = read_version(reading, root);
    double frame_rate = read_frame_rate(fields, root, USUAL_FRAME_RATE);
    skeleton->name = field_text(fields, root, "name");
    skeleton->holds_atlas = field_list(fields, root, "textureAtlas") != NULL;
    name_armatures(reading, root);
    int position = 0;
    EACH(json, fields, root, "armature") {
        reading->armature = &skeleton->armatures.items[position++];
        reading->armature->mirrors_children = major >= 5;
        reading->frame_rate = read_frame_rate(fields, json, frame_rate);
        read_armature(reading, json);
    }
}

const Project *dragonbones_read(Arena *arena, const char *path, Bytes contents,
                                const Options *options, Report *report) {
    Arena *scratch = arena_child(arena);
    Skeleton *skeleton = NEW(arena, Skeleton);
    skeleton->path = arena_strdup(arena, path);
    if (options->texture_atlas)
        skeleton->texture_atlas = arena_strdup(arena, options->texture_atlas);
    Reading reading = {{arena, scratch, .place = {.file = skeleton->path}},
                       report,
                       skeleton,
                       .armatures = {.arena = scratch}};
    JsonFault fault;
    if (!json_text_visit(scratch, encoding_to_utf8(scratch, contents), visit, &reading, &fault))
        fields_fail_at(&reading.fields, fault.line, fault.kind, "%s", fault.cause);
    if (!reading.fields.failed) check_nesting(&reading);
    const Project *project = reading.fields.failed ? NULL : skeleton_project(&reading);
    if (!project)
        report_add(report, S2S_ERROR, reading.fields.fault.kind, &reading.fields.fault_place, "%s",
                   reading.fields.fault.cause);
    arena_destroy(scratch);
    return project;
}
