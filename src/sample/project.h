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
    PROJECT_MAX_NESTING = 16
};

typedef struct {
    double x, y;
} Vector;

typedef LIST(int) Positions;

typedef struct {
    const char *name; /* as the project spells it */
    int line;
    bool is_image;
    Vector pivot; /* as a share of its size, from its bottom-left corner */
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
    int most_limbs;  /* in one pose, without those of sub-entities */
    int most_values; /* bones, objects, tags and keyed variables on one tick */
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
    const struct PoseSource *poses;
    const struct ImageLoader *images;
    const void *model; /* the source's own */
} Project;

#endif
