#include "timelines.h"

#include <string.h>

enum {
    FIRST_LIMB = BONE_COUNT,
    HAND_POINT = FIRST_LIMB + LIMB_COUNT,
    BLADE_BOX,
    TRACK_COUNT,
    MAX_MOMENTS = 32
};

static const Transform hand_place = {{44, 0}, 0, 1}, blade_place = {{76, 70}, 0, 1};

typedef struct {
    Transform place;
    Art art;
    bool present;
} State;

/* A bone or an object through one clip. */
typedef struct {
    State states[MAX_MOMENTS];
    int key_at[MAX_MOMENTS]; /* the timeline key in force at each moment */
    int id;                  /* of its timeline, or -1 if it never appears */
} Track;

typedef struct {
    const Clip *clip;
    int moment_count;
    unsigned flags[MAX_MOMENTS];
    Track tracks[TRACK_COUNT];
} Bake;

/* To the two decimals that are written, and never -0. */
static float tidy(float value) {
    return round_int(value * 100) / 100.0F;
}

static State state_at(Transform place, Art art, bool present) {
    float angle = tidy(place.angle - 360 * floorf((tidy(place.angle) + 0.001F) / 360));
    return (State){{{tidy(place.at.x), tidy(place.at.y)}, angle, place.scale_x}, art, present};
}

static bool same_state(const State *a, const State *b) {
    return a->place.at.x == b->place.at.x && a->place.at.y == b->place.at.y &&
           a->place.angle == b->place.angle && a->place.scale_x == b->place.scale_x &&
           a->art == b->art;
}

static void record_moment(Bake *bake, int moment) {
    Keyframe sample = clip_sample(bake->clip, moment * bake->clip->step);
    bool slashing = sample.flags & SLASHING;
    Transform pose[BONE_COUNT];
    skeleton_pose(&sample.stance, pose);
    if (sample.flags & FACING_LEFT) pose[BONE_ROOT].scale_x = -1;

    bake->flags[moment] = sample.flags;
    for (int i = 0; i < BONE_COUNT; i++)
        bake->tracks[i].states[moment] = state_at(pose[i], 0, true);
    for (int i = 0; i < LIMB_COUNT; i++) {
        Art art = i == LIMB_HEAD ? sample.face : limbs[i].art;
        if (i == LIMB_HAT && sample.face == ART_HEAD_FRONT) art = ART_HAT_FRONT;
        Transform upright = {limbs[i].offset, -bones[limbs[i].bone].direction, 1};
        bake->tracks[FIRST_LIMB + i].states[moment] =
            state_at(upright, art, i != LIMB_SWOOSH || slashing);
    }
    bake->tracks[HAND_POINT].states[moment] = state_at(hand_place, 0, true);
    bake->tracks[BLADE_BOX].states[moment] = state_at(blade_place, 0, slashing);
}

/* A track needs a key where it appears, where it has changed, and where it is about to move. */
static int place_keys(Track *track, int moment_count, bool tweens) {
    int key = -1;
    for (int i = 0; i < moment_count; i++) {
        const State *state = &track->states[i];
        const State *next = &track->states[(i + 1) % moment_count];
        if (state->present &&
            (key < 0 || !same_state(state, state - 1) || (tweens && !same_state(state, next))))
            key++;
        track->key_at[i] = key;
    }
    return key + 1;
}

/* Takes `count` limbs from `first` on, and puts them just behind `limb`. */
static void move_behind(int order[LIMB_COUNT], LimbId first, int count, LimbId limb) {
    int old[LIMB_COUNT], placed = 0;
    memcpy(old, order, sizeof old);
    for (int i = 0; i < LIMB_COUNT; i++) {
        for (int k = 0; old[i] == (int)limb && k < count; k++) order[placed++] = (int)first + k;
        if (old[i] < (int)first || old[i] >= (int)first + count) order[placed++] = old[i];
    }
}

static void write_object_ref(Buffer *out, const Track *track, int moment, BoneId bone, int *depth) {
    if (!track->states[moment].present) return;
    buffer_printf(out,
                  "\t\t\t\t\t<object_ref id=\"%d\" parent=\"%d\" timeline=\"%d\" key=\"%d\" "
                  "z_index=\"%d\"/>\n",
                  *depth, bone, track->id, track->key_at[moment], *depth);
    ++*depth;
}

