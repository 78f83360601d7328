/* The arithmetic of tweening. */
#ifndef SAMPLE_CURVE_H
#define SAMPLE_CURVE_H

#include "rig/rig.h"

static inline double lerp(double a, double b, double fraction) {
    return a + (b - a) * fraction;
}

/* How far from the key at `start` to the key at `end` the curve is at `time`. It may overshoot. */
double curve_ease(const Curve *curve, double start, double end, double time);

typedef struct {
    double cos, sin;
} Rotation;

/* Exact at quarter turns, so that an upright limb is exactly upright, and the same on every
 * machine, which the C library's functions are not. */
Rotation rotation_from_degrees(double degrees);
/* From 0 up to 360. */
double degrees_reduced(double degrees);

#endif
