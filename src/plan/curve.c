#include "plan/curve.h"

#include <float.h>

/* Separate sums for each lane let the compiler use vectors without reordering anything. */
static double gain_of(const float *restrict errors, const float *restrict offered,
                      const float *restrict shares, int stride) {
    float lanes[ROW_LANES] = {0};
    for (int i = 0; i < stride; i += ROW_LANES)
        for (int k = 0; k < ROW_LANES; k++)
            lanes[k] += shares[i + k] * (errors[i + k] - min_float(errors[i + k], offered[i + k]));
    double gain = 0;
    for (int k = 0; k < ROW_LANES; k++) gain += lanes[k];
    return gain;
}

double curve_total(const float *errors, const float *shares, int stride) {
    double lanes[ROW_LANES] = {0}, total = 0;
    for (int i = 0; i < stride; i += ROW_LANES)
        for (int k = 0; k < ROW_LANES; k++) lanes[k] += shares[i + k] * errors[i + k];
    for (int k = 0; k < ROW_LANES; k++) total += lanes[k];
    return total;
}

static void buy(Arena *arena, const Menu *menu, const Shopping *shopping, Curve *curve, int index) {
    const Offer *offer = &menu->offers.items[index];
    for (int i = 0; i < menu->stride; i++)
        shopping->errors[i] = min_float(shopping->errors[i], offer->errors[i]);
    int64_t before = curve->count ? curve->items[curve->count - 1].bytes : 0;
    *PUSH(arena, curve) = (Purchase){index, before + offer->picture->cost,
                                     curve_total(shopping->errors, shopping->shares, menu->stride)};
}

/* A purchase only lowers what the others would gain, so an old figure is an upper bound, and only
 * the leader's need be worked out again. */
static int best_buy(const Menu *menu, const Shopping *shopping, double *bounds) {
    for (int fresh = -1;;) {
        int leader = 0;
        for (int i = 1; i < menu->offers.count; i++)
            if (bounds[i] > bounds[leader]) leader = i;
        if (bounds[leader] <= shopping->price) return -1;
        if (leader == fresh) return leader;
        const Offer *offer = &menu->offers.items[leader];
        bounds[leader] = gain_of(shopping->errors, offer->errors, shopping->shares, menu->stride) /
                         offer->picture->cost;
        if (fresh < 0 || bounds[leader] >= bounds[fresh]) fresh = leader;
    }
}

Curve curve_trace(Arena *arena, const Menu *menu, Shopping shopping) {
    Curve curve = {0};
    if (!menu->offers.count) return curve;
    if (shopping.first >= 0) buy(arena, menu, &shopping, &curve, shopping.first);
    double *bounds = NEW_ARRAY(arena, double, menu->offers.count);
    for (int i = 0; i < menu->offers.count; i++) {
        const Offer *offer = &menu->offers.items[i];
        bounds[i] = gain_of(shopping.errors, offer->errors, shopping.shares, menu->stride) /
                    offer->picture->cost;
    }
    while (!curve.count || curve.items[curve.count - 1].bytes < shopping.most_bytes) {
        int next = best_buy(menu, &shopping, bounds);
        if (next < 0) break;
        buy(arena, menu, &shopping, &curve, next);
        bounds[next] = 0;
    }
    return curve;
}
