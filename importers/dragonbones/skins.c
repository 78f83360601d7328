/* Skins, and the displays that they give to slots. */
#include "importers/dragonbones/reading.h"

/* A mesh that has the geometry of another, which may come later in the file. */
typedef struct {
    Display *display;
    const cJSON *json;
    int slot;
} Borrower;

typedef struct {
    Reading *reading;
    int skin, slot;
    int *display_counts; /* for each slot */
    LIST(Borrower) borrowers;
} SkinReader;

static const char default_name[] = "default";

static const char *mesh_key(const Reading *reading, int skin, int slot, const char *name) {
    return arena_printf(reading->fields.scratch, "%d %d %s", skin, slot, name);
}

const Geometry *find_geometry(Reading *reading, const char *skin_name, int slot, const char *name) {
    int skin = skin_name ? names_find(&reading->armature->skins, skin_name) : DEFAULT_SKIN;
    if (skin < 0 && !strcmp(skin_name, default_name)) skin = DEFAULT_SKIN;
    int found = name ? table_find_text(&reading->meshes, mesh_key(reading, skin, slot, name)) : -1;
    return found < 0 ? NULL : reading->geometries.items[found];
}

static DisplayKind read_kind(Reading *reading, const cJSON *json) {
    /* A type may also be given as its position here. */
    static const char *const types[] = {"image", "armature", "mesh", "boundingbox"};
    static const DisplayKind kinds[] = {DISPLAY_IMAGE, DISPLAY_ARMATURE, DISPLAY_MESH, DISPLAY_BOX};
    const char *type = field_word(&reading->fields, json, "type");
    if (!type) return DISPLAY_IMAGE;
    for (int i = 0; i < COUNT_OF(types); i++)
        if (!strcmp(type, types[i]) || (type[0] == '0' + i && !type[1])) return kinds[i];
    if (!strcmp(type, "path") || !strcmp(type, "4")) refuse_newer(reading, json, "paths");
    fields_fail(&reading->fields, json,
                "a display is an image, a mesh, an armature or a boundingBox, not \"%s\"", type);
    return DISPLAY_NONE;
}

static void read_mesh(SkinReader *reader, const cJSON *json, Display *display) {
    Reading *reading = reader->reading;
    Arena *scratch = reading->fields.scratch;
    display->deforms = true;
    if (field(json, "share")) {
        *PUSH(scratch, &reader->borrowers) = (Borrower){display, json, reader->slot};
        return;
    }
    display->geometry = read_geometry(reading, json);
    if (!display->geometry->mesh.vertex_count) display->kind = DISPLAY_NONE;
    const char *name = display->name ? display->name : display->path;
    int *known =
        table_text_slot(&reading->meshes, mesh_key(reading, reader->skin, reader->slot, name));
    if (*known == TABLE_ABSENT) *known = reading->geometries.count;
    *PUSH(scratch, &reading->geometries) = display->geometry;
}

static void borrow_mesh(Reading *reading, const Borrower *borrower) {
    Fields *fields = &reading->fields;
    const cJSON *json = borrower->json;
    Display *display = borrower->display;
    const char *lender = field_text(fields, json, "share");
    display->geometry =
        find_geometry(reading, field_text(fields, json, "skin"), borrower->slot, lender);
    display->deforms =
        field_flag(fields, json, "inheritDeform", field_flag(fields, json, "inheritFFD", true));
    if (!display->geometry)
        fields_fail(fields, json, "it shares mesh \"%s\", which its slot does not have",
                    lender ? lender : "");
    else if (!display->geometry->mesh.vertex_count)
        display->kind = DISPLAY_NONE;
}

/* Games keep armatures in other files too, and put them in place as they run. */
static void read_nested(Reading *reading, const cJSON *json, Display *display) {
    int found = find_named(&reading->armatures, display->path);
    display->plays = read_played(reading, json, "actions");
    if (found >= 0) {
        display->armature = &reading->skeleton->armatures.items[found];
        return;
    }
    Place place = reading->fields.place;
    place.line = display->line;
    report_warning(reading->report, &place,
                   "armature \"%s\" is not in this file, so nothing is drawn for it",
                   display->path);
    display->kind = DISPLAY_NONE;
}

