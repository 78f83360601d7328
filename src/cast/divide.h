/* Dividing a cast's totals among its assets, so that the weighted sum of their distortions is
 * least. Trials fit a model of each asset, the models propose shares, and more trials test those.
 * Only shares that a trial has kept are ever given out. */
#ifndef CAST_DIVIDE_H
#define CAST_DIVIDE_H

#include "cast/cast.h"
#include "cast/history.h"

typedef struct {
    bool fits;
    Share *shares;    /* for each asset; if they do not fit, those that came nearest */
    Names cramped;    /* the assets, not pinned, that would be visibly better with more */
    int hopeless;     /* an asset that the whole console is too small for, or -1 */
    Resource lacking; /* what that one was refused for, or NO_RESOURCE */
} Division;

/* The result does not depend on the number of threads. With `any_will_do` it stops at the first
 * shares that fit, which it finds whenever a full division would. */
Division divide(Arena *arena, const Cast *cast, const TrialRunner *runner, bool any_will_do);

#endif
