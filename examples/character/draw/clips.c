#include "clips.h"

enum { STRIDE = 72, STEP_HEIGHT = 26 };

static float wave(float phase) {
    return sinf(2 * (float)M_PI * phase);
}

/* A wave that starts at 0 however far it lags, so that idle begins at ease. */
static float lagging(float phase, float lag) {
    return wave(phase - lag) - wave(-lag);
}

static void breathe(float phase, Stance *stance) {
    stance->of[HIPS_Y] += 2.5F * lagging(phase, -0.25F);
    stance->of[NOD] += 2 * lagging(phase, 0.9F);
    stance->of[EARS] += 3 * lagging(phase, 0.05F);
    stance->of[WAG] += 8 * lagging(phase, 0.1F);
    stance->of[FAR_ARM] -= 3 * lagging(phase, 0.85F);
    stance->of[NEAR_ARM] += 3 * lagging(phase, 0.85F);
}

/* For half the cycle the foot is flat and slides back at one speed. It leaves the ground and meets
 * it again at that same speed, so the change of foot cannot jolt a sticky walk. */
static void step(float phase, float foot[3]) {
    float t = 2 * fmodf(phase, 1);
    if (t <= 1) {
        foot[0] += STRIDE * (0.5F - t);
        return;
    }
    t -= 1;
    foot[0] += STRIDE * (2 * t * t * (3 - 2 * t) - t - 0.5F);
    foot[1] += STEP_HEIGHT * wave(t / 2) + 5 * wave(t);
    foot[2] -= 18 * wave(t) + 9 * wave(t / 2); /* never so far that toe or heel digs in */
}

static void stride(float phase, Stance *stance) {
    float swing = wave(phase + 0.22F);
    step(phase, &stance->of[NEAR_X]);
    step(phase + 0.5F, &stance->of[FAR_X]);
    stance->of[HIPS_Y] -= 4.5F * wave(2 * phase + 0.17F);
    stance->of[NOD] += 2 * wave(2 * phase);
    stance->of[EARS] += 5 * wave(2 * phase - 0.15F);
    stance->of[WAG] += 7 * wave(2 * phase - 0.2F);
    stance->of[FAR_ARM] += 34 * swing;
    stance->of[FAR_ELBOW] += 14 * wave(phase + 0.1F);
    stance->of[NEAR_ARM] -= 26 * swing;
    stance->of[WRIST] += 14 * swing;
}

#define KEY(time, face, flags, ...)                                                                \
    {                                                                                              \
        (time), ART_##face, (flags), {                                                             \
            { __VA_ARGS__ }                                                                        \
        }                                                                                          \
    }
#define FEET(far_x, far_y, far_sole, near_x, near_y, near_sole)                                    \
    [FAR_X] = (far_x), (far_y), (far_sole), (near_x), (near_y), (near_sole)
#define ARMS(far, far_elbow, near, near_elbow, wrist)                                              \
    [FAR_ARM] = (far), (far_elbow), (near), (near_elbow), (wrist)
#define HIPS(x, y, lean) [HIPS_X] = (x), (y), (lean)
#define TRIM(nod, ears, wag) [NOD] = (nod), (ears), (wag)

#define WALKING HIPS(2, -6, -5), TRIM(4, 4, 6), ARMS(-14, 12, 14, 12, -4), FEET(-8, 0, 0, 14, 0, 0)
#define TUCKED                                                                                     \
    HIPS(-22, -42, -42), TRIM(-34, 66, -52), ARMS(30, 60, 50, 40, 100), FEET(2, 14, -30, 36, 8, -30)

/* A key to a line or two, with its controls in one order. */
/* clang-format off */
static const Keyframe idle[] = {
    KEY(0, HEAD, 0, 0), KEY(1200, HEAD_BLINK, 0, 0), KEY(1300, HEAD, 0, 0), KEY(1600, HEAD, 0, 0)};

static const Keyframe walk[] = {KEY(0, HEAD, 0, WALKING), KEY(600, HEAD, 0, WALKING)};

