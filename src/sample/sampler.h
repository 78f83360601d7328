/* World poses at one moment, in Spriter's space. */
#ifndef SAMPLE_SAMPLER_H
#define SAMPLE_SAMPLER_H

#include "sample/curve.h"
#include "sample/selection.h"

/* A bone or an object, placed in the world. */
typedef struct {
    Transform world; /* the angle is not reduced to one turn */
    Rotation rotation;
    const RigTimeline *timeline;
    const RigKey *key;     /* the one in force: it gives the image, the pivot and the sub-entity */
    const RigShape *shape; /* or NULL */
    double inner_time;     /* where in its animation a sub-entity is */
    int member;
    bool is_object; /* as opposed to a bone */
    bool hidden;    /* by `--hide`, itself or through what it hangs from */
} Placed;

typedef struct {
    const Selection *selection;
    Placed *placed; /* the last sample. Objects come back to front. */
    int count;
    int cues_fired; /* by `clip_cues`, which limits them */

    /* The first key to be played by the shortest arc against its spin. */
    struct {
        const RigAnimation *animation;
        const RigTimeline *timeline;
        const RigKey *key;
        bool has_others;
    } overruled;
} Sampler;

Sampler sampler_create(Arena *arena, const Selection *selection);
/* `time` runs from 0 to the length, which is the very end even of a loop. */
void sampler_sample(Sampler *sampler, const Clip *clip, double time);
/* The member in the last sample, or NULL. */
const Placed *sampler_find(const Sampler *sampler, int member);
/* Warns, once, if any key was played against its spin. */
void sampler_warn(Arena *arena, const Sampler *sampler, Report *report);

typedef struct {
    double x, y;
} Vector;

/* Where a point of the bone's or the object's own space lands. */
static inline Vector placed_point(const Placed *placed, double x, double y) {
    x *= placed->world.scale_x;
    y *= placed->world.scale_y;
    return (Vector){placed->world.x + x * placed->rotation.cos - y * placed->rotation.sin,
                    placed->world.y + x * placed->rotation.sin + y * placed->rotation.cos};
}

/* The key's pivot, with `x` and `y` for any axis that it leaves out. */
static inline Vector key_pivot(const RigKey *key, double x, double y) {
    return (Vector){isnan(key->pivot_x) ? x : key->pivot_x, isnan(key->pivot_y) ? y : key->pivot_y};
}

/* The file that its key names, before any map; RIG_NONE for what is not a sprite that shows. */
static inline int placed_file(const Placed *placed) {
    bool drawn = placed->is_object && !placed->hidden && !key_has_sub_entity(placed->key);
    return drawn ? placed->key->file : RIG_NONE;
}

#endif
