/* Parts: the ways in which each frame's limbs could be divided among pictures. */
#ifndef PLAN_PART_H
#define PLAN_PART_H

#include "plan/problem.h"

/* A limb within a part. `place` takes coordinates relative to the ImageModel's centre. */
typedef struct {
    Affine place;
    float alpha;   /* as it is drawn into a picture: see `part_alpha` */
    float weight;  /* its visible edge energy */
    float mass;    /* its area energy */
    float norm;    /* one over its mean scale */
    float outline; /* the part of `weight` that is against the background */
} PartLimb;

typedef struct PartClass PartClass;

/* A pose that a class of part holds for a while, within one animation. */
typedef struct {
    const PartClass *cls;
    const PartLimb *limbs; /* back to front */
    float weight;          /* of all the limbs, on all the ticks */
    int ticks;
    int index;     /* in cls->poses */
    float penalty; /* the error that a cycle on one scanline is worth, where time will be short */
} PartPose;

typedef enum {
    MERGE_RIGID, /* its limbs hardly move against each other */
    MERGE_LOOSE, /* they do, so it is an alternative to smaller parts */
    MERGE_WHOLE  /* the same, and it has every neighbour that may be merged */
} Merging;

/* Parts that are made of the same Arts in the same order, and so can share pictures. */
struct PartClass {
    const int *arts;
    int count;
    int number; /* in Grouping.classes */
    int lead;   /* the limb that a matrix follows */
    Merging merging;
    bool soft;        /* its translucent areas get OBJs that blend */
    bool is_aimed;    /* the game may turn it to any angle, so it always has a matrix */
    bool is_hardened; /* the twin of a soft class, which does without those OBJs */
    uint32_t skins, recolours;
    LIST(PartPose *) poses; /* in order of time */
};

/* A texel can have both bits: a blending OBJ then lies behind the solid one that shows it. */
typedef enum { OPACITY_HIDDEN = 0, OPACITY_HALF = 1, OPACITY_SOLID = 2 } Opacity;

/* Where the game can take a part by aiming: anywhere that is no further from `outer` than the part
 * is from `inner`, plus `chain`. */
typedef struct {
    unsigned bones;     /* a bit for each that it hangs from; 0 if it stays where it is */
    Point inner, outer; /* the pivots of the first and the last of those */
    float chain;        /* the way from one to the other, through any between */
} Sweep;

static inline float sweep_distance(Point a, Point b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* A part in a frame: one limb, or limbs that are next to each other in depth. */
typedef struct {
    int first, count; /* in the frame's instances */
    PartPose *pose;   /* NULL if it cannot be seen */
    Opacity opacity;
    bool is_finest;     /* no smaller part has any of its limbs */
    float fixed_error;  /* on each tick, with any picture: its seam, and its alpha's rounding */
    const Sweep *sweep; /* NULL unless its class is aimed */
} Part;

/* Every part that a frame could show, in the order in which they end. Two parts either share no
 * limb, or one has all the limbs of the other. */
typedef struct {
    Part *items;
    int count;
} FrameParts;

typedef struct {
    FrameParts *frames; /* one for each of the problem's */
    LIST(PartClass *) classes;
} Grouping;

#endif
