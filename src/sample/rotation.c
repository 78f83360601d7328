#include "sample/pose_source.h"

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

/* From 0 to 1. Three halvings of the angle leave it small enough for a short series. */
static double arctangent(double ratio) {
    for (int i = 0; i < 3; i++) ratio /= 1 + sqrt(1 + ratio * ratio);
    double xx = ratio * ratio;
    double series = 1 / 5.0 - xx * (1 / 7.0 - xx * (1 / 9.0 - xx * (1 / 11.0)));
    return 8 * ratio * (1 - xx * (1 / 3.0 - xx * series)) * (180 / M_PI);
}

double degrees_towards(Vector direction) {
    double x = fabs(direction.x), y = fabs(direction.y);
    if (y == 0) return direction.x < 0 ? 180 : 0;
    double degrees = y <= x ? arctangent(y / x) : 90 - arctangent(x / y);
    if (direction.x < 0) degrees = 180 - degrees;
    return direction.y < 0 ? -degrees : degrees;
}
