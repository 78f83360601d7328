/* What a plan takes of each budget. With skins, each part counts at its costliest look. */
#ifndef PLAN_ASSIGN_MEASURE_H
#define PLAN_ASSIGN_MEASURE_H

#include "plan/plan.h"

/* The first limit on a single tick that the frame breaks, apart from matrices. For scanline time,
 * `*line` is the worst line. */
Violation measure_frame(const Plan *plan, const Frame *frame, int *line);

/* How much the frame takes of each limit on a single tick. */
void measure_taken(const Frame *frame, int taken[TICK_LIMITS]);

/* The budget for a limit. That for LIMIT_UPLOAD is all that a tick's tiles may take. */
int measure_budget(const Plan *plan, Limit limit);

/* How much of `limit` one part takes; for scanline time, on `line`. */
int measure_assignment(const Part *part, const Assignment *assignment, Limit limit, int line);

/* What the pictures that are in use cost. */
int64_t measure_picture_bytes(const Plan *plan);

Violation measure_worst_violation(const Plan *plan);

/* The modelled error, on all of its ticks. */
double measure_frame_error(const Frame *frame);
double measure_frame_weight(const Frame *frame);

/* Sets the plan's `error`, `misplacement` and `harm`. */
void measure_errors(Plan *plan);

#endif
