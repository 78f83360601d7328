#include "plan/relieve.h"

#include "plan/error.h"
#include "plan/matrices.h"
#include "plan/measure.h"

#include <float.h>

/* No part is made this much worse, per unit of weight: a new picture is asked for instead. */
#define WORST_SWAP 1.0F

typedef struct {
    Limit limit;
    int line, excess;
    float worst; /* the most harm that is allowed, per unit of weight */
    Placement *placement;
    Showing showing;
    float rate; /* error for each unit saved */
} Swap;

static void consider(Swap *best, Placement *placement, int taken, Showing showing) {
    const Sighting *sighting = placement->sighting;
    float harm = showing.error - placement->showing.error;
    if (!showing_is_possible(sighting, showing) || harm > best->worst * sighting->weight) return;
    int saved = min_int(taken - measure_showing(&showing, best->limit, best->line), best->excess);
    if (saved <= 0) return;
    float rate = harm / (float)sighting->ticks / (float)saved;
    if (rate >= best->rate) return;
    best->placement = placement;
    best->showing = showing;
    best->rate = rate;
}

static void consider_part(const Plan *plan, Swap *best, Placement *placement) {
    const Sighting *sighting = placement->sighting;
    const Kind *kind = sighting->kind;
    const Showing *now = &placement->showing;
    int taken = measure_showing(now, best->limit, best->line);
    bool is_time = best->limit == LIMIT_LINE_CYCLES;
    if (!taken || (is_time && !now->turned)) return;
    consider(best, placement, taken, error_direct(plan, sighting, sighting->plain, FLT_MAX));
    for (int p = 0; p < kind->pictures.count; p++) {
        Picture *picture = kind->pictures.items[p];
        Showing plain = {.picture = picture};
        if (is_time ? picture == now->picture || !picture->overlap
                    : measure_showing(&plain, best->limit, 0) >= taken)
            continue;
        if (!is_time)
            consider(best, placement, taken, error_direct(plan, sighting, picture, FLT_MAX));
        if (picture->turnable && !sighting->no_matrix)
            consider(best, placement, taken, matrices_turn(plan, sighting, picture));
    }
}

Overrun relieve_shot(const Plan *plan, HeldFrame *shot) {
    Overrun over = {LIMIT_OBJS, shot->shown_count, shot->animation, shot->first_tick, false};
    if (shot->shown_count > plan->budget.objs) return over;
    /* Saving one thing can cost another, so the swaps are counted. */
    for (int swaps = 4 * shot->shown_count + 8;; swaps--) {
        over = measure_shot(plan, shot, &shot->line);
        if (!over.limit) {
            int matrices = matrices_share(plan, shot);
            if (matrices > plan->budget.matrices)
                return (Overrun){LIMIT_MATRICES, matrices, over.animation, over.tick, false};
            if (matrices + 3 > plan->budget.matrices) over = measure_shot(plan, shot, &shot->line);
        }
        if (!over.limit || !swaps) return over;
        Swap best = {over.limit, shot->line, over.needed - measure_allowance(plan, over.limit),
                     plan->is_last_chance ? IMPOSSIBLE : WORST_SWAP, .rate = FLT_MAX};
        for (int i = 0; i < shot->shown_count; i++) consider_part(plan, &best, shot->shown[i]);
        if (!best.placement) return over;
        best.placement->showing = best.showing;
    }
}
