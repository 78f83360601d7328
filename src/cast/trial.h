/* Quick conversions of one asset, to learn what a share would give it. */
#ifndef CAST_TRIAL_H
#define CAST_TRIAL_H

#include "cast/share.h"
#include "scene/scene.h"

typedef struct {
    Share share; /* as it was asked for, with what only a conversion can tell filled in */
    bool fits;
    Resource limit; /* that refused it, or else that cost it the most; or NO_RESOURCE */
    int needed;     /* after a refusal: roughly how many steps of that would do */
    Amounts used;   /* in steps */
    /* Its squared error as a multiple of a 60 Hz bake's, so 1.26 is 1 dB short of one. That makes a
     * coin's comparable with a boss's. */
    double distortion;
} Trial;

/* Whether it took so much of its share that it may have wanted more. */
static inline bool trial_fills(const Trial *trial, Resource resource) {
    return trial->used.of[resource] >= 0.9 * trial->share.amounts.of[resource];
}

/* Its share, cut down to what it used. The trial must have fitted. */
Share trial_taken(const Trial *trial);

/* What the trials of one asset share. It belongs to one thread at a time. */
typedef struct Trials Trials;

/* `scene`, `terms` and what `options` points to must outlive the result. */
Trials *trials_create(Arena *arena, const Scene *scene, const Options *options, const Terms *terms);
Trial trials_run(Trials *trials, const Share *share);

/* The pixels that it draws, over all its ticks. */
double trials_bulk(Trials *trials);

#endif
