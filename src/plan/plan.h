/* The Plan: frame -> parts -> picture -> pieces. It is what the planner decides. */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "format/packed.h"
#include "plan/part.h"
#include "tiles/cover.h"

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
    bool *dithered;   /* for each texel, whether a dither chose that; NULL if it chose none */
    Piece *pieces;    /* front to back */
    int piece_count;
    int first_texel; /* where the fit keeps its sums */
} Look;

typedef struct {
    const PartClass *cls;
    PartLimb *limbs;           /* in the picture's own coordinates */
    float zoom;                /* its texels to one pixel of the screen */
    bool turnable;             /* may be shown through a matrix */
    int overlap;               /* between its pieces */
    float cycle_cost;          /* as in CoverRules */
    Look *looks;               /* NULL until it is drawn */
    int look_count, main_look; /* the main look is the first that shows anything */
    float radius;              /* of all the looks, about the picture's origin */
    /* These are estimates until it is drawn. All but the first are of the costliest look. */
    int cost, objs, vram;
    int area; /* of its OBJs, in texels */
    int uses, turned_uses;
    int candidate;          /* its place among its class's candidates */
    int number;             /* among those that are in use */
    int dither_x, dither_y; /* where its origin lies in the dither's pattern */
    float grain;            /* see `dither_draw_pose`; that of its grainiest look */
} Picture;

typedef LIST(Picture *) Pictures;

/* How a part is put on the screen. See `PackedPart` for the fields' meaning. */
typedef struct {
    Picture *picture;
    Matrix matrix;
    int x, y;
    bool turned, flip_x, flip_y;
    uint8_t doubled;
    float error; /* over all the ticks of the pose */
} Assignment;

/* What a part may be shown with, so that its frame keeps its limits. All zero allows anything. */
typedef struct {
    bool no_matrix;
    const Picture *only; /* no other picture may be turned, and none that is larger be shown */
} Mode;

static inline bool mode_allows(Mode mode, const Picture *picture, bool turned) {
    if (mode.only) return picture == mode.only || (!turned && mode.only->zoom >= 1);
    return !turned || !mode.no_matrix;
}

/* A part that is shown. */
typedef struct Placement {
    const Part *part;
    const PartPose *pose; /* the part's */
    Mode mode;
    Assignment assignment;
    Picture *planned;                 /* the picture that its frame counted on, if any */
    Picture *plain;                   /* the best picture without a matrix */
    struct Placement *before, *after; /* the same part in the frames next to it, or NULL */
    /* How plainly a change from `before` would show: along each limb's outline, and over its
     * weight. */
    const struct Exposure *exposures;
    float stillness;
    int ticks;
    bool is_planned_turned;
    bool is_in_step; /* with other parts that slide just as it does */
} Placement;

static inline bool placements_are_alike(const Placement *a, const Placement *b) {
    return a->pose == b->pose && a->mode.no_matrix == b->mode.no_matrix &&
           a->mode.only == b->mode.only;
}

typedef enum {
    LIMIT_NONE,
    LIMIT_OBJS,
    LIMIT_MATRICES,
    LIMIT_LINE_CYCLES,
    LIMIT_UPLOAD, /* the last of those that hold on each tick */
    LIMIT_VRAM,
    LIMIT_SIZE,
    LIMIT_TARGET /* one of the engine's own */
} Limit;

enum { TICK_LIMITS = LIMIT_UPLOAD + 1 };

static inline int budget_for(const Budget *budget, Limit limit) {
    const int allowed[] = {0,
                           budget->objs,
                           budget->matrices,
                           budget->line_cycles,
                           budget->upload_bytes,
                           budget->vram_bytes,
                           budget->file_bytes,
                           0};
    return allowed[limit];
}

/* A budget that was not kept. */
typedef struct {
    Limit limit;
    int needed;          /* by the plan that was tried; another might do with less */
    int animation, tick; /* -1 when it is not a matter of one tick */
} Violation;

/* What is shown on a run of ticks. */
typedef struct {
    const HeldFrame *held;
    int first_tick, ticks; /* those of `held`, and of any neighbours that it stands in for */
    Placement *shown;      /* back to front; each has a picture */
    int shown_count;
    LIST(const Part *) hidden;
    Limit binding;       /* the limit that cost it the most */
    float judder;        /* the error of standing in for those neighbours */
    Violation relieved;  /* the limit that its best assignments broke, if any */
    float harm;          /* the error of changing them */
    bool is_repaired;    /* that was not enough, so it has other parts than were chosen */
    Violation violation; /* the limit that it still breaks, if any */
} Frame;

typedef struct {
    Arena *arena;
    const Problem *problem;
    const Policy *policy;
    const Grouping *grouping;
    bool is_wide; /* as in `group_parts` */
    int obj_cost; /* what one OBJ was worth, in bytes, when its pictures were covered */

    LIST(Frame) frames; /* in order of time; every tick has one */
    int *first_frames;  /* of each animation, and then the number of frames */
    Pictures *pictures; /* for each class */

    Violation violation; /* a limit that it does not keep, if any */
    double error;        /* as the model has it, for each unit of weight; plain affine has 0.2 */
    double misplacement; /* the share of that which is the pictures' own */
    double harm;         /* the share of that which came of enforcing limits */
    double promise;      /* what the first selection expected; infinite if that saw no way to fit */
    Limit binding;       /* the limit that cost it the most */
} Plan;

/* Whether it shows the pose of a tick that is not among its own. */
static inline bool frame_stands_in(const Frame *frame) {
    return frame->held->first_tick < frame->first_tick ||
           frame->held->first_tick >= frame->first_tick + frame->ticks;
}

static inline int plan_class_count(const Plan *plan) {
    return plan->grouping->classes.count;
}

/* The pieces and texels that are shown while the skins in the mask `skins` are worn. */
static inline const Look *picture_look(const Picture *picture, uint32_t skins) {
    int look = picture->look_count - 1;
    while (look && !(skins & skin_mask(picture->looks[look].skin))) look--;
    return &picture->looks[picture->looks[look].source];
}

#endif
