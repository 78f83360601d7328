/* The Rig: a Spriter project in memory, whether it came from SCML or SCON.
 *
 * Space is Spriter's: x right, y up, degrees anticlockwise, milliseconds. An importer fills in the
 * ids that the file gives; `rig_resolve` checks them and turns them into positions, so nothing
 * after it need check them again. */
#ifndef RIG_RIG_H
#define RIG_RIG_H

#include "sample/image_loader.h"
#include "sample/pose_source.h"

enum { RIG_NONE = -1, RIG_DANGLING = -2 };

typedef struct {
    int folder, file;
} FileId;

typedef struct {
    ProjectFile listed;
    FileId id;
    int atlas;               /* in Rig.atlases, or RIG_NONE */
    const SheetFrame *frame; /* where the project itself says so; otherwise NULL */
} RigFile;

typedef enum {
    CURVE_INSTANT,
    CURVE_LINEAR,
    CURVE_QUADRATIC,
    CURVE_CUBIC,
    CURVE_QUARTIC,
    CURVE_QUINTIC,
    CURVE_BEZIER
} CurveKind;

/* Keys point to one of these, or hold NULL for the usual straight line. */
typedef struct {
    CurveKind kind;
    double c[4];
} Curve;

typedef struct {
    double time;
    const Curve *curve;
    Transform local;
    double turn;  /* resolved: degrees to the next key, by the shortest arc */
    Vector pivot; /* NaN for the image's or the box's own */
    double t;     /* how far into a sub-entity's animation, from 0 to 1 */
    FileId file_id;
    int file;              /* resolved: an image in Rig.files, or RIG_NONE */
    int entity, animation; /* of a sub-entity, or RIG_NONE */
    int line;
    int16_t spin;
    int16_t extra_turns; /* resolved: whole turns that `spin` adds to `turn` */
} RigKey;

/* Spriter's `obj_info`. */
typedef struct {
    const char *name;
    Vector size, pivot;
} RigShape;

typedef struct {
    const char *name; /* resolved: never empty, and distinct within the animation */
    int id;           /* RIG_NONE for one made to hold objects that stand in the mainline */
    int line;
    PartKind kind;
    int shape; /* in RigEntity.shapes, or RIG_NONE */
    LIST(RigKey) keys;
} RigTimeline;

typedef struct {
    int id, line;
    int timeline, key;
    int parent; /* resolved: an earlier one of the mainline key's bones, or RIG_NONE */
    float z_index;
    bool is_direct; /* `timeline` is a position already */
} RigRef;

typedef LIST(RigRef) RigRefs;

typedef struct {
    double time;
    double earliest; /* resolved: the least time from this key on, for a binary search */
    const Curve *curve;
    int line;
    RigRefs bones;
    RigRefs objects; /* resolved: back to front */
} RigMainKey;

typedef struct {
    double time;
    Trigger trigger; /* resolved: a sound's name is that of its file */
    FileId file_id;
    int line, order;
} RigCue;

typedef struct {
    Variable defined; /* its name is "shape.name" if it belongs to a shape */
    int shape, id, line;
} RigVariable;

/* A key of a tag line or of a variable line. */
typedef struct {
    double time;
    const Curve *curve;
    int line;
    Value value;
    LIST(int) tags; /* in Rig.tags */
} RigMetaKey;

typedef struct {
    const char *owner; /* the name of its timeline, or NULL for the animation */
    int shape, line;
    int variable;          /* resolved: in RigEntity.variables, or RIG_NONE */
    LIST(RigMetaKey) keys; /* resolved: by time */
} RigMetaLine;

typedef struct {
    const char *name;
    const char *entity_name;
    int line;
    double length;
    bool looping;
    LIST(RigMainKey) mainline;
    LIST(RigTimeline) timelines;
    LIST(RigCue) cues; /* resolved: by time */
    LIST(RigMetaLine) tag_lines, variable_lines;
    int most_parts; /* resolved: in one pose, with those of sub-entities */
    int nesting;    /* resolved: 1 with no sub-entities */
} RigAnimation;

typedef struct {
    FileId from_id, to_id;
    Swap swap; /* resolved; `from` may be RIG_NONE or RIG_DANGLING */
} RigSwap;

typedef struct {
    const char *name;
    LIST(RigSwap) swaps;
} RigMap;

typedef struct {
    const char *name;
    int line;
    LIST(RigShape) shapes;
    LIST(RigVariable) variables;
    LIST(RigMap) maps;
    LIST(RigAnimation) animations;
} RigEntity;

typedef struct {
    const char *path;
    const char *format;        /* "SCML" or "SCON" */
    const char *generator;     /* its version, or NULL */
    const char *texture_atlas; /* `--texture-atlas`, or NULL */
    bool pixel_art;
    LIST(RigFile) files;
    Names atlases, tags;
    LIST(RigEntity) entities;
} Rig;

bool rig_resolve(Arena *arena, Rig *rig, Report *report);

static inline bool key_has_sub_entity(const RigKey *key) {
    return key->entity != RIG_NONE;
}

static inline RigAnimation *rig_sub_animation(const Rig *rig, const RigKey *key) {
    return &rig->entities.items[key->entity].animations.items[key->animation];
}

static inline Place rig_place(const Rig *rig, const RigAnimation *animation, int line,
                              const char *detail) {
    return (Place){rig->path, line, animation->entity_name, animation->name, detail};
}

#endif