static const Keyframe jump[] = {
    KEY(0, HEAD, 0, 0),
    KEY(100, HEAD_BLINK, 0, HIPS(-6, -28, -16), TRIM(4, -6, 4), ARMS(-50, 0, -26, 0, 36)),
    KEY(200, HEAD, 0, [HEIGHT] = 40, HIPS(0, 4, -2), TRIM(8, 22, 30), ARMS(80, 10, -10, -10, -10),
        FEET(-8, 6, -40, 2, 4, -50)),
    KEY(400, HEAD_HAPPY, 0, [HEIGHT] = 130, HIPS(0, 0, 3), TRIM(8, 8, 14), ARMS(92, 6, -50, 0, 50),
        FEET(16, 36, 6, -12, 24, -44)),
    KEY(600, HEAD, 0, [HEIGHT] = 50, HIPS(0, 2, -3), TRIM(-4, -12, -24), ARMS(70, 0, -44, 0, 50),
        FEET(4, 4, -14, 0, 4, -22)),
    KEY(650, HEAD, 0, HIPS(0, -6, -6), TRIM(-4, -12, -26), ARMS(56, 0, -34, 0, 46)),
    KEY(750, HEAD_BLINK, 0, HIPS(-5, -26, -14), TRIM(-2, 12, 16), ARMS(16, 6, -8, 0, 26)),
    KEY(800, HEAD, 0, HIPS(-3, -17, -9), TRIM(0, 8, 14), ARMS(8, 4, -4, 0, 16)),
    KEY(900, HEAD, 0, 0)};

static const Keyframe pick_up[] = {
    KEY(0, HEAD, 0, 0),
    KEY(250, HEAD, 0, HIPS(-2, -44, -42), TRIM(24, -6, 6), ARMS(44, -22, -10, 0, 62)),
    KEY(350, HEAD, 0, HIPS(0, -48, -46), TRIM(26, -8, 2), ARMS(36, -24, -12, 0, 66)),
    KEY(550, HEAD_HAPPY, 0, HIPS(2, 1, 7), TRIM(6, 16, 20), ARMS(62, -4, -14, 0, 0)),
    KEY(650, HEAD_HAPPY, 0, HIPS(0, -2, 5), TRIM(8, -4, -12), ARMS(58, 2, -10, 0, 0)),
    KEY(800, HEAD_HAPPY, 0, HIPS(0, -1, 5), TRIM(7, 2, 8), ARMS(58, 0, -10, 0, 0)),
    KEY(900, HEAD, 0, HIPS(0, -2, 2), TRIM(2, 0, 0), ARMS(24, 6, -4, 0, 0)),
    KEY(1000, HEAD, 0, 0)};

static const Keyframe roll[] = {
    KEY(0, HEAD, 0, 0),
    KEY(100, HEAD_BLINK, NEAR_LEG_IN_FRONT, [TRAVEL] = 10, HIPS(-4, -30, -34), TRIM(-6, 20, 0),
        ARMS(50, 20, 40, 20, 40)),
    KEY(200, HEAD_BLINK, NEAR_LEG_IN_FRONT, [TRAVEL] = 70, [HEIGHT] = 36, [TUMBLE] = -70, TUCKED),
    KEY(300, HEAD_BLINK, 0, [TRAVEL] = 150, [HEIGHT] = 56, [TUMBLE] = -165, TUCKED),
    KEY(400, HEAD_BLINK, 0, [TRAVEL] = 230, [HEIGHT] = 22, [TUMBLE] = -260, TUCKED),
    KEY(500, HEAD_BLINK, NEAR_LEG_IN_FRONT, [TRAVEL] = 296, [TUMBLE] = -345, TUCKED),
    KEY(600, HEAD, 0, [TRAVEL] = 320, [TUMBLE] = -360, HIPS(-4, -26, -18), TRIM(0, -10, -16),
        ARMS(30, 10, 10, 10, 20)),
    KEY(750, HEAD, 0, [TRAVEL] = 320, [TUMBLE] = -360)};

static const Keyframe hit[] = {
    KEY(0, HEAD, 0, 0),
    KEY(50, HEAD_FIERCE, SWORD_BEHIND, HIPS(-6, -4, 6), TRIM(-2, -4, 0),
        ARMS(20, 10, -60, -20, -30)),
    KEY(150, HEAD_FIERCE, SWORD_BEHIND, HIPS(-12, -8, 12), TRIM(-8, -8, 14),
        ARMS(44, 16, -112, -70, -50), FEET(6, 12, 14, 0, 0, 0)),
    KEY(200, HEAD_FIERCE, SLASHING, HIPS(16, -14, -14), TRIM(10, 20, 20),
        ARMS(-40, 10, -222, -34, -26), FEET(34, 4, 8, 0, 0, 0)),
    KEY(250, HEAD_FIERCE, SLASHING, HIPS(26, -22, -24), TRIM(16, 16, 6),
        ARMS(-74, 10, -242, -36, -44), FEET(38, 0, 0, 0, 0, 0)),
    KEY(300, HEAD_FIERCE, 0, HIPS(26, -23, -25), TRIM(16, -8, -8),
        ARMS(-76, 10, -250, -34, -40), FEET(38, 0, 0, 0, 0, 0)),
    KEY(400, HEAD, 0, HIPS(14, -11, -12), TRIM(6, -2, -6),
        ARMS(-36, 6, -300, -16, -20), FEET(22, 10, -6, 0, 0, 0)),
    KEY(550, HEAD, 0, ARMS(0, 0, -360, 0, 0))};

