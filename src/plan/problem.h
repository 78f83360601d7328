/* The Problem: what is known of a scene before any choice is made. It is prepared once, and every
 * attempt only reads it.
 *
 * Errors are in the units of `pixel_distance`, summed over pixels and ticks. */
#ifndef PLAN_PROBLEM_H
#define PLAN_PROBLEM_H

#include "plan/policy.h"
#include "plan/work.h"
#include "raster/ideal.h"

enum { FORM_SIZE = 6, PROBES = 16, OUTLINE_PROBES = 8 };

/* A point on an outline, and the direction across the outline there. */
typedef struct {
    Point at, normal;
} OutlineProbe;

/* What the error model knows of an Art, over all of its looks. */
typedef struct {
    Rect bounds;  /* in the Art's pixels; empty if no look shows anything */
    Point centre; /* of its edges, in the same pixels */
    /* Moving it by (x, y) + [a b; c d] (p - centre) costs v' form v for v = (x, y, a, b, c, d), per
     * unit of edge energy. */
    float form[FORM_SIZE][FORM_SIZE];
    float factor[FORM_SIZE][FORM_SIZE]; /* lower triangular, and form = factor factor' */
    float spread;                       /* the mean squared distance of its edges from the centre */
    float edge_energy;                  /* at one screen pixel to one of its own, like the next */
    float area_energy;                  /* the error of leaving it out */
    float largest_stretch;              /* of any instance */
    float usual_stretch;                /* the mean of its instances' */
    int instance_count;
    uint32_t skins;       /* those that have a rule for it */
    uint32_t recolours;   /* those among them that change only its colours */
    Point probes[PROBES]; /* points inside it, for asking what lies behind */
    Point soft_probes[PROBES];
    OutlineProbe outline[OUTLINE_PROBES];
    bool has_soft_area;
    float soft_energy; /* what it costs to show that area as solid or hidden, rather than half */
} ImageModel;

enum {
    SOFT_LOW = 64, /* alphas from here to SOFT_HIGH are nearer to half than to either end */
    SOFT_HIGH = 192,
    SMALLEST_SOFT_AREA = 12 /* pixels */
};

static inline bool alpha_is_soft(int alpha) {
    return alpha >= SOFT_LOW && alpha < SOFT_HIGH;
}

/* Ticks of an animation that show the same pose. */
typedef struct {
    int animation, first_tick, ticks;
    Pose pose;
    Rect bounds;       /* the pixels that it can touch, with any skins */
    float *energies;   /* each limb's visible edge energy; negative if it is wholly hidden */
    float *outlines;   /* the share of that which is against the background */
    float seam_energy; /* of the edges where one limb lies over another */
    /* How many times each limb's errors count, by `--weight` and `--limb-weight`. The energies
     * above include it. The least in a scene is 1, so nothing gets less care where there is room.
     */
    float *emphases;
} HeldFrame;

typedef struct {
    const Scene *scene;
    const Options *options;
    const Ideal *ideal;
    const ImageModel *models; /* one for each Art */
    Work *work;               /* every attempt adds to it */

    /* Set by `problem_surveyed`. */
    LIST(HeldFrame) frames;
    int *first_frames; /* of each animation, and then the number of frames */
    int ticks;         /* of all the animations */
    int most_limbs;    /* in any frame */
    double weight;     /* the visible edge energy of every tick together */
} Problem;

/* Measures the images. The result has no frames yet. */
Problem problem_measured(Arena *arena, const Scene *scene, const Options *options,
                         const Policy *policy);

/* `measured`, cut into frames and surveyed. Only the policy's effort, art and hold matter. */
Problem problem_surveyed(Arena *arena, const Problem *measured, const Policy *policy);

/* The pixels that a pose can touch, with any skins. */
Rect problem_pose_bounds(const Problem *problem, Pose pose);

/* Marks the end of one step of a search, such as a round of planning. */
static inline void problem_progress(const Problem *problem) {
    progress_advance(problem->options->progress, 0.4);
}

static inline uint32_t skin_mask(int skin) {
    return skin < 0 ? 0 : UINT32_C(1) << skin;
}

/* A frame is looked at with no skin, and then with a few, which take turns from frame to frame. */
enum { SKINS_PER_FRAME = 4 };
static inline uint32_t skins_on_pass(int skins, int frame, int pass) {
    return pass ? skin_mask((frame * SKINS_PER_FRAME + pass) % skins) : 0;
}

#endif
