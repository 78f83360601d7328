#include "scene/patches.h"

enum { REFINEMENTS = 4 };

static Vector mean_corner(const Patch *patch, const Point *points) {
    Vector sum = {0, 0};
    for (int i = 0; i < 3 * patch->count; i++) {
        Point point = points[patch->triangles[i / 3].corners[i % 3]];
        sum = (Vector){sum.x + point.x, sum.y + point.y};
    }
    return (Vector){sum.x / (3 * patch->count), sum.y / (3 * patch->count)};
}

Affine patch_map(const MeshMotion *motion, const Patch *patch, int pose) {
    const Point *texels = motion->texels, *screen = motion->poses.items[pose];
    Vector from = mean_corner(patch, texels), to = mean_corner(patch, screen);
    double uu = 0, uv = 0, vv = 0, ux = 0, vx = 0, uy = 0, vy = 0;
    for (int i = 0; i < 3 * patch->count; i++) {
        int vertex = patch->triangles[i / 3].corners[i % 3];
        double u = texels[vertex].x - from.x, v = texels[vertex].y - from.y;
        double x = screen[vertex].x - to.x, y = screen[vertex].y - to.y;
        uu += u * u, uv += u * v, vv += v * v;
        ux += u * x, vx += v * x, uy += u * y, vy += v * y;
    }
    double k = 1 / (uu * vv - uv * uv);
    double a = (ux * vv - vx * uv) * k, b = (vx * uu - ux * uv) * k;
    double c = (uy * vv - vy * uv) * k, d = (vy * uu - uy * uv) * k;
    return (Affine){(float)a,
                    (float)b,
                    (float)c,
                    (float)d,
                    (float)(to.x - a * from.x - b * from.y),
                    (float)(to.y - c * from.x - d * from.y)};
}

/* The squared distance of its furthest corner from where `map` puts that. */
static float misfit(const MeshMotion *motion, int pose, Triangle triangle, Affine map) {
    float worst = 0;
    for (int i = 0; i < 3; i++) {
        Point put = affine_apply(map, motion->texels[triangle.corners[i]]);
        Point wanted = motion->poses.items[pose][triangle.corners[i]];
        float x = put.x - wanted.x, y = put.y - wanted.y;
        worst = max_float(worst, x * x + y * y);
    }
    return worst;
}

static void measure(const MeshMotion *motion, Patch *patch) {
    float worst = 0;
    for (int pose = 0; pose < motion->poses.count && patch->count > 1; pose++) {
        Affine map = patch_map(motion, patch, pose);
        for (int i = 0; i < patch->count; i++) {
            float error = misfit(motion, pose, patch->triangles[i], map);
            if (error <= worst) continue;
            worst = error;
            patch->worst_pose = pose;
        }
    }
    patch->error = sqrtf(worst);
}

static void swap_triangles(Triangle *a, Triangle *b) {
    Triangle kept = *a;
    *a = *b;
    *b = kept;
}

/* Puts first the triangle that `map` fits worst, and last the one that it fits best. */
static void choose_seeds(const MeshMotion *motion, const Patch *patch, Affine map) {
    Triangle *first = patch->triangles, *last = first + patch->count - 1;
    int pose = patch->worst_pose;
    for (Triangle *other = first + 1; other <= last; other++)
        if (misfit(motion, pose, *other, map) > misfit(motion, pose, *first, map))
            swap_triangles(other, first);
    for (Triangle *other = first + 1; other < last; other++)
        if (misfit(motion, pose, *other, map) < misfit(motion, pose, *last, map))
            swap_triangles(other, last);
}

/* Each half keeps its seed, so neither is empty. */
static void split(const MeshMotion *motion, Patch *patch, Patch *rest) {
    Triangle *triangles = patch->triangles;
    int count = patch->count, pose = patch->worst_pose;
    choose_seeds(motion, patch, patch_map(motion, patch, pose));
    *patch = (Patch){triangles, .count = 1};
    *rest = (Patch){triangles + 1, .count = count - 1};
    for (int round = 0; round < REFINEMENTS; round++) {
        Affine near = patch_map(motion, patch, pose), far = patch_map(motion, rest, pose);
        patch->count = 1;
        for (int i = 1; i < count - 1; i++)
            if (misfit(motion, pose, triangles[i], near) < misfit(motion, pose, triangles[i], far))
                swap_triangles(&triangles[i], &triangles[patch->count++]);
        *rest = (Patch){triangles + patch->count, .count = count - patch->count};
    }
    measure(motion, patch);
    measure(motion, rest);
}

int patches_divide(const MeshMotion *motion, Triangle *triangles, int count, Patch *patches,
                   int most) {
    if (!count) return 0;
    patches[0] = (Patch){triangles, .count = count};
    measure(motion, patches);
    int used = 1;
    for (; used < most; used++) {
        Patch *worst = patches;
        for (int i = 1; i < used; i++)
            if (patches[i].error > worst->error) worst = &patches[i];
        if (!(worst->error > PATCH_TOLERANCE)) break;
        split(motion, worst, &patches[used]);
    }
    return used;
}
