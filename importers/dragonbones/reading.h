/* What the steps of `dragonbones_read` share. */
#ifndef IMPORTERS_DRAGONBONES_READING_H
#define IMPORTERS_DRAGONBONES_READING_H

#include "importers/dragonbones/fields.h"
#include "sample/image_loader.h"

enum {
    ARMATURE_MAX_SKINS = 256,
    SLOT_MAX_DISPLAYS = 4096, /* in all of its skins */
    KEY_MAX_CURVE_NUMBERS = 1024,
    /* Bones, slots, constraints and meshes, once for each animation, and displays, once for each
     * skin that replaces them. */
    SKELETON_MAX_USES = 4000000
};

typedef struct {
    Fields fields;
    Report *report;
    Skeleton *skeleton;
    Table armatures; /* by name, as are the next three */
    long long uses;
    bool has_warned_of_offsets;

    /* Of the armature being read. */
    Armature *armature;
    double frame_rate;
    Table bones, slots, constraints;
    Table meshes; /* by `mesh_key`: a position in `geometries` */
    LIST(const Geometry *) geometries;
} Reading;

/* skeleton.c */

/* Counts towards SKELETON_MAX_USES. Returns false once anything has failed. */
bool reading_charge(Reading *reading, int line, long long uses);
/* Fails if the list is there and not empty. */
void refuse_newer_list(Reading *reading, const cJSON *object, const char *name,
                       const char *feature);
void refuse_newer(Reading *reading, const cJSON *object, const char *feature);

/* A position, or -1 if the table lacks the name or there is none. */
static inline int find_named(const Table *table, const char *name) {
    return name ? table_find_text(table, name) : -1;
}

/* structure.c */

Placement read_placement(Fields *fields, const cJSON *transform);
void read_colour(Reading *reading, const cJSON *colour, double channels[COLOUR_CHANNELS]);
/* The bones, constraints and slots. */
void read_structure(Reading *reading, const cJSON *json);

/* skins.c */

void read_skins(Reading *reading, const cJSON *json);
/* The geometry of the mesh of this name, or NULL. A NULL skin is the default. */
const Geometry *find_geometry(Reading *reading, const char *skin, int slot, const char *name);

/* geometry.c */

const Geometry *read_geometry(Reading *reading, const cJSON *json);
void read_box(Reading *reading, const cJSON *json, Display *display);

/* animations.c */

void read_animations(Reading *reading, const cJSON *json);

/* actions.c */

/* The animation that a list of actions ends up playing, or NULL. */
const char *read_played(Reading *reading, const cJSON *object, const char *list);

/* Where a key is. At most one of `bone` and `slot` is not -1. */
typedef struct {
    ArmatureAnimation *animation;
    double frame;
    int bone, slot;
} KeySite;

/* Adds a key's events, sounds and orders to play. */
void read_actions(Reading *reading, const cJSON *key, KeySite site);
/* Adds the starts that display keys cause, and puts all in order of time. */
void order_actions(Reading *reading, ArmatureAnimation *animation);

static inline SlotMotion *slot_motion(Reading *reading, ArmatureAnimation *animation, int slot) {
    if (!animation->slots[slot]) animation->slots[slot] = NEW(reading->fields.arena, SlotMotion);
    return animation->slots[slot];
}

/* nesting.c */

/* Refuses armatures that hold themselves or too much, and sets each one's `most`. */
void check_nesting(Reading *reading);

/* source.c */

/* Returns NULL if that passes a limit. */
const Project *skeleton_project(Reading *reading);

/* image_source.c */

extern const ImageLoader dragonbones_images;

#endif
