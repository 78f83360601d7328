#include "skeleton.h"

enum { LEG_BONE = 40, ANKLE_HEIGHT = 20, DOWN = -90, UP = 90 };

const Bone bones[BONE_COUNT] = {
    [BONE_ROOT] = {"root", -1, {0, 0}, 0, 40},
    [BONE_SPINE] = {"spine", BONE_ROOT, {0, 101}, UP, 82},
    [BONE_NECK] = {"neck", BONE_SPINE, {2, 82}, UP, 100},
    [BONE_EAR_FAR] = {"ear_base_far", BONE_NECK, {30, 92}, UP, 80},
    [BONE_EAR_NEAR] = {"ear_base_near", BONE_NECK, {-30, 88}, UP, 80},
    [BONE_TAIL] = {"tail_base", BONE_SPINE, {-24, 2}, 150, 120},
    [BONE_SHOULDER_FAR] = {"shoulder_far", BONE_SPINE, {22, 56}, DOWN, 32},
    [BONE_ELBOW_FAR] = {"elbow_far", BONE_SHOULDER_FAR, {0, -32}, DOWN, 34},
    [BONE_SHOULDER_NEAR] = {"shoulder_near", BONE_SPINE, {-20, 54}, DOWN, 32},
    [BONE_ELBOW_NEAR] = {"elbow_near", BONE_SHOULDER_NEAR, {0, -32}, DOWN, 34},
    [BONE_WRIST] = {"wrist", BONE_ELBOW_NEAR, {0, -34}, 0, 100},
    [BONE_HIP_FAR] = {"hip_far", BONE_SPINE, {13, -4}, DOWN, LEG_BONE},
    [BONE_KNEE_FAR] = {"knee_far", BONE_HIP_FAR, {0, -LEG_BONE}, DOWN, LEG_BONE},
    [BONE_ANKLE_FAR] = {"ankle_far", BONE_KNEE_FAR, {0, -LEG_BONE}, 0, 34},
    [BONE_HIP_NEAR] = {"hip_near", BONE_SPINE, {-13, -4}, DOWN, LEG_BONE},
    [BONE_KNEE_NEAR] = {"knee_near", BONE_HIP_NEAR, {0, -LEG_BONE}, DOWN, LEG_BONE},
    [BONE_ANKLE_NEAR] = {"ankle_near", BONE_KNEE_NEAR, {0, -LEG_BONE}, 0, 34},
};

const Limb limbs[LIMB_COUNT] = {
    [LIMB_FOREARM_FAR] = {"forearm_far", BONE_ELBOW_FAR, ART_FOREARM, {0, 0}},
    [LIMB_ARM_FAR] = {"arm_far", BONE_SHOULDER_FAR, ART_ARM, {0, 0}},
    [LIMB_TAIL] = {"tail", BONE_TAIL, ART_TAIL, {0, 0}},
    [LIMB_SHIN_FAR] = {"shin_far", BONE_KNEE_FAR, ART_SHIN, {0, 0}},
    [LIMB_FOOT_FAR] = {"foot_far", BONE_ANKLE_FAR, ART_FOOT, {0, 0}},
    [LIMB_THIGH_FAR] = {"thigh_far", BONE_HIP_FAR, ART_THIGH, {0, 0}},
    [LIMB_SHIN_NEAR] = {"shin_near", BONE_KNEE_NEAR, ART_SHIN, {0, 0}},
    [LIMB_FOOT_NEAR] = {"foot_near", BONE_ANKLE_NEAR, ART_FOOT, {0, 0}},
    [LIMB_THIGH_NEAR] = {"thigh_near", BONE_HIP_NEAR, ART_THIGH, {0, 0}},
    [LIMB_BODY] = {"body", BONE_SPINE, ART_BODY, {0, 0}},
    [LIMB_EAR_FAR] = {"ear_far", BONE_EAR_FAR, ART_EAR, {0, 0}},
    [LIMB_EAR_NEAR] = {"ear_near", BONE_EAR_NEAR, ART_EAR, {0, 0}},
    [LIMB_HEAD] = {"head", BONE_NECK, ART_HEAD, {0, 0}},
    [LIMB_HAT] = {"hat", BONE_NECK, ART_HAT, {0, 0}},
    [LIMB_SWOOSH] = {"swoosh", BONE_ROOT, ART_SWOOSH, {96, 136}},
    [LIMB_SWORD] = {"sword", BONE_WRIST, ART_SWORD, {0, 0}},
    [LIMB_FOREARM_NEAR] = {"forearm_near", BONE_ELBOW_NEAR, ART_FOREARM, {0, 0}},
    [LIMB_ARM_NEAR] = {"arm_near", BONE_SHOULDER_NEAR, ART_ARM, {0, 0}},
};

