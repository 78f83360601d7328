/* The best shares that the assets' models promise. Nothing is converted here. */
#ifndef CAST_ALLOCATE_H
#define CAST_ALLOCATE_H

#include "cast/cast.h"
#include "cast/model.h"

/* How good some shares are. Any excess counts for more than any distortion. */
typedef struct {
    double excess;     /* as from `cast_excess` */
    double distortion; /* the sum of `merit_of_share` */
} Merit;

bool merit_is_better(Merit merit, Merit other);
/* The weighted distortion, and a little for the share's size. So of two that look alike the
 * smaller wins, which leaves room for assets that are added later. */
double merit_of_share(const CastAsset *asset, const Share *share, double distortion);

/* There is a model and a share for each asset. A pinned asset's share stays. The others' storages
 * are where the search starts, and their models must know them. */
Merit allocate(Arena *arena, const Cast *cast, const Model *models, Share *shares);

#endif
