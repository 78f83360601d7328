#include "scene/surface.h"

#include "base/table.h"
#include "scene/triangle.h"

#define LONGEST_MITRE 2.0F /* in margins */

typedef struct {
    Arena *arena;
    const SurfacePlan *plan;
    Surface *surface;
    Table edge_uses; /* by their two vertices, the lower first */
    Point *normals;  /* for each vertex, the sum of its outer edges' */
    int *outer;      /* for each vertex, its twin in the skirt; 0 until it has one */
} Joiner;

static int *edge_slot(Joiner *joiner, Triangle triangle, int side) {
    int from = triangle.corners[side], to = triangle.corners[(side + 1) % 3];
    return table_pair_slot(&joiner->edge_uses, min_int(from, to), max_int(from, to));
}

static void add_facets(Joiner *joiner, Arena *scratch) {
    const SurfacePlan *plan = joiner->plan;
    Surface *surface = joiner->surface;
    Table owners = {.arena = scratch};
    for (int i = 0; i < plan->vertex_count; i++)
        PUSH(joiner->arena, &surface->vertices)->texel = plan->texels[i];
    for (int p = 0; p < plan->patch_count; p++)
        for (int i = 0; i < plan->patches[p].count; i++) {
            const Triangle *triangle = &plan->patches[p].triangles[i];
            *table_slot(&owners, triangle, sizeof *triangle) = p;
            for (int k = 0; k < 3; k++) {
                surface->vertices.items[triangle->corners[k]].patches |= UINT64_C(1) << p;
                int *uses = edge_slot(joiner, *triangle, k);
                *uses = max_int(*uses, 0) + 1;
            }
        }
    for (int i = 0; i < plan->triangles.count; i++) {
        const Triangle *triangle = &plan->triangles.items[i];
        const int *corners = triangle->corners;
        *PUSH(joiner->arena, &surface->facets) = (Facet){
            {corners[0], corners[1], corners[2]}, table_find(&owners, triangle, sizeof *triangle)};
    }
}

static void add_normal(Joiner *joiner, Triangle triangle, int side) {
    Point corners[3];
    triangle_corners(triangle, joiner->plan->texels, corners);
    Point from = corners[side], to = corners[(side + 1) % 3];
    Point along = {to.x - from.x, to.y - from.y};
    float unit =
        copysignf(1, triangle_turn(corners)) / sqrtf(along.x * along.x + along.y * along.y);
    for (int end = 0; end < 2; end++) {
        Point *normal = &joiner->normals[triangle.corners[(side + end) % 3]];
        *normal = (Point){normal->x + along.y * unit, normal->y - along.x * unit};
    }
}

static int outer_vertex(Joiner *joiner, int inner) {
    if (joiner->outer[inner]) return joiner->outer[inner];
    SurfaceVertex vertex = joiner->surface->vertices.items[inner];
    Point normal = joiner->normals[inner];
    float length = max_float(sqrtf(normal.x * normal.x + normal.y * normal.y), 1e-6F);
    float reach = joiner->plan->margin * min_float(2 / length, LONGEST_MITRE) / length;
    vertex.texel = (Point){vertex.texel.x + normal.x * reach, vertex.texel.y + normal.y * reach};
    *PUSH(joiner->arena, &joiner->surface->vertices) = vertex;
    return joiner->outer[inner] = joiner->surface->vertices.count - 1;
}

static void add_skirt(Joiner *joiner, Facet facet, int side) {
    int from = facet.corners[side], to = facet.corners[(side + 1) % 3];
    int outer_from = outer_vertex(joiner, from), outer_to = outer_vertex(joiner, to);
    *PUSH(joiner->arena, &joiner->surface->facets) = (Facet){{from, to, outer_to}, facet.patch};
    *PUSH(joiner->arena, &joiner->surface->facets) =
        (Facet){{from, outer_to, outer_from}, facet.patch};
}

/* A smooth edge fades out over the pixel beyond it, so the outline gets a skirt to draw that on. */
void surface_join(Arena *arena, const SurfacePlan *plan, Surface *surface) {
    Arena *scratch = arena_child(arena);
    Joiner joiner = {arena,
                     plan,
                     surface,
                     {.arena = scratch},
                     NEW_ARRAY(scratch, Point, plan->vertex_count),
                     NEW_ARRAY(scratch, int, plan->vertex_count)};
    add_facets(&joiner, scratch);
    const Triangle *triangles = plan->triangles.items;
    for (int i = 0; i < 3 * plan->triangles.count; i++)
        if (*edge_slot(&joiner, triangles[i / 3], i % 3) == 1)
            add_normal(&joiner, triangles[i / 3], i % 3);
    for (int i = 0; i < 3 * plan->triangles.count; i++)
        if (*edge_slot(&joiner, triangles[i / 3], i % 3) == 1)
            add_skirt(&joiner, surface->facets.items[i / 3], i % 3);
    arena_destroy(scratch);
}
