#include "armature/bones.h"

typedef struct {
    const Armature *armature;
    const ArmatureAnimation *animation;
    Playhead playhead;
    PlayPosition position;
    bool forced_turns;
    PosedBone *posed;
} Poser;

static PlayPosition position_for(const Poser *poser, const BoneMotion *motion) {
    if (motion->time_scale == 1 && motion->time_offset == 0) return poser->position;
    Playhead own = poser->playhead;
    own.frames = own.frames / motion->time_scale + motion->time_offset * own.duration;
    if (own.loops) own.plays = 0;
    return playhead_position(own);
}

static double tween_angle(const Poser *poser, Tween tween, int index) {
    double from = tween.from->values[index], turn = tween.to->values[index] - from;
    if (tween.to < tween.from || !poser->forced_turns) turn = degrees_shortest(turn);
    return from + turn * tween.share;
}

static Placement local_placement(const Poser *poser, int bone) {
    Placement local = poser->armature->bones.items[bone].setup;
    const BoneMotion *motion = poser->animation->bones[bone];
    if (!motion) return local;
    PlayPosition position = position_for(poser, motion);
    if (motion->translation.count) {
        Tween tween = timeline_tween(&motion->translation, position);
        local.position.x += tween_value(tween, 0);
        local.position.y += tween_value(tween, 1);
    }
    if (motion->rotation.count) {
        Tween tween = timeline_tween(&motion->rotation, position);
        local.rotation += tween_angle(poser, tween, 0);
        local.skew += tween_angle(poser, tween, 1);
    }
    if (motion->scale.count) {
        Tween tween = timeline_tween(&motion->scale, position);
        local.scale.x *= tween_value(tween, 0);
        local.scale.y *= tween_value(tween, 1);
    }
    return local;
}

/* A matrix does not say whether it was turned half way round or scaled by -1. As in the makers'
 * runtime, it is scaled if the bone's own scale is negative and its x axis points left. */
static double rotation_of(PosedBone *bone) {
    if (isnan(bone->rotation))
        bone->rotation =
            degrees_towards(bone->basis.x) + (bone->is_reversed && bone->basis.x.x < 0 ? 180 : 0);
    return bone->rotation;
}

static bool points_backwards(PosedBone *bone) {
    Rotation forwards = rotation_from_degrees(rotation_of(bone));
    return bone->basis.x.x * forwards.cos + bone->basis.x.y * forwards.sin < 0;
}

/* For a bone that keeps its own scale and skew. */
static void inherit_rotation(const Poser *poser, const Bone *bone, PosedBone *parent,
                             Placement *local) {
    double outer = rotation_of(parent);
    bool mirrors = poser->armature->mirrors_children;
    if (mirrors && points_backwards(parent)) outer += 180;
    if (mirrors && basis_area(&parent->basis) < 0) {
        local->rotation = -local->rotation;
        if (bone->inherits_reflection) local->skew += 180;
    }
    local->rotation += outer;
}

static void pose_bone(const Poser *poser, int index) {
    const Bone *bone = &poser->armature->bones.items[index];
    PosedBone *posed = &poser->posed[index];
    if (posed->is_posed) return;
    PosedBone *parent = bone->parent == NO_PARENT ? NULL : &poser->posed[bone->parent];
    Placement local = local_placement(poser, index);
    bool scales = parent && bone->inherits_scale;
    if (scales && !bone->inherits_rotation) local.rotation -= rotation_of(parent);
    if (parent && !scales && bone->inherits_rotation) inherit_rotation(poser, bone, parent, &local);
    Basis own = basis_from(local);
    *posed = (PosedBone){scales ? basis_compose(&parent->basis, &own) : own,
                         scales ? NAN : local.rotation, local.scale.x < 0, true};
    posed->basis.origin = parent && bone->inherits_translation
                              ? basis_point(&parent->basis, local.position)
                              : local.position;
}

static Vector between(Vector from, Vector to) {
    return (Vector){to.x - from.x, to.y - from.y};
}

static double length_of(Vector step) {
    return sqrt(step.x * step.x + step.y * step.y);
}

static Basis turning(double degrees) {
    return basis_from((Placement){.rotation = degrees, .scale = {1, 1}});
}

/* About its own origin. */
static void turn_bone(PosedBone *bone, double degrees) {
    Basis turn = turning(degrees);
    bone->rotation = rotation_of(bone) + degrees;
    bone->basis.x = basis_step(&turn, bone->basis.x);
    bone->basis.y = basis_step(&turn, bone->basis.y);
}

/* The turn that would point the bone's x axis at `target`. */
static double turn_to_face(const PosedBone *bone, Vector target) {
    return degrees_towards(between(bone->basis.origin, target)) - degrees_towards(bone->basis.x);
}

/* The angle at the root between the target and the joint, by the law of cosines. A target that is
 * too far gives 0, and one that is too near folds the limb flat. */
static double opening(double upper, double lower, double reach) {
    double adjacent = upper * upper + reach * reach - lower * lower, whole = 2 * upper * reach;
    double opposite = sqrt(fmax(whole * whole - adjacent * adjacent, 0));
    return degrees_towards((Vector){adjacent, opposite});
}

static void bend(const Poser *poser, const Constraint *constraint, Vector target) {
    const Bone *bones = poser->armature->bones.items;
    PosedBone *root = &poser->posed[constraint->root], *bone = &poser->posed[constraint->bone];
    int above = bones[constraint->root].parent;
    bool is_mirrored = above != NO_PARENT && basis_area(&poser->posed[above].basis) < 0;
    Vector upper = between(root->basis.origin, bone->basis.origin);
    Vector reach = between(root->basis.origin, target);
    double lower = fabs(bones[constraint->bone].length) * length_of(bone->basis.x);
    double side = constraint->bends_positive != is_mirrored ? -1 : 1;
    double swing = degrees_shortest(degrees_towards(reach) - degrees_towards(upper) +
                                    side * opening(length_of(upper), lower, length_of(reach)));
    turn_bone(root, swing * constraint->weight);
    Basis joint = turning(swing * constraint->weight);
    joint.origin = root->basis.origin;
    bone->basis.origin = basis_point(&joint, upper);
    turn_bone(bone,
              (swing + degrees_shortest(turn_to_face(bone, target) - swing)) * constraint->weight);
}

static void constrain(const Poser *poser, int index) {
    Constraint constraint = poser->armature->constraints.items[index];
    const Timeline *keys = poser->animation->constraints[index];
    if (keys && keys->count) {
        Tween tween = timeline_tween(keys, poser->position);
        constraint.weight = tween_value(tween, 0);
        constraint.bends_positive = tween.from->values[1] != 0;
    }
    pose_bone(poser, constraint.bone);
    Vector target = poser->posed[constraint.target].basis.origin;
    PosedBone *bone = &poser->posed[constraint.bone];
    if (constraint.root != constraint.bone)
        bend(poser, &constraint, target);
    else
        turn_bone(bone, degrees_shortest(turn_to_face(bone, target)) * constraint.weight);
}

void bones_pose(const Armature *armature, const ArmatureAnimation *animation, Playhead playhead,
                bool forced_turns, PosedBone *posed) {
    Poser poser = {armature, animation, playhead, playhead_position(playhead), forced_turns, posed};
    for (int i = 0; i < armature->bones.count; i++) posed[i].is_posed = false;
    for (int i = 0; i < armature->bones.count; i++) {
        int index = armature->posing_order[i];
        const Positions *constraints = &armature->bones.items[index].constraints;
        pose_bone(&poser, index);
        for (int k = 0; k < constraints->count; k++) constrain(&poser, constraints->items[k]);
    }
}
