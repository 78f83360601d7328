/* Fenn's animations. Times are in milliseconds. */
#ifndef DRAW_CLIPS_H
#define DRAW_CLIPS_H

#include "skeleton.h"

enum {
    NEAR_LEG_IN_FRONT = 1, /* of the body */
    SWORD_BEHIND = 2,      /* the head */
    SLASHING = 4,          /* the swoosh and the blade's box are there */
    FACING_LEFT = 8
};

/* The stance eases from key to key; the face and the flags hold until the next. */
typedef struct {
    int time;
    Art face;
    unsigned flags;
    Stance stance;
} Keyframe;

typedef enum { TAG_NONE, TAG_AIRBORNE, TAG_DODGING, TAG_COUNT } Tag;
enum { MAX_EVENT_TIMES = 2 };

typedef struct {
    const char *name;
    int length;
    int step; /* between the keys that are written; every keyframe is at a multiple of it */
    bool looping;
    const Keyframe *keys;                            /* from time 0 to `length` */
    void (*add_motion)(float phase, Stance *stance); /* on top of the keys; may be NULL */

    const char *event; /* or NULL */
    int event_count, event_times[MAX_EVENT_TIMES];
    Tag tag;
    int tag_from, tag_until;
    int swish_time; /* 0 for no sound */
    int damage;
} Clip;

extern const Clip clips[];
extern const int clip_count;

Keyframe clip_sample(const Clip *clip, int time);

#endif
