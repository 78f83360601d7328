/* Estimating what a part would take of the limits on a tick, before it has a picture of its own. */
#ifndef PLAN_CHOOSE_LOAD_H
#define PLAN_CHOOSE_LOAD_H

#include "plan/choose/estimates.h"

/* Scanline time is followed in this many bands down the frame. */
enum { BANDS = 8, LOAD_OBJS = BANDS, LOAD_MATRICES, LOAD_UPLOAD, LOAD_SIZE = BANDS + 4 };

/* Each entry is a share of the frame's allowance. */
typedef struct {
    float of[LOAD_SIZE];
} Load;

Load load_of_part(const Problem *problem, const HeldFrame *frame, const Allowance *allowance,
                  const PartPose *pose, const Estimate *estimate);

/* The share of one limit; for scanline time, in the fullest band. */
float load_on(const Load *load, Limit limit);

/* `load` with `less` taken away and `more` added. */
static inline Load load_changed(const Load *load, const Load *less, const Load *more) {
    Load sum;
    for (int k = 0; k < LOAD_SIZE; k++) sum.of[k] = load->of[k] - less->of[k] + more->of[k];
    return sum;
}

/* How far over the allowance it is, in all; 0 if it fits. */
static inline float load_excess(const Load *load) {
    const float full = 1.0001F; /* sums of shares are not exact */
    float lanes[4] = {0};
    for (int k = 0; k < LOAD_SIZE; k += 4)
        for (int i = 0; i < 4; i++) lanes[i] += max_float(load->of[k + i] - full, 0);
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

#endif
