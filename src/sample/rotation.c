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
