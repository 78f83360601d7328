/* What a format must do to be played: place its bones and objects at any moment of a Clip. */
#ifndef SAMPLE_POSE_SOURCE_H
#define SAMPLE_POSE_SOURCE_H

#include "sample/selection.h"

enum { SAMPLER_MAX_CUES = 100000 };

typedef struct {
    double cos, sin;
} Rotation;

/* Exact at quarter turns, so that an upright limb is exactly upright, and the same on every
 * machine, which the C library's functions are not. */
Rotation rotation_from_degrees(double degrees);
/* The angle from the x axis towards the y axis, above -180 and up to 180; likewise. */
double degrees_towards(Vector direction);
/* From 0 up to 360. */
double degrees_reduced(double degrees);

/* What an image's channels are multiplied by. */
typedef struct {
    double r, g, b;
} Tint;

typedef struct {
    double x, y, angle, scale_x, scale_y, alpha;
    Tint tint;
} Transform;

typedef struct {
    int corners[3];
} Triangle;

/* An image on triangles that can move against each other. A map may show or hide its file, and
 * does not swap it for another. */
typedef struct {
    const Vector
        *uvs; /* for each vertex, as a share of the stored image's size, from its top left */
    int vertex_count;
    const Triangle *triangles; /* back to front */
    int triangle_count;
} Mesh;

typedef struct {
    const Vector *corners;
    int count;
} Polygon;

/* A bone or an object, placed in the world. */
typedef struct {
    Transform world; /* the angle is not reduced to one turn */
    Rotation rotation;
    double shear;           /* how far a step along its y axis also goes along its turned x axis */
    Vector pivot;           /* on an axis where it is NaN, that of whichever image is shown */
    Vector size;            /* of a box; x is a bone's length */
    const Polygon *outline; /* in its own space, of a box that is no rectangle; or NULL */
    const Mesh *mesh;       /* of a sprite that is one; or NULL */
    const Vector *vertices; /* the mesh's, in the world, until the next sample */
    int member, line;
    int file; /* before any map; -1 for what is not a sprite that shows */
    PartKind kind;
    bool is_object; /* as opposed to a bone */
    bool hidden;    /* by `--hide`, itself or through what it hangs from */
} Placed;

typedef struct {
    int variable; /* in Entity.variables */
    Value value;
} KeyedValue;

/* The last sample. A source keeps its own state behind it. */
typedef struct {
    Placed *placed; /* objects come back to front */
    int count;
    Positions tags; /* in Project.tags, with repeats */
    LIST(KeyedValue) values;
} Sampler;

/* Those that return a pointer return NULL with an error. A `time` runs from 0 to the length, which
 * is the very end even of a loop. */
typedef struct PoseSource {
    const Cast *(*list_cast)(Arena *arena, const Project *project, const Entity *entity,
                             Report *report);
    Sampler *(*create_sampler)(Arena *arena, const Selection *selection);
    /* Sets `placed` and `count`. */
    void (*sample_pose)(Sampler *sampler, const Clip *clip, double time);
    /* Sets `tags` and `values`. */
    void (*sample_state)(Sampler *sampler, const Clip *clip, double time);
    /* The events and sounds of each tick. */
    Triggers *(*list_triggers)(Sampler *sampler, const Clip *clip, Report *report);
    /* Warns of any key that the samples so far did not play as it was written. */
    void (*warn)(const Sampler *sampler, Report *report);
} PoseSource;

/* The member in the last sample, or NULL. Where maps place a limb in several ways, it is there once
 * for each, side by side. */
static inline const Placed *sampler_find(const Sampler *sampler, int member) {
    for (int i = 0; i < sampler->count; i++)
        if (sampler->placed[i].member == member) return &sampler->placed[i];
    return NULL;
}

/* Where a point of the bone's or the object's own space lands. */
static inline Vector placed_point(const Placed *placed, double x, double y) {
    x = x * placed->world.scale_x + y * placed->shear;
    y *= placed->world.scale_y;
    return (Vector){placed->world.x + x * placed->rotation.cos - y * placed->rotation.sin,
                    placed->world.y + x * placed->rotation.sin + y * placed->rotation.cos};
}

static inline Vector pivot_or(Vector pivot, Vector fallback) {
    return (Vector){isnan(pivot.x) ? fallback.x : pivot.x, isnan(pivot.y) ? fallback.y : pivot.y};
}

#endif
