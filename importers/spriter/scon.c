/* SCON: the same tree as SCML, in JSON. Each object is handed to the reader as an element. */
#include "importers/dragonbones/dragonbones.h"
#include "importers/spriter/reader.h"
#include "importers/text/json_text.h"

#include <string.h>

typedef struct {
    Reader *reader;
    Report *report;
    const int *next_line; /* every object is visited, in order, so this keeps step */
    bool ok;
} Walk;

static void walk_value(Walk *walk, Word word, const cJSON *value);

static Attribute attribute_of(const cJSON *value) {
    if (cJSON_IsNumber(value)) return (Attribute){.number = value->valuedouble};
    const char *text = cJSON_IsString(value)  ? value->valuestring
                       : cJSON_IsBool(value)  ? (cJSON_IsTrue(value) ? "true" : "false")
                       : cJSON_IsArray(value) ? "[...]"
                                              : "{...}";
    return (Attribute){text, strlen(text), 0};
}

static void walk_object(Walk *walk, Word word, const cJSON *object) {
    for (const cJSON *member = object->child; member; member = member->next)
        if (!cJSON_IsNull(member))
            reader_attribute(walk->reader, word_find(member->string), attribute_of(member));
    walk->ok = reader_open(walk->reader, word, *walk->next_line++);
    for (const cJSON *member = object->child; member && walk->ok; member = member->next)
        if (member->child || cJSON_IsObject(member))
            walk_value(walk, word_find(member->string), member);
    if (walk->ok) reader_close(walk->reader);
}

static void walk_value(Walk *walk, Word word, const cJSON *value) {
    if (cJSON_IsObject(value)) walk_object(walk, word, value);
    if (!cJSON_IsArray(value)) return;
    /* Where SCML has an element that holds `i` elements, SCON has a plain array. */
    bool is_list = word == W_atlas || word == W_tag_list || word == W_var_defs;
    if (is_list) walk->ok = reader_open(walk->reader, word, walk->next_line[-1]);
    for (const cJSON *item = value->child; item && walk->ok; item = item->next)
        walk_value(walk, is_list ? W_i : word, item);
    if (is_list && walk->ok) reader_close(walk->reader);
}

static bool has_member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name) != NULL;
}

/* NULL for a Spriter project. */
static const char *what_it_is_instead(const cJSON *root) {
    const cJSON *entities = cJSON_GetObjectItemCaseSensitive(root, "entity");
    if (has_member(root, "scon_version") || cJSON_IsArray(entities) || cJSON_IsObject(entities))
        return NULL;
    if (has_member(root, "skeleton") || has_member(root, "bones")) return SPINE_REFUSAL;
    if (has_member(root, "frames") || has_member(root, "textures"))
        return "this is a texture atlas, not a project; give the .scml or .scon";
    if (has_member(root, "SubTexture"))
        return "this is a texture atlas, not a project; give the _ske.json";
    return "this is not a Spriter or DragonBones project: the JSON has no list of entities or "
           "armatures";
}

static void visit(void *context, const cJSON *root, const int *object_lines) {
    Walk *walk = context;
    walk->next_line = object_lines;
    if (cJSON_IsObject(root) && cJSON_IsObject(root->child) &&
        word_find(root->child->string) == W_spriter_data) {
        root = root->child;
        walk->next_line++;
    }
    const char *instead = what_it_is_instead(root);
    Place place = reader_place(walk->reader, 0);
    if (instead)
        report_add(walk->report, S2S_ERROR, S2S_KIND_INPUT, &place, "%s", instead);
    else
        walk_object(walk, W_spriter_data, root);
}

bool read_scon(Reader *reader, Arena *scratch, Bytes text, Report *report) {
    Walk walk = {.reader = reader, .report = report};
    JsonFault fault;
    if (json_text_visit(scratch, text, visit, &walk, &fault)) return walk.ok;
    Place place = reader_place(reader, fault.line);
    return report_error(report, fault.kind, &place, "%s", fault.cause);
}
