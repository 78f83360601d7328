/* Gnarl's bones and animations. Every bone has one image, and a key on every keyframe. */
#include "base/maths.h"
#include "boss.h"
#include "scml.h"

/* Parents come before their children. */
typedef enum {
    HIPS,
    CROWN,
    FACE,
    FAR_ARM,
    FAR_FIST,
    NEAR_ARM,
    NEAR_FIST,
    FAR_LEG,
    NEAR_LEG,
    JOINTS
} JointId;

typedef struct {
    const char *name;
    int parent; /* -1 for none */
    Point at;
    BossArt art;
} Joint;

static const Joint joints[JOINTS] = {[HIPS] = {"trunk", -1, {0, 0}, BOSS_TRUNK},
                                     [CROWN] = {"crown", HIPS, {2, 184}, BOSS_CROWN},
                                     [FACE] = {"face", HIPS, {16, 118}, BOSS_FACE},
                                     [FAR_ARM] = {"arm_far", HIPS, {74, 128}, BOSS_ARM},
                                     [FAR_FIST] = {"fist_far", FAR_ARM, {0, -66}, BOSS_FIST},
                                     [NEAR_ARM] = {"arm_near", HIPS, {-70, 126}, BOSS_ARM},
                                     [NEAR_FIST] = {"fist_near", NEAR_ARM, {0, -66}, BOSS_FIST},
                                     [FAR_LEG] = {"leg_far", -1, {42, 0}, BOSS_LEG},
                                     [NEAR_LEG] = {"leg_near", -1, {-42, 0}, BOSS_LEG}};

static const JointId back_to_front[JOINTS] = {FAR_FIST, FAR_ARM, FAR_LEG,  NEAR_LEG, HIPS,
                                              FACE,     CROWN,   NEAR_ARM, NEAR_FIST};

typedef struct {
    int time;
    BossArt face;
    Point hips, far_leg, near_leg; /* from where they rest */
    float angles[JOINTS];
} Key;

typedef struct {
    const char *name;
    const Key *keys;
    int key_count;
    bool looping;  /* then its last key repeats its first */
    int slam_time; /* 0 for none */
} Animation;

#define BODY(lean, crown) [HIPS] = (lean), (crown)
#define ARMS(far, far_elbow, near, near_elbow) [FAR_ARM] = (far), (far_elbow), (near), (near_elbow)
#define LEGS(far, near) [FAR_LEG] = (far), (near)
#define AT_EASE .angles = {ARMS(26, -8, -26, 18)}

/* clang-format off */
static const Key idle[] = {
    {0, BOSS_FACE, AT_EASE},
    {500, BOSS_FACE, {0, -4}, .angles = {BODY(-1, 2.5F), ARMS(30, -6, -28, 24)}},
    {1000, BOSS_FACE, {0, -7}, .angles = {BODY(-2, -2), ARMS(32, -12, -22, 20)}},
    {1600, BOSS_FACE, AT_EASE}};
static const Key walk[] = {
    {0, BOSS_FACE, {0, -8}, {20, 0}, {-20, 0}, {BODY(-4, -3), ARMS(14, -4, -8, 26)}},
    {300, BOSS_FACE, {4, 6}, {0, 0}, {0, 26}, {BODY(-7, 3), ARMS(30, 0, -22, 20), LEGS(0, 10)}},
    {600, BOSS_FACE, {0, -8}, {-20, 0}, {20, 0}, {BODY(-3, -3), ARMS(44, 6, -38, 14)}},
    {900, BOSS_FACE, {-4, 6}, {0, 26}, {0, 0}, {BODY(2, 3), ARMS(26, 0, -26, 20), LEGS(10, 0)}},
    {1200, BOSS_FACE, {0, -8}, {20, 0}, {-20, 0}, {BODY(-4, -3), ARMS(14, -4, -8, 26)}}};
