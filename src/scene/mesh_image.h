/* The pixels that a mesh's triangles take from its image. */
#ifndef SCENE_MESH_IMAGE_H
#define SCENE_MESH_IMAGE_H

#include "sample/pose_source.h"
#include "scene/images.h"

typedef LIST(Triangle) Triangles;
typedef LIST(Point) Points;

/* Where each vertex is in the image. */
Point *mesh_texels(Arena *arena, const Mesh *mesh, const ProjectImage *image);
/* Those that have an area in the image, and something to show there; in their order. */
Triangles mesh_visible_triangles(Arena *arena, const Mesh *mesh, const Point *texels,
                                 const Image *image);
/* What lies within some triangles, cut to its bounds, whose top-left corner is `corner`. If that
 * leaves nothing out, it is `image` itself. */
Image mesh_cut_out(Arena *arena, const Image *image, const Point *texels, const Triangle *triangles,
                   int count, Point *corner);
/* Points around the mesh's pixels of at least this alpha, when its vertices are at `screen`. */
Points mesh_rim(Arena *arena, const Mesh *mesh, const ProjectImage *image, const Point *screen,
                int least_alpha);

static inline void triangle_corners(Triangle triangle, const Point *points, Point corners[3]) {
    for (int i = 0; i < 3; i++) corners[i] = points[triangle.corners[i]];
}

#endif