static const Stance at_ease = {{[FAR_ARM] = 22,
                                [FAR_ELBOW] = 30,
                                [NEAR_ARM] = -24,
                                [NEAR_ELBOW] = 42,
                                [WRIST] = -34,
                                [FAR_X] = 20,
                                [FAR_Y] = ANKLE_HEIGHT,
                                [NEAR_X] = -24,
                                [NEAR_Y] = ANKLE_HEIGHT}};
static const Point tumble_centre = {22, 104};
static const float degree = (float)M_PI / 180, ear_splay = 21;

static Point turned(Point point, float angle) {
    float c = cosf(angle * degree), s = sinf(angle * degree);
    return (Point){point.x * c - point.y * s, point.x * s + point.y * c};
}

/* Bends the leg under `hip`, knee forward, so that the ankle meets `goal`: x, y and angle. */
static void reach(Transform pose[BONE_COUNT], BoneId hip, const float goal[3]) {
    Transform spine = pose[BONE_SPINE];
    Point joint = turned(pose[hip].at, spine.angle);
    Point leg = {goal[0] - spine.at.x - joint.x, goal[1] - spine.at.y - joint.y};
    float swing = atan2f(leg.x, -leg.y) / degree;
    float bend = acosf(min_float(hypotf(leg.x, leg.y) / (2 * LEG_BONE), 1)) / degree;
    pose[hip].angle = swing + bend - spine.angle;
    pose[hip + 1].angle = -2 * bend;
    pose[hip + 2].angle = goal[2] - (swing - bend);
}

static void pose_upper_body(const float *control, Transform pose[BONE_COUNT]) {
    pose[BONE_NECK].angle = control[NOD];
    pose[BONE_EAR_FAR].angle = control[EARS] - ear_splay;
    pose[BONE_EAR_NEAR].angle = control[EARS] * 1.2F + ear_splay;
    pose[BONE_TAIL].angle = control[WAG];
    pose[BONE_SHOULDER_FAR].angle = control[FAR_ARM];
    pose[BONE_ELBOW_FAR].angle = control[FAR_ELBOW];
    pose[BONE_SHOULDER_NEAR].angle = control[NEAR_ARM];
    pose[BONE_ELBOW_NEAR].angle = control[NEAR_ELBOW];
    pose[BONE_WRIST].angle = control[WRIST];
    pose[BONE_SHOULDER_FAR].at.x += 8 * control[FACING];
    pose[BONE_SHOULDER_NEAR].at.x -= 10 * control[FACING];
    pose[BONE_TAIL].at.x += 20 * control[FACING];
}

static void tumble(Transform *spine, float angle) {
    Point arm =
        turned((Point){spine->at.x - tumble_centre.x, spine->at.y - tumble_centre.y}, angle);
    spine->at = (Point){tumble_centre.x + arm.x, tumble_centre.y + arm.y};
    spine->angle += angle;
}

void skeleton_pose(const Stance *stance, Transform pose[BONE_COUNT]) {
    float control[CONTROL_COUNT];
    for (int i = 0; i < CONTROL_COUNT; i++) control[i] = at_ease.of[i] + stance->of[i];

    /* The solver works with turns from rest, as the art is drawn. */
    for (int i = 0; i < BONE_COUNT; i++) pose[i] = (Transform){bones[i].joint, 0, 1};
    pose[BONE_ROOT].at = (Point){control[TRAVEL], control[HEIGHT]};
    pose[BONE_SPINE].at.x += control[HIPS_X];
    pose[BONE_SPINE].at.y += control[HIPS_Y];
    pose[BONE_SPINE].angle = control[LEAN];
    pose_upper_body(control, pose);
    reach(pose, BONE_HIP_FAR, &control[FAR_X]);
    reach(pose, BONE_HIP_NEAR, &control[NEAR_X]);
    tumble(&pose[BONE_SPINE], control[TUMBLE]);

    /* In Spriter each bone lies along its own x axis. */
    for (int i = BONE_ROOT + 1; i < BONE_COUNT; i++) {
        float parent_direction = bones[bones[i].parent].direction;
        pose[i].at = turned(pose[i].at, -parent_direction);
        pose[i].angle += bones[i].direction - parent_direction;
    }
}
