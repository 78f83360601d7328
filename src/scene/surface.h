/* Joining a mesh's patches into the Surface that draws them without seams. */
#ifndef SCENE_SURFACE_H
#define SCENE_SURFACE_H

#include "scene/mesh_image.h"
#include "scene/patches.h"
#include "scene/scene.h"

typedef struct {
    const Point *texels; /* for each vertex */
    int vertex_count;
    Triangles triangles;  /* back to front */
    const Patch *patches; /* which hold the same triangles */
    int patch_count;
    float margin; /* the size of a screen pixel, in the image's */
} SurfacePlan;

/* Sets the vertices and the facets. */
void surface_join(Arena *arena, const SurfacePlan *plan, Surface *surface);

#endif
