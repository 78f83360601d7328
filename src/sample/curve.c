#include "sample/curve.h"

#include <math.h>

enum { BISECTIONS = 40, MOST_CONTROLS = 4 };

/* The Bezier whose control values are 0, `inner` and 1, by de Casteljau's steps. */
static inline double bezier(const double *inner, int count, double at) {
    double values[MOST_CONTROLS + 2] = {0};
    for (int i = 0; i < count; i++) values[i + 1] = inner[i];
    values[count + 1] = 1;
    for (int left = count + 1; left > 0; left--)
        for (int i = 0; i < left; i++) values[i] = lerp(values[i], values[i + 1], at);
    return values[0];
}

/* The height of the plane curve (0, 0), (c1, c2), (c3, c4), (1, 1) at `x`. */
static double plane_bezier(const double *c, double x) {
    const double xs[] = {c[0], c[2]}, ys[] = {c[1], c[3]};
    double low = 0, high = 1;
    if (x == 1) return 1;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(bezier(xs, 2, middle) < x ? &low : &high) = middle;
    }
    return bezier(ys, 2, low);
}

double curve_ease(const Curve *curve, double start, double end, double time) {
    if (end <= start || time <= start || (curve && curve->kind == CURVE_INSTANT)) return 0;
    double fraction = time < end ? (time - start) / (end - start) : 1;
    if (!curve) return fraction;
    if (curve->kind == CURVE_BEZIER) return plane_bezier(curve->c, fraction);
    return bezier(curve->c, (int)curve->kind - CURVE_LINEAR, fraction);
}

double degrees_reduced(double degrees) {
    degrees = isfinite(degrees) ? fmod(degrees, 360) : 0;
    if (degrees < 0) degrees += 360;
    return degrees < 360 ? degrees : 0;
}

Rotation rotation_from_degrees(double degrees) {
    enum { QUARTERS_IN_REACH = 4096 };
    if (!(fabs(degrees) < 90 * QUARTERS_IN_REACH)) degrees = degrees_reduced(degrees);
    int quarters = (int)(degrees * (1.0 / 90) + (QUARTERS_IN_REACH + 0.5));
    double x = (degrees - 90 * (quarters - QUARTERS_IN_REACH)) * (M_PI / 180), xx = x * x;
    /* Taylor's series, good to 1e-11 within an eighth of a turn. */
    double sin = 1 / 362880.0 - xx * (1 / 39916800.0);
    sin = x * (1 - xx * (1 / 6.0 - xx * (1 / 120.0 - xx * (1 / 5040.0 - xx * sin))));
    double cos = 1 / 40320.0 - xx * (1 / 3628800.0 - xx * (1 / 479001600.0));
    cos = 1 - xx * (0.5 - xx * (1 / 24.0 - xx * (1 / 720.0 - xx * cos)));
    const double round_the_circle[] = {cos, sin, 0 - cos, 0 - sin};
    return (Rotation){round_the_circle[-(unsigned)quarters % 4],
                      round_the_circle[(1 - (unsigned)quarters) % 4]};
}
