#include "plan/rate/rd_curve.h"

#include <float.h>

/* Separate sums for each lane let the compiler use vectors without reordering anything. */
static double gain_of(const float *restrict errors, const float *restrict candidate,
                      const float *restrict shares, int stride) {
    float lanes[ROW_LANES] = {0};
    for (int i = 0; i < stride; i += ROW_LANES)
        for (int k = 0; k < ROW_LANES; k++)
            lanes[k] +=
                shares[i + k] * (errors[i + k] - min_float(errors[i + k], candidate[i + k]));
    double gain = 0;
    for (int k = 0; k < ROW_LANES; k++) gain += lanes[k];
    return gain;
}

double row_total(const float *errors, const float *shares, int stride) {
    double lanes[ROW_LANES] = {0}, total = 0;
    for (int i = 0; i < stride; i += ROW_LANES)
        for (int k = 0; k < ROW_LANES; k++) lanes[k] += shares[i + k] * errors[i + k];
    for (int k = 0; k < ROW_LANES; k++) total += lanes[k];
    return total;
}

static void add_point(Arena *arena, const CandidateSet *set, const CurveRequest *request,
                      RdCurve *curve, int index) {
    const Candidate *candidate = &set->candidates.items[index];
    for (int i = 0; i < set->stride; i++)
        request->errors[i] = min_float(request->errors[i], candidate->errors[i]);
    int64_t before = curve->count ? curve->items[curve->count - 1].bytes : 0;
    *PUSH(arena, curve) = (RdPoint){index, before + candidate->picture->cost,
                                    row_total(request->errors, request->shares, set->stride)};
}

/* Adding a picture only lowers what the others would gain, so an old figure is an upper bound, and
 * only the leader's need be worked out again. */
static int best_next(const CandidateSet *set, const CurveRequest *request, double *bounds) {
    for (int fresh = -1;;) {
        int leader = 0;
        for (int i = 1; i < set->candidates.count; i++)
            if (bounds[i] > bounds[leader]) leader = i;
        if (bounds[leader] <= request->lambda) return -1;
        if (leader == fresh) return leader;
        const Candidate *candidate = &set->candidates.items[leader];
        bounds[leader] = gain_of(request->errors, candidate->errors, request->shares, set->stride) /
                         candidate->picture->cost;
        if (fresh < 0 || bounds[leader] >= bounds[fresh]) fresh = leader;
    }
}

RdCurve rd_curve_trace(Arena *arena, const CandidateSet *set, CurveRequest request) {
    RdCurve curve = {0};
    if (!set->candidates.count) return curve;
    if (request.first >= 0) add_point(arena, set, &request, &curve, request.first);
    double *bounds = NEW_ARRAY(arena, double, set->candidates.count);
    for (int i = 0; i < set->candidates.count; i++) {
        const Candidate *candidate = &set->candidates.items[i];
        bounds[i] = gain_of(request.errors, candidate->errors, request.shares, set->stride) /
                    candidate->picture->cost;
    }
    while (!curve.count || curve.items[curve.count - 1].bytes < request.most_bytes) {
        int next = best_next(set, &request, bounds);
        if (next < 0) break;
        add_point(arena, set, &request, &curve, next);
        bounds[next] = 0;
    }
    return curve;
}
