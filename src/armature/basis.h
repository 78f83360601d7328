/* Affine maps in double precision, and the six numbers from which DragonBones makes one. */
#ifndef ARMATURE_BASIS_H
#define ARMATURE_BASIS_H

#include "sample/pose_source.h"

/* The x axis points along `rotation`, and the y axis is turned by `skew` more. */
typedef struct {
    Vector position;
    double rotation, skew;
    Vector scale;
} Placement;

/* Where a space's two unit steps and its origin lie in another. */
typedef struct {
    Vector x, y, origin;
} Basis;

#define BASIS_IDENTITY ((Basis){{1, 0}, {0, 1}, {0, 0}})

/* Above -180, up to 180. */
static inline double degrees_shortest(double degrees) {
    return degrees > -180 && degrees <= 180 ? degrees : 180 - degrees_reduced(180 - degrees);
}

static inline Basis basis_from(Placement placement) {
    Rotation x = rotation_from_degrees(placement.rotation);
    Rotation y =
        placement.skew == 0 ? x : rotation_from_degrees(placement.rotation + placement.skew);
    Vector scale = placement.scale;
    return (Basis){{scale.x * x.cos, scale.x * x.sin},
                   {-scale.y * y.sin, scale.y * y.cos},
                   placement.position};
}

static inline Vector basis_step(const Basis *basis, Vector step) {
    return (Vector){basis->x.x * step.x + basis->y.x * step.y,
                    basis->x.y * step.x + basis->y.y * step.y};
}

static inline Vector basis_point(const Basis *basis, Vector point) {
    Vector step = basis_step(basis, point);
    return (Vector){basis->origin.x + step.x, basis->origin.y + step.y};
}

/* `inner` first, then `outer`. */
static inline Basis basis_compose(const Basis *outer, const Basis *inner) {
    return (Basis){basis_step(outer, inner->x), basis_step(outer, inner->y),
                   basis_point(outer, inner->origin)};
}

/* Negative for a mirror image. */
static inline double basis_area(const Basis *basis) {
    return basis->x.x * basis->y.y - basis->x.y * basis->y.x;
}

/* The area must not be zero. */
static inline Basis basis_inverse(const Basis *basis) {
    double k = 1 / basis_area(basis);
    Basis inverse = {{basis->y.y * k, -basis->x.y * k}, {-basis->y.x * k, basis->x.x * k}, {0, 0}};
    inverse.origin = basis_step(&inverse, (Vector){-basis->origin.x, -basis->origin.y});
    return inverse;
}

#endif