static void write_mainline_key(Buffer *out, const Bake *bake, int moment) {
    buffer_printf(out, "\t\t\t\t<key id=\"%d\" time=\"%d\">\n", moment, moment * bake->clip->step);
    for (int i = 0; i < BONE_COUNT; i++) {
        buffer_printf(out, "\t\t\t\t\t<bone_ref id=\"%d\"", i);
        if (bones[i].parent >= 0) buffer_printf(out, " parent=\"%d\"", bones[i].parent);
        buffer_printf(out, " timeline=\"%d\" key=\"%d\"/>\n", i, bake->tracks[i].key_at[moment]);
    }
    int order[LIMB_COUNT], depth = 0;
    for (int i = 0; i < LIMB_COUNT; i++) order[i] = i;
    if (bake->flags[moment] & NEAR_LEG_IN_FRONT)
        move_behind(order, LIMB_SHIN_NEAR, 3, LIMB_EAR_FAR);
    if (bake->flags[moment] & SWORD_BEHIND) move_behind(order, LIMB_SWORD, 3, LIMB_EAR_FAR);
    for (int i = 0; i < LIMB_COUNT; i++)
        write_object_ref(out, &bake->tracks[FIRST_LIMB + order[i]], moment, limbs[order[i]].bone,
                         &depth);
    write_object_ref(out, &bake->tracks[HAND_POINT], moment, BONE_ELBOW_FAR, &depth);
    write_object_ref(out, &bake->tracks[BLADE_BOX], moment, BONE_ROOT, &depth);
    buffer_puts(out, "\t\t\t\t</key>\n");
}

static void write_timeline_key(Buffer *out, const Bake *bake, int index, int moment) {
    const Track *track = &bake->tracks[index];
    bool holds = !bake->clip->looping && moment == bake->moment_count - 1;
    Transform place = track->states[moment].place;
    Transform next = holds ? place : track->states[(moment + 1) % bake->moment_count].place;

    buffer_printf(out, "\t\t\t\t<key id=\"%d\" time=\"%d\"", track->key_at[moment],
                  moment * bake->clip->step);
    if (remainderf(next.angle - place.angle, 360) < 0) buffer_puts(out, " spin=\"-1\"");
    if (next.scale_x != place.scale_x) buffer_puts(out, " curve_type=\"instant\"");
    buffer_puts(out, index < BONE_COUNT ? "><bone" : "><object");
    if (index >= FIRST_LIMB && index < HAND_POINT)
        buffer_printf(out, " folder=\"0\" file=\"%d\"", track->states[moment].art);
    buffer_printf(out, " x=\"%g\" y=\"%g\" angle=\"%g\"", place.at.x, place.at.y, place.angle);
    if (place.scale_x != 1) buffer_printf(out, " scale_x=\"%g\"", place.scale_x);
    buffer_puts(out, "/></key>\n");
}

static void write_timeline(Buffer *out, const Bake *bake, int index) {
    const Track *track = &bake->tracks[index];
    buffer_printf(out, "\t\t\t<timeline id=\"%d\" ", track->id);
    if (index < BONE_COUNT)
        buffer_printf(out, "obj=\"%d\" name=\"%s\" object_type=\"bone\">\n", index,
                      bones[index].name);
    else if (index == HAND_POINT)
        buffer_puts(out, "name=\"hand\" object_type=\"point\">\n");
    else if (index == BLADE_BOX)
        buffer_printf(out, "obj=\"%d\" name=\"" BLADE_NAME "\" object_type=\"box\">\n", BONE_COUNT);
    else
        buffer_printf(out, "name=\"%s\">\n", limbs[index - FIRST_LIMB].name);
    for (int moment = 0; moment < bake->moment_count; moment++)
        if (track->key_at[moment] != (moment ? track->key_at[moment - 1] : -1))
            write_timeline_key(out, bake, index, moment);
    buffer_puts(out, "\t\t\t</timeline>\n");
}

void timelines_write(Buffer *out, const Clip *clip) {
    Bake *bake = NEW(out->arena, Bake);
    bake->clip = clip;
    bake->moment_count = clamp_int(clip->length / clip->step + !clip->looping, 1, MAX_MOMENTS);
    for (int moment = 0; moment < bake->moment_count; moment++) record_moment(bake, moment);
    for (int i = 0, next_id = 0; i < TRACK_COUNT; i++) {
        bool appears = place_keys(&bake->tracks[i], bake->moment_count, i < BONE_COUNT) > 0;
        bake->tracks[i].id = appears ? next_id++ : -1;
    }

    buffer_puts(out, "\t\t\t<mainline>\n");
    for (int moment = 0; moment < bake->moment_count; moment++)
        write_mainline_key(out, bake, moment);
    buffer_puts(out, "\t\t\t</mainline>\n");
    for (int i = 0; i < TRACK_COUNT; i++)
        if (bake->tracks[i].id >= 0) write_timeline(out, bake, i);
}
