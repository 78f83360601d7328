/* Playing a Rig: the functions of Spriter's PoseSource, and what they share. */
#ifndef RIG_SAMPLER_H
#define RIG_SAMPLER_H

#include "rig/rig.h"

/* Where a sub-entity is in its animation. */
typedef struct {
    const RigAnimation *animation;
    double time;
    int member;
    int step; /* on which `rig_list_triggers` saw it */
} SubEntity;

typedef struct {
    Sampler sample; /* first, so that a pointer to it is one to the whole */
    Arena *arena;
    const Selection *selection;
    const Rig *rig;
    const RigEntity *entity;
    LIST(SubEntity) sub_entities; /* of the last pose, unless hidden */
    int cues_fired;

    /* The first key to be played by the shortest arc against its spin. */
    struct {
        const RigAnimation *animation;
        const RigTimeline *timeline;
        const RigKey *key;
        bool has_others;
    } overruled;
} RigSampler;

static inline double lerp(double a, double b, double fraction) {
    return a + (b - a) * fraction;
}

/* How far from the key at `start` to the key at `end` the curve is at `time`. It may overshoot. */
double curve_ease(const Curve *curve, double start, double end, double time);

const Cast *rig_list_cast(Arena *arena, const Project *project, const Entity *entity,
                          Report *report);
/* The member for each timeline of an animation that `holder` shows, or RIG_NONE for the entity. */
const int *cast_roles(const Cast *cast, int holder, const RigAnimation *animation);

Sampler *rig_create_sampler(Arena *arena, const Selection *selection);
void rig_sample_pose(Sampler *sampler, const Clip *clip, double time);
void rig_sample_state(Sampler *sampler, const Clip *clip, double time);
Triggers *rig_list_triggers(Sampler *sampler, const Clip *clip, Report *report);
void rig_warn_of_spin(const Sampler *sampler, Report *report);

#endif
