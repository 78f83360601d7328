/* Fenn's bones, the limbs on them, and the solver that turns a stance into a pose.
 *
 * Spriter's space: y is up and angles are degrees, anticlockwise. The ground is y = 0. */
#ifndef DRAW_SKELETON_H
#define DRAW_SKELETON_H

#include "art.h"
#include "base/maths.h"

/* Parents come before their children. */
typedef enum {
    BONE_ROOT,
    BONE_SPINE,
    BONE_NECK,
    BONE_EAR_FAR,
    BONE_EAR_NEAR,
    BONE_TAIL,
    BONE_SHOULDER_FAR,
    BONE_ELBOW_FAR,
    BONE_SHOULDER_NEAR,
    BONE_ELBOW_NEAR,
    BONE_WRIST,
    BONE_HIP_FAR,
    BONE_KNEE_FAR,
    BONE_ANKLE_FAR,
    BONE_HIP_NEAR,
    BONE_KNEE_NEAR,
    BONE_ANKLE_NEAR,
    BONE_COUNT
} BoneId;

typedef struct {
    const char *name;
    int parent;      /* -1 for the root */
    Point joint;     /* from the parent's joint, with everything at rest */
    float direction; /* where it points at rest */
    float length;
} Bone;

/* In their usual order, back to front. */
typedef enum {
    LIMB_FOREARM_FAR,
    LIMB_ARM_FAR,
    LIMB_TAIL,
    LIMB_SHIN_FAR,
    LIMB_FOOT_FAR,
    LIMB_THIGH_FAR,
    LIMB_SHIN_NEAR,
    LIMB_FOOT_NEAR,
    LIMB_THIGH_NEAR,
    LIMB_BODY,
    LIMB_EAR_FAR,
    LIMB_EAR_NEAR,
    LIMB_HEAD,
    LIMB_HAT,
    LIMB_SWOOSH,
    LIMB_SWORD,
    LIMB_FOREARM_NEAR,
    LIMB_ARM_NEAR,
    LIMB_COUNT
} LimbId;

typedef struct {
    const char *name;
    BoneId bone;
    Art art;
    Point offset; /* in the bone's space */
} Limb;

extern const Bone bones[BONE_COUNT];
extern const Limb limbs[LIMB_COUNT];

/* What an animator sets. Each is a change from standing at ease, so all zero is a stance too. */
typedef enum {
    TRAVEL, /* the root's x */
    HEIGHT, /* the root's y */
    HIPS_X,
    HIPS_Y,
    LEAN,
    TUMBLE, /* turns the whole posed figure about its middle */
    FACING, /* 1 moves the joints to where they are when she faces the viewer */
    NOD,
    EARS,
    WAG,
    FAR_ARM,
    FAR_ELBOW,
    NEAR_ARM,
    NEAR_ELBOW,
    WRIST,
    FAR_X, /* the ankle's place and the sole's angle; the leg follows */
    FAR_Y,
    FAR_SOLE,
    NEAR_X,
    NEAR_Y,
    NEAR_SOLE,
    CONTROL_COUNT
} Control;

typedef struct {
    float of[CONTROL_COUNT];
} Stance;

/* A bone or an object in its parent's space. */
typedef struct {
    Point at;
    float angle, scale_x;
} Transform;

void skeleton_pose(const Stance *stance, Transform pose[BONE_COUNT]);

#endif