static const Key slam[] = {
    {0, BOSS_FACE, AT_EASE},
    {350, BOSS_FACE_ROAR, {-8, 4}, .angles = {BODY(8, -4), ARMS(110, 30, -70, -10)}},
    {650, BOSS_FACE_ROAR, {-12, 6}, {0, 14}, .angles = {BODY(12, 3), ARMS(138, 26, -84, -20), LEGS(10, 0)}},
    {800, BOSS_FACE_ROAR, {16, -26}, {16, 0}, .angles = {BODY(-25, 7), ARMS(56, -14, -30, 40)}},
    {900, BOSS_FACE_ROAR, {16, -28}, {16, 0}, .angles = {BODY(-26, -9), ARMS(60, -18, -22, 46)}},
    {1150, BOSS_FACE, {14, -24}, {16, 0}, .angles = {BODY(-23, 2), ARMS(54, -16, -14, 36)}},
    {1500, BOSS_FACE, AT_EASE}};
static const Key hurt[] = {
    {0, BOSS_FACE_HURT, AT_EASE},
    {100, BOSS_FACE_HURT, {-10, 0}, .angles = {BODY(9, -7), ARMS(52, 20, -40, 30)}},
    {250, BOSS_FACE_HURT, {-6, -6}, .angles = {BODY(5, 7), ARMS(40, 10, -38, 10)}},
    {450, BOSS_FACE, AT_EASE}};
static const Key fall_asleep[] = {
    {0, BOSS_FACE_HURT, AT_EASE},
    {300, BOSS_FACE_HURT, {-6, 22}, {0, 20}, {0, 20}, {BODY(7, -5), ARMS(70, 30, -70, -20), LEGS(44, 36)}},
    {650, BOSS_FACE_ASLEEP, {0, -62}, {4, -54}, {4, -54}, {BODY(-3, 6), ARMS(40, 10, -44, 0), LEGS(92, 92)}},
    {800, BOSS_FACE_ASLEEP, {0, -66}, {4, -56}, {4, -56}, {BODY(-4, -7), ARMS(40, 16, -36, -6), LEGS(90, 90)}},
    {1100, BOSS_FACE_ASLEEP, {0, -66}, {4, -56}, {4, -56}, {BODY(-4, -3), ARMS(42, 12, -38, -2), LEGS(90, 90)}}};
/* clang-format on */

static const Animation animations[] = {
    {"idle", idle, COUNT_OF(idle), .looping = true},
    {"walk", walk, COUNT_OF(walk), .looping = true},
    {"slam", slam, COUNT_OF(slam), .slam_time = 800},
    {"hurt", hurt, COUNT_OF(hurt), .looping = false},
    {"sleep", fall_asleep, COUNT_OF(fall_asleep), .looping = false}};

/* Timelines are numbered: the bones, their images, and then the point at the far knuckles. */
enum { KNUCKLES = 2 * JOINTS };

static int written_keys(const Animation *animation) {
    return animation->key_count - animation->looping;
}

static void write_mainline_key(Buffer *out, int id, int time) {
    buffer_printf(out, "\t\t\t\t<key id=\"%d\" time=\"%d\">\n", id, time);
    for (int i = 0; i < JOINTS; i++) {
        buffer_printf(out, "\t\t\t\t\t<bone_ref id=\"%d\" timeline=\"%d\" key=\"%d\"", i, i, id);
        if (joints[i].parent >= 0) buffer_printf(out, " parent=\"%d\"", joints[i].parent);
        buffer_puts(out, "/>\n");
    }
    for (int depth = 0; depth <= JOINTS; depth++) {
        int joint = depth < JOINTS ? (int)back_to_front[depth] : FAR_FIST;
        buffer_printf(out,
                      "\t\t\t\t\t<object_ref id=\"%d\" parent=\"%d\" timeline=\"%d\" key=\"%d\" "
                      "z_index=\"%d\"/>\n",
                      depth, joint, depth < JOINTS ? JOINTS + joint : KNUCKLES,
                      joint == FACE ? id : 0, depth);
    }
    buffer_puts(out, "\t\t\t\t</key>\n");
}

