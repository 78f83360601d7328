/* A project of any format: what it holds, by name. Its keys stay with its PoseSource.
 * x runs right and y up. Angles are degrees, anticlockwise, and times are milliseconds. */
#ifndef SAMPLE_PROJECT_H
#define SAMPLE_PROJECT_H

#include "format/tracks.h"

enum {
    PROJECT_MAX_FILE_BYTES = 64 * 1024 * 1024,
    PROJECT_MAX_ELEMENTS = 1000000,
    PROJECT_MAX_ENTITIES = 1000,
    PROJECT_MAX_NAME_BYTES = 1024,
    PROJECT_MAX_NUMBER = 1000000000,
    PROJECT_MAX_LENGTH_MS = 600000,
    PROJECT_MAX_POSE_PARTS = 2048, /* bones and objects at one moment, those of sub-entities too */
    PROJECT_MAX_POSE_VERTICES = 200000,
    PROJECT_MAX_NESTING = 16,
    CAST_MAX_MEMBERS = 20000, /* differently named parts of one entity */
    CAST_MAX_ROLES = 2000000, /* uses of them */
    MESH_MAX_VERTICES = 10000,
    MESH_MAX_TRIANGLES = 20000,
    MESH_MAX_OVERLAP = 16 /* times that its triangles cover its image */
};

typedef struct {
    double x, y;
} Vector;

typedef LIST(int) Positions;

typedef struct {
    const char *name; /* as the project spells it */
    int line;
    bool is_image;
    Vector pivot;   /* as a share of its size, from its bottom-left corner */
    bool is_repeat; /* of an earlier one's image, so that it can be swapped or blended by itself */
    bool needs_map; /* nothing is shown for it unless a map says so */
    bool is_additive; /* its light is added to what lies behind */
} ProjectFile;

typedef struct {
    const char *text;
    double number; /* for the two numeric types */
} Value;

typedef struct {
    const char *name;
    VariableType type;
    Value initial;
} Variable;

typedef struct {
    int from, to; /* in Project.files; `to` is -1 to hide */
    int line;
    const char *unlisted; /* a description of `to`, if the project has no such file */
} Swap;

typedef LIST(Swap) Swaps;

/* An event or a sound. */
typedef struct {
    const char *name;
    bool is_sound;
    double volume, panning;
} Trigger;

typedef LIST(const Trigger *) Triggers;

typedef struct {
    const char *name;
    int line;
    double length, last_key_time;
    bool looping;
    int most_limbs;    /* in one pose, without those of sub-entities */
    int most_values;   /* bones, objects, tags and keyed variables on one tick */
    int most_vertices; /* of its meshes, on one tick */
    /* What its own keys use, with repeats: in Project.files, Project.tags and Entity.variables. */
    Positions files, tags, variables;
    Triggers triggers;
    const void *model; /* the source's own */
} Animation;

typedef struct {
    const char *name;
    int line;
    LIST(Variable) variables;
    Names maps;
    Swaps *swaps; /* for each character map */
    LIST(Animation) animations;
} Entity;

typedef struct {
    const char *path;
    const char *editor, *format; /* such as "Spriter" and "SCML" */
    const char *generator;       /* the editor's version, or NULL */
    bool pixel_art;
    Names atlases, tags;
    LIST(ProjectFile) files;
    LIST(Entity) entities;
    int usual_entity; /* the one to use without `--entity` */
    bool limbs_shear; /* or bend, so that an angle and two scales do not describe one */
    /* An animation that opens on nothing is measured at its tallest, not where it first shows.
     * Spriter projects cannot have this, because their default scales must not change. */
    bool effects_are_sized_at_peak;
    const struct PoseSource *poses;
    const struct ImageLoader *images;
    const void *model; /* the source's own */
} Project;

#endif
