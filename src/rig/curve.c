/* The arithmetic of tweening. */
#include "rig/sampler.h"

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
        if (bezier(xs, 2, middle) < x)
            low = middle;
        else
            high = middle;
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
