/* Dividing a mesh into patches: sets of triangles that one affine map moves well enough.
 *
 * It starts as one patch. The patch that is furthest from its best map, on any tick, is split in
 * two by Lloyd's algorithm on that tick, until all are close enough. */
#ifndef SCENE_PATCHES_H
#define SCENE_PATCHES_H

#include "sample/pose_source.h"

enum { MESH_MAX_PATCHES = 64 };

/* In screen pixels: half of what placing a sprite on a whole pixel may cost. */
#define PATCH_TOLERANCE 0.25F

typedef struct {
    const Point *texels;       /* where each vertex is in the image */
    LIST(const Point *) poses; /* and where on the screen, each time that it is shown */
} MeshMotion;

typedef struct {
    Triangle *triangles; /* each has an area in the image */
    int count;
    float error; /* the furthest that a vertex is from where the patch's map puts it */
    int worst_pose;
} Patch;

/* Returns how many of `patches` it used, up to `most`. They are runs of `triangles`, which it
 * reorders. */
int patches_divide(const MeshMotion *motion, Triangle *triangles, int count, Patch *patches,
                   int most);
/* From the image to the screen, by least squares. */
Affine patch_map(const MeshMotion *motion, const Patch *patch, int pose);

#endif
