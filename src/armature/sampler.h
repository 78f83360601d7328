/* Playing an Armature: the functions of DragonBones' PoseSource, and what they share. */
#ifndef ARMATURE_SAMPLER_H
#define ARMATURE_SAMPLER_H

#include "armature/bones.h"
#include "armature/play.h"

enum { NO_HOLDER = -1 };

/* A nested armature, and the member that holds it. */
typedef struct {
    Play play;
    int member;
} NestedPlay;

typedef struct {
    Sampler sample; /* first, so that a pointer to it is one to the whole */
    Arena *arena;
    const Selection *selection;
    const Armature *armature;
    Positions skins; /* the default, and those that the selection uses */

    /* Room for one pose. */
    PosedBone *bones;
    int *slot_order;
    Vector *vertices, *undeformed;
    int vertex_count;
    LIST(NestedPlay) nested; /* unless hidden */

    int triggers_fired;
    /* For warnings: the first of each that was seen. */
    const Slot *blended[BLEND_MODE_OTHER + 1];
    struct {
        const Clip *clip;
        NestedPlay nested;
    } cut_short;
} ArmatureSampler;

static inline const Armature *armature_of(const Project *project, const Entity *entity) {
    const Skeleton *skeleton = project->model;
    return &skeleton->armatures.items[entity - project->entities.items];
}

const Cast *armature_list_cast(Arena *arena, const Project *project, const Entity *entity,
                               Report *report);
/* The member for each slot, and then each bone, of an armature that `holder` shows. */
const int *armature_members(const Cast *cast, int holder, const Armature *armature);

Sampler *armature_create_sampler(Arena *arena, const Selection *selection);
void armature_sample_pose(Sampler *sampler, const Clip *clip, double time);
Triggers *armature_list_triggers(Sampler *sampler, const Clip *clip, Report *report);
void armature_warn(const Sampler *sampler, Report *report);

#endif
