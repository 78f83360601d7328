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
    Placement *placement;
    Showing showing;
    float rate; /* error for each unit saved */
} Swap;

static int allowance(const Plan *plan, Limit limit) {
    if (limit == LIMIT_OBJS) return plan->budget.objs;
    if (limit == LIMIT_MATRICES) return plan->budget.matrices;
    return limit == LIMIT_LINE_CYCLES ? plan->budget.line_cycles : budget_slot_bytes(&plan->budget);
}

static void consider(Swap *best, Placement *placement, int taken, Showing showing) {
    const Sighting *sighting = placement->sighting;
    float harm = showing.error - placement->showing.error;
    if (!showing_is_possible(sighting, showing) || harm > WORST_SWAP * sighting->weight) return;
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
        if (is_time ? picture->zoom >= now->picture->zoom || !picture->overlap
                    : measure_showing(&plain, best->limit, 0) >= taken)
            continue;
        if (!is_time)
            consider(best, placement, taken, error_direct(plan, sighting, picture, FLT_MAX));
        if (picture->turnable)
            consider(best, placement, taken, matrices_turn(plan, sighting, picture));
    }
}

Overrun relieve_shot(const Plan *plan, Shot *shot, int *line) {
    Overrun over = {LIMIT_OBJS, shot->shown_count, shot->animation, shot->first_tick};
    if (shot->shown_count > plan->budget.objs) return over;
    /* Saving one thing can cost another, so the swaps are counted. */
    for (int swaps = 4 * shot->shown_count + 8;; swaps--) {
        over = measure_shot(plan, shot, line);
        if (!over.limit) {
            int matrices = matrices_share(plan, shot);
            if (matrices > plan->budget.matrices)
                return (Overrun){LIMIT_MATRICES, matrices, over.animation, over.tick};
            if (matrices + 3 > plan->budget.matrices) over = measure_shot(plan, shot, line);
        }
        if (!over.limit || !swaps) return over;
        Swap best = {over.limit, *line, over.needed - allowance(plan, over.limit), .rate = FLT_MAX};
        for (int i = 0; i < shot->shown_count; i++) consider_part(plan, &best, shot->shown[i]);
        if (!best.placement) return over;
        best.placement->showing = best.showing;
    }
}

/* About what a turned part would save by having a picture of its own. */
static int saving_if_plain(const Showing *showing, Limit limit, int line) {
    if (limit == LIMIT_MATRICES) return 1;
    int taken = measure_showing(showing, limit, line);
    if (limit == LIMIT_LINE_CYCLES) return taken * 2 / 3;
    float zoom = showing->picture->zoom;
    return (int)((float)taken * (1 - 0.8F / (zoom * zoom)));
}

/* Small parts go first: their pictures are cheap, and a matrix does least for them. */
static bool ask_for_plain(Shot *shot, Overrun over, int line, int excess) {
    bool asked = false;
    while (excess > 0) {
        Placement *best = NULL;
        float best_rate = 0;
        for (int i = 0; i < shot->shown_count; i++) {
            Placement *placement = shot->shown[i];
            if (!placement->showing.turned || placement->sighting->no_matrix) continue;
            float saving = (float)saving_if_plain(&placement->showing, over.limit, line);
            float rate = saving / (float)(placement->showing.picture->vram + 1);
            if (rate > best_rate) best = placement;
            best_rate = max_float(best_rate, rate);
        }
        if (!best) break;
        best->sighting->no_matrix = asked = true;
        excess -= saving_if_plain(&best->showing, over.limit, line);
    }
    return asked;
}

static bool ask_for_whole(Shot *shot) {
    Run *fullest = NULL;
    for (Run *run = shot->runs; run < shot->runs + shot->run_count; run++)
        if (run->whole.sighting && !run->baked &&
            (!fullest || run->part_count > fullest->part_count))
            fullest = run;
    if (fullest) fullest->whole.sighting->forced = true;
    return fullest;
}

bool relieve_ask(const Plan *plan, Shot *shot, Overrun over, int line) {
    int allowed = allowance(plan, over.limit), excess = over.needed - allowed;
    bool is_near =
        over.limit == LIMIT_LINE_CYCLES || over.limit == LIMIT_MATRICES || excess < allowed / 2;
    bool may_be_plain = plan->tactics.shrink == 1;
    return (is_near && may_be_plain && ask_for_plain(shot, over, line, excess + allowed / 16)) ||
           ask_for_whole(shot) || (may_be_plain && ask_for_plain(shot, over, line, excess));
}