static const Keyframe hurt[] = {
    KEY(0, HEAD_HURT, 0, 0),
    KEY(100, HEAD_HURT, 0, HIPS(-16, -6, 17), TRIM(12, -20, 8), ARMS(50, 0, 50, 0, -10),
        FEET(6, 16, 30, 0, 0, 0)),
    KEY(200, HEAD_HURT, 0, HIPS(-18, -12, 12), TRIM(4, 24, -6), ARMS(40, 20, 30, 10, -10),
        FEET(0, 6, 16, 0, 0, 0)),
    KEY(350, HEAD_BLINK, 0, HIPS(-6, -12, -8), TRIM(-8, 6, 12), ARMS(0, 10, 0, 0, 10)),
    KEY(500, HEAD, 0, 0)};

/* From facing left to facing right: a game sets the new facing, then plays this. */
#define HEAD_ON [FACING] = 1, HIPS(0, 9, 0), TRIM(0, 0, -44), ARMS(8, -20, -6, -22, -12),          \
    FEET(-4, 12, -40, 8, 12, -40)
static const Keyframe turn[] = {
    KEY(0, HEAD, FACING_LEFT, 0),
    KEY(50, HEAD_BLINK, FACING_LEFT, [FACING] = 0.3F, HIPS(0, -9, 3), TRIM(-3, 0, -12),
        ARMS(0, -8, 0, -12, -4)),
    KEY(100, HEAD_FRONT, FACING_LEFT, HEAD_ON),
    KEY(150, HEAD_FRONT, 0, HEAD_ON),
    KEY(200, HEAD, 0, [FACING] = 0.3F, HIPS(0, -9, -3), TRIM(-3, 10, 8), ARMS(8, 0, -8, -8, 8)),
    KEY(300, HEAD, 0, 0)};

const Clip clips[] = {
    {"idle", 1600, 100, .looping = true, .keys = idle, .add_motion = breathe},
    {"walk", 600, 25, .looping = true, .keys = walk, .add_motion = stride,
     .event = "step", .event_count = 2, .event_times = {0, 300}},
    {"jump", 900, 50, .keys = jump, .tag = TAG_AIRBORNE, .tag_from = 150, .tag_until = 650},
    {"pick_up", 1000, 50, .keys = pick_up, .event = "grab", .event_count = 1, .event_times = {300}},
    {"roll", 750, 50, .keys = roll, .tag = TAG_DODGING, .tag_from = 100, .tag_until = 600},
    {"hit", 550, 50, .keys = hit, .event = "strike", .event_count = 1, .event_times = {230},
     .swish_time = 150, .damage = 2},
    {"hurt", 500, 50, .keys = hurt},
    {"turn", 300, 50, .keys = turn}};
/* clang-format on */

const int clip_count = COUNT_OF(clips);

/* Zero at the ends and wherever the control turns back or rests, so a planted foot never creeps. */
static float slope(const Clip *clip, const Keyframe *key, Control control) {
    if (key->time == 0 || key->time == clip->length) return 0;
    float here = key->stance.of[control];
    float in = (here - key[-1].stance.of[control]) / (key->time - key[-1].time);
    float out = (key[1].stance.of[control] - here) / (key[1].time - key->time);
    return in * out > 0 ? 2 * in * out / (in + out) : 0;
}

Keyframe clip_sample(const Clip *clip, int time) {
    const Keyframe *from = clip->keys;
    while (from->time < clip->length && from[1].time <= time) from++;
    Keyframe sample = *from;
    sample.time = time;
    for (int i = 0; time > from->time && i < CONTROL_COUNT; i++) {
        float span = from[1].time - from->time, t = (time - from->time) / span, s = 1 - t;
        sample.stance.of[i] +=
            (from[1].stance.of[i] - from->stance.of[i]) * t * t * (3 - 2 * t) +
            span * t * s * (s * slope(clip, from, i) - t * slope(clip, from + 1, i));
    }
    if (clip->add_motion) clip->add_motion((float)time / clip->length, &sample.stance);
    return sample;
}
