/* The Plan: frame -> parts -> picture -> pieces. It is what the planner decides. */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "format/packed.h"
#include "plan/problem.h"
#include "tiles/cover.h"

/* A limb within a part. `place` takes coordinates relative to the ImageModel's centre. */
typedef struct {
    Affine place;
    float alpha;  /* relative to the part's most opaque limb */
    float weight; /* its visible edge energy */
    float mass;   /* its area energy */
    float norm;   /* one over its mean scale */
} PartLimb;

typedef struct PartClass PartClass;
typedef struct PartPose PartPose;
typedef LIST(PartPose *) PartPoses;

/* A texel can have both bits: a blending OBJ then lies behind the solid one that shows it. */
typedef enum { OPACITY_HIDDEN = 0, OPACITY_HALF = 1, OPACITY_SOLID = 2 } Opacity;

/* One OBJ of a picture. */
typedef struct {
    Cell cell;
    int x, y; /* the OBJ's top-left corner in the picture */
    bool half;
    float share; /* of the look's texels */
    int group;   /* whose section of the palette it uses */
    Point *hull; /* around its texels, relative to the OBJ's centre; for turnable pictures */
    int hull_count;
    Point extent; /* how far the hull reaches along each axis */
    float radius; /* and in any direction */
} Piece;

/* A picture as one skin has it. */
typedef struct {
    int skin;
    /* The look whose pieces it shows: itself, or an earlier one of the same images, or the first if
     * it only recolours that. A recolouring has texels, to learn its colours from. */
    int source;
    bool recolour;
    Rect rect;
    Rgba *texels;     /* with the alpha that they were drawn with */
    uint8_t *opacity; /* the Opacity that each is shown with */
    Piece *pieces;    /* front to back */
    int piece_count;
    int first_texel; /* where the fit keeps its sums */
} Look;

typedef struct {
    PartClass *cls;
    PartLimb *limbs;           /* in the picture's own coordinates */
    float zoom;                /* its texels to one pixel of the screen */
    bool turnable;             /* may be shown through a matrix */
    int overlap;               /* between its pieces */
    float cycle_cost;          /* as in CoverRules */
    Look *looks;               /* NULL until it is drawn */
    int look_count, main_look; /* the main look is the first that shows anything */
    float radius;              /* of all the looks, about the picture's origin */
    int cost;                  /* in bytes; an estimate until it is drawn */
    int objs, vram;            /* of the costliest look */
    int uses, turned_uses;
    bool is_needed; /* to keep a frame within its limits */
    bool is_dropped;
    int number; /* among those that are in use */
} Picture;

/* Parts that are made of the same Arts in the same order, and so can share pictures. */
struct PartClass {
    int *arts;
    int count;
    int number; /* in plan->classes */
    int lead;   /* the limb that a matrix follows */
    bool whole; /* an alternative to a run of smaller parts */
    bool soft;  /* its translucent areas are worth OBJs that blend */

    uint32_t skins, recolours;
    PartPoses poses;
    PartPoses sample;         /* those that pictures are costed against */
    LIST(Picture *) pictures; /* those that were chosen */
};

/* How a part is put on the screen. See `PackedPart` for the fields' meaning. */
typedef struct {
    Picture *picture;
    bool turned;
    Matrix matrix;
    int x, y;
    bool flip_x, flip_y;
    uint8_t doubled;
    float error; /* over all the ticks of the pose */
} Assignment;

/* A pose that a class of part holds for a while, within one animation. */
struct PartPose {
    PartClass *cls;
    PartLimb *limbs; /* back to front */
    float weight;    /* of all the limbs */
    int ticks;
    int index;     /* in class->poses */
    int column;    /* in class->sample: itself, or a pose that stands for it */
    float share;   /* of its ticks that show it, rather than the other tier */
    float penalty; /* the error that a cycle on one scanline is worth, where its frame is short of
                      time */
    int penalty_rises;
    bool no_matrix;        /* its frame has no matrix to spare */
    bool changed;          /* its penalty or flags have, since its errors were worked out */
    bool baked;            /* a whole run that is shown in place of its parts */
    bool forced;           /* the same, because its parts do not fit the frame */
    Assignment assignment; /* what it was last shown with; no picture before that */
    Picture *plain;        /* the best picture without a matrix */
};

/* A part in a frame: one limb, or limbs that are next to each other in depth. */
typedef struct {
    int first, count; /* in the frame's instances */
    PartPose *pose;   /* NULL if it cannot be seen */
    Opacity opacity;
    float rounding_error; /* of showing its alpha as that opacity, on one tick */
    Assignment assignment;
    bool is_in_step; /* with other parts that slide just as it does */
} Part;

/* As many parts as may be merged. Either they are shown, or `whole` is. */
typedef struct {
    Part *parts;
    int part_count;
    Part whole; /* it has no pose where there is nothing to merge */
    bool baked;
} Run;

typedef enum {
    LIMIT_NONE,
    LIMIT_OBJS,
    LIMIT_MATRICES,
    LIMIT_LINE_CYCLES,
    LIMIT_UPLOAD,
    LIMIT_VRAM,
    LIMIT_SIZE,
    LIMIT_TARGET /* one of the engine's own */
} Limit;

/* A budget that was not kept. */
typedef struct {
    Limit limit;
    int needed;
    int animation, tick; /* -1 when it is not a matter of one tick */
    bool is_merged;      /* the frame is over even with everything merged that can be */
} Violation;

/* The first of the two, unless the second is further over the same limit. */
static inline Violation violation_worse(Violation first, Violation second) {
    return !first.limit || (second.limit == first.limit && second.needed > first.needed) ? second
                                                                                         : first;
}

/* How a held frame is shown. */
typedef struct {
    const HeldFrame *held;
    Run *runs;
    int run_count;
    Part **shown; /* back to front; each has a picture */
    int shown_count;
    Violation violation; /* the limit that it breaks, if any */
    int line;            /* for scanline time: the worst line */
} Frame;

typedef struct {
    Arena *arena;
    const Problem *problem;
    const Policy *policy;
    LIST(Frame) frames; /* one for each of the problem's */
    LIST(PartClass *) classes;
    int obj_cost;      /* what one OBJ was worth, in bytes, when its pictures were covered */
    Violation binding; /* the last limit on a tick that selection had to give way to */
} Plan;

/* The pieces and texels that are shown while the skins in the mask `skins` are worn. */
static inline const Look *picture_look(const Picture *picture, uint32_t skins) {
    int look = picture->look_count - 1;
    while (look && !(skins & skin_mask(picture->looks[look].skin))) look--;
    return &picture->looks[picture->looks[look].source];
}

static inline bool part_is_seen(const Part *part) {
    return part->pose && part->opacity != OPACITY_HIDDEN;
}

#endif