/* Each move eases in and out, except a blow, which only speeds up. */
static void write_bone(Buffer *out, const Animation *animation, JointId joint) {
    buffer_printf(out, "\t\t\t<timeline id=\"%d\" name=\"%s_bone\" object_type=\"bone\">\n", joint,
                  joints[joint].name);
    for (int i = 0; i < written_keys(animation); i++) {
        const Key *key = &animation->keys[i], *next = key + (i + 1 < animation->key_count);
        Point moved = joint == HIPS       ? key->hips
                      : joint == FAR_LEG  ? key->far_leg
                      : joint == NEAR_LEG ? key->near_leg
                                          : (Point){0, 0};
        const char *curve = animation->keys == walk ? ""
                            : next->time == animation->slam_time
                                ? " curve_type=\"quadratic\" c1=\"0\""
                                : " curve_type=\"cubic\" c1=\"0.1\" c2=\"0.9\"";
        buffer_printf(out,
                      "\t\t\t\t<key id=\"%d\" time=\"%d\" spin=\"%d\"%s><bone x=\"%g\" y=\"%g\" "
                      "angle=\"%g\"/></key>\n",
                      i, key->time, next->angles[joint] < key->angles[joint] ? -1 : 1, curve,
                      joints[joint].at.x + moved.x, joints[joint].at.y + moved.y,
                      fmodf(key->angles[joint] + 360, 360));
    }
    buffer_puts(out, "\t\t\t</timeline>\n");
}

static void write_image(Buffer *out, const Animation *animation, JointId joint) {
    buffer_printf(out, "\t\t\t<timeline id=\"%d\" name=\"%s\">\n", JOINTS + joint,
                  joints[joint].name);
    for (int i = 0; i < (joint == FACE ? written_keys(animation) : 1); i++)
        buffer_printf(
            out, "\t\t\t\t<key id=\"%d\" time=\"%d\"><object folder=\"0\" file=\"%d\"/></key>\n", i,
            animation->keys[i].time, joint == FACE ? animation->keys[i].face : joints[joint].art);
    buffer_puts(out, "\t\t\t</timeline>\n");
}

static void write_animation(Buffer *out, int id, const Animation *animation) {
    buffer_printf(
        out,
        "\t\t<animation id=\"%d\" name=\"%s\" length=\"%d\" looping=\"%s\">\n\t\t\t<mainline>\n",
        id, animation->name, animation->keys[animation->key_count - 1].time,
        animation->looping ? "true" : "false");
    for (int i = 0; i < written_keys(animation); i++)
        write_mainline_key(out, i, animation->keys[i].time);
    buffer_puts(out, "\t\t\t</mainline>\n");
    for (JointId joint = 0; joint < JOINTS; joint++) write_bone(out, animation, joint);
    for (JointId joint = 0; joint < JOINTS; joint++) write_image(out, animation, joint);
    buffer_printf(out,
                  "\t\t\t<timeline id=\"%d\" name=\"knuckles\" object_type=\"point\">\n"
                  "\t\t\t\t<key id=\"0\"><object x=\"0\" y=\"-90\"/></key>\n\t\t\t</timeline>\n",
                  KNUCKLES);
    if (animation->slam_time)
        buffer_printf(
            out,
            "\t\t\t<eventline id=\"0\" name=\"slam\"><key id=\"0\" time=\"%d\"/></eventline>\n",
            animation->slam_time);
    buffer_puts(out, "\t\t</animation>\n");
}

Bytes boss_scml(Arena *arena, const Painting paintings[BOSS_ART_COUNT]) {
    Buffer out = {.arena = arena};
    buffer_puts(&out, SCML_OPENING "\t<folder id=\"0\">\n");
    for (int art = 0; art < BOSS_ART_COUNT; art++)
        scml_write_file(&out, art, arena_printf(arena, "%s.png", boss_drawings[art].name),
                        &paintings[art]);
    buffer_puts(&out, "\t</folder>\n\t<entity id=\"0\" name=\"gnarl\">\n");
    for (int i = 0; i < COUNT_OF(animations); i++) write_animation(&out, i, &animations[i]);
    buffer_puts(&out, "\t</entity>\n</spriter_data>\n");
    return buffer_bytes(&out);
}
