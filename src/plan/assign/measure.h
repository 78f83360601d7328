/* What a plan takes of each budget. With skins, each part counts at its costliest look. */
#ifndef PLAN_ASSIGN_MEASURE_H
#define PLAN_ASSIGN_MEASURE_H

#include "plan/plan.h"

/* The first limit on a single tick that the frame breaks, apart from matrices. For scanline time,
 * `*line` is the worst line. */
Violation measure_frame(const Plan *plan, const Frame *frame, int *line);

/* The budget for one of the limits on a single tick. */
int measure_allowance(const Plan *plan, Limit limit);

/* How much of `limit` one part takes; for scanline time, on `line`. */
int measure_assignment(const Assignment *assignment, Limit limit, int line);

/* The pixels that a piece's box covers. */
Rect measure_box(const Assignment *assignment, const Look *look, int index);

/* The modelled error for each unit of weight. Plain affine has about 0.2. */
double measure_error(const Plan *plan);

/* The limb that is shown furthest from its place, among those that can be seen. */
typedef struct {
    float pixels;
    int limb, animation, tick;
} Stray;

Stray measure_stray(const Plan *plan);

/* In the same units: how far the poses that are held are from those of their ticks. */
double measure_judder(const Plan *plan);

#endif