static void read_display(SkinReader *reader, const cJSON *json, Display *display) {
    Reading *reading = reader->reading;
    Fields *fields = &reading->fields;
    if (cJSON_IsNull(json)) return;
    display->kind = read_kind(reading, json);
    display->line = fields_line(fields, json);
    display->name = field_text(fields, json, "name");
    display->path = field_text(fields, json, "path");
    if (!display->path) display->path = display->name;
    if (!display->path && display->kind != DISPLAY_BOX) display->kind = DISPLAY_NONE;
    display->basis = basis_from(read_placement(fields, field_object(fields, json, "transform")));
    const cJSON *pivot =
        display->kind == DISPLAY_IMAGE ? field_object(fields, json, "pivot") : NULL;
    display->pivot = pivot ? (Vector){field_number(fields, pivot, "x", 0),
                                      1 - field_number(fields, pivot, "y", 0)}
                           : (Vector){0.5, 0.5};
    if (display->kind == DISPLAY_MESH) read_mesh(reader, json, display);
    if (display->kind == DISPLAY_ARMATURE) read_nested(reading, json, display);
    if (display->kind == DISPLAY_BOX) read_box(reading, json, display);
    reading->armature->slots.items[reader->slot].nests |= display->kind == DISPLAY_ARMATURE;
}

/* Exports keep the displays of slots that were deleted. */
static void read_skin(SkinReader *reader, const cJSON *json) {
    Reading *reading = reader->reading;
    Fields *fields = &reading->fields;
    EACH(entry, fields, json, "slot") {
        reader->slot = find_named(&reading->slots, field_text(fields, entry, "name"));
        if (reader->slot < 0) continue;
        int count = list_length(field_list(fields, entry, "display"));
        reader->display_counts[reader->slot] += count;
        if (!fields_within(fields, entry, reader->display_counts[reader->slot], SLOT_MAX_DISPLAYS,
                           "displays for one slot"))
            return;
        Displays *displays = &reading->armature->slots.items[reader->slot].skins[reader->skin];
        *displays = (Displays){NEW_ARRAY(fields->arena, Display, count), 0, true};
        EACH(display, fields, entry, "display")
        read_display(reader, display, &displays->items[displays->count++]);
    }
}

/* The one called "default", or else the first. */
static const cJSON *default_skin(Fields *fields, const cJSON *armature) {
    EACH(skin, fields, armature, "skin") {
        const char *name = field_text(fields, skin, "name");
        if (!name || !strcmp(name, default_name)) return skin;
    }
    return field_list(fields, armature, "skin");
}

static void add_skin(SkinReader *reader, const cJSON *json) {
    Fields *fields = &reader->reading->fields;
    Names *names = &reader->reading->armature->skins;
    const char *name = field_text(fields, json, "name");
    reader->skin = names->count;
    if (!name)
        name = names->count ? arena_printf(fields->arena, "skin_%d", names->count) : default_name;
    *PUSH(fields->arena, names) = name;
    read_skin(reader, json);
}

void read_skins(Reading *reading, const cJSON *json) {
    Fields *fields = &reading->fields;
    Armature *armature = reading->armature;
    int count = max_int(list_length(field_list(fields, json, "skin")), 1);
    if (!fields_within(fields, json, count, ARMATURE_MAX_SKINS, "skins") ||
        !reading_charge(reading, armature->line, (long long)count * armature->slots.count))
        return;
    for (int i = 0; i < armature->slots.count; i++)
        armature->slots.items[i].skins = NEW_ARRAY(fields->arena, Displays, count);
    SkinReader reader = {reading,
                         .display_counts = NEW_ARRAY(fields->scratch, int, armature->slots.count)};
    const cJSON *first = default_skin(fields, json);
    add_skin(&reader, first);
    EACH(skin, fields, json, "skin") if (skin != first) add_skin(&reader, skin);
    for (int i = 0; i < reader.borrowers.count; i++)
        borrow_mesh(reading, &reader.borrowers.items[i]);
}
