/* Keys, and what they give between one and the next. */
#ifndef ARMATURE_TIMELINE_H
#define ARMATURE_TIMELINE_H

#include "base/arena.h"

enum { KEY_VALUES = 4, CURVE_PIECE = 6 };

/* Frames closer than this are one moment. */
static const double same_frame = 1e-7;

typedef struct {
    const double *items;
    int count;
} Numbers;

typedef struct {
    double start, span; /* in frames */
    bool tweens;
    double easing; /* 0 is linear */
    Numbers curve; /* x and y of each point of a chain of cubic Beziers; it overrules `easing` */
    double values[KEY_VALUES];
    Numbers numbers;
} Keyframe;

typedef LIST(Keyframe) Timeline;

/* How far an animation has been played. */
typedef struct {
    double frames;   /* since it began */
    double duration; /* of one play */
    int plays;       /* after which it stops; 0 for never */
    bool loops;      /* even the final play leads back to the first key */
} Playhead;

/* The same, within one play. */
typedef struct {
    double frame;
    double lap;        /* the plays before this one */
    bool holds_at_end; /* rather than tweening from the last key to the first */
} PlayPosition;

typedef struct {
    const Keyframe *from, *to;
    double share; /* of `to`; a curve may overshoot */
} Tween;

PlayPosition playhead_position(Playhead playhead);
/* The timeline must have a key. */
Tween timeline_tween(const Timeline *timeline, PlayPosition position);

static inline double tween_value(Tween tween, int index) {
    double from = tween.from->values[index];
    return from + (tween.to->values[index] - from) * tween.share;
}

#endif
