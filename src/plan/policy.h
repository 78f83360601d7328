/* The Policy: everything that the flags and the kind of art decide about how to plan. The passes
 * read these fields, and never `--effort`, `--stream` or `pixel_art` themselves. */
#ifndef PLAN_POLICY_H
#define PLAN_POLICY_H

#include "options/budget.h"

/* How much work goes into the search. A quicker effort is the same search with smaller numbers. */
typedef struct {
    bool surveys;         /* ticks are drawn, to learn how much of each limb shows */
    bool surveys_exactly; /* all of them, at full size */
    bool merges;          /* neighbours in depth may share a picture */
    bool prerenders;      /* pictures of single poses are candidates, besides upright ones */
    bool oversamples;     /* a picture for a matrix may be stored larger than it is shown */
    bool rescues;         /* the worst ticks get pictures of their own */
    bool widens;          /* a plan that is hard pressed is made again, with more choices */
    bool persists;  /* even if it looks hopeless or good enough, and then with another cost for an
                       OBJ, or fewer  bytes */
    int iterations; /* of choosing parts and then pictures for them; 0 takes the finest parts */
    int rounds;     /* the most times that limits are calibrated, to choose again */
    int trellis_states;       /* assignments that are followed at once along a part's frames */
    float poses_per_picture;  /* pose candidates for each picture that the budget could hold */
    float least_sample;       /* poses that a class's candidates are costed against, */
    float sample_per_picture; /* and how many more for each picture that it could have */
    int centring_steps;       /* of Lloyd's algorithm, on each chosen picture */
    float fit_samples;        /* uses of a texel that the fit looks at; 0 for no fit */
    bool polishes;            /* the error model's close calls are checked by painting them */
    int palette_refinements;  /* steps of k-means */
} Effort;

/* What differs between smooth art and pixel art. */
typedef struct {
    bool keeps_pixels; /* unturned limbs are the artist's own pixels, on whole pixels */
    float rigid_distortion, calm_distance, seam_error, lowest_lambda; /* see tuning.h */
    int recolour_tolerance;
} ArtRules;

typedef struct {
    int animation, tick;
} Tick;

typedef LIST(Tick) Ticks;

/* What a target's search asks of one plan, apart from its budget. */
typedef struct {
    bool is_draft;        /* a picture for each image, with no survey and no merging */
    bool is_trial;        /* it only has to show that a budget can be kept, and quickly */
    bool is_large;        /* the scene is, so the search takes fewer steps */
    bool starts_wide;     /* since a plan for nearly the same budget had to widen */
    Ticks only;           /* if there are any, it is a probe, which plans these and no others */
    bool may_upload_more; /* so it is given up as soon as the upload holds it back */
    int hold;             /* the fewest ticks that a pose lasts */
    int most_parts;       /* if not 0, limbs are merged until a frame has about this many parts */
    int picture_bytes;    /* a cap below the budget's own, or 0 */
    int frame_pixels; /* about how many a larger frame shows, where it must be decoded in time */
    float coded_discount;    /* the share by which its tiles will be smaller than foretold */
    const int *picture_caps; /* for each animation, the most pictures that it may show; or NULL */
} PlanRequest;

typedef struct {
    Effort effort;
    ArtRules art;
    Budget budget;
    PlanRequest request;
    int bpp;
    bool blends;       /* OBJs may be half transparent */
    bool dithers;      /* translucency is drawn into the pictures, as solid and clear texels */
    float coded_share; /* of the tiles, that there is time to decode; 0 unless compressed */
    float exactness;   /* what an error counts for, against shimmer */
    int obj_cost;      /* what one OBJ is usually worth to a cover, in bytes of tiles */
    int block_step;    /* a stored block is padded to a multiple of this many bytes */
    int tick_bytes;    /* the most that the tiles of one tick may take; INT_MAX if resident */
    int tile_bytes;    /* the most that all the tiles may take, apart from the file's own limit */
    int threads;
} Policy;

Policy policy_create(const Options *options, bool is_pixel_art, Budget budget, PlanRequest request);

#endif
