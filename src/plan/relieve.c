#include "plan/relieve.h"

#include "plan/error.h"
#include "plan/matrices.h"
#include "plan/measure.h"
#include "plan/survey.h"

#include <float.h>

enum { MOST_TOLL_RISES = 3 };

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

static int allowance(const Plan *plan, Limit limit) {
    if (limit == LIMIT_OBJS) return plan->budget.objs;
    if (limit == LIMIT_MATRICES) return plan->budget.matrices;
    return limit == LIMIT_LINE_CYCLES ? plan->budget.line_cycles : budget_slot_bytes(&plan->budget);
}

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
        Swap best = {over.limit, *line, over.needed - allowance(plan, over.limit),
                     plan->is_last_chance ? IMPOSSIBLE : WORST_SWAP, .rate = FLT_MAX};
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
        best->sighting->no_matrix = best->sighting->changed = asked = true;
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
    if (fullest) fullest->whole.sighting->forced = fullest->whole.sighting->changed = true;
    return fullest;
}

/* The toll at which using the whole budget on every line costs as much as the shot's weight. */
static float toll_unit(const Plan *plan, float weight, int lines) {
    return weight / (float)plan->budget.line_cycles / (float)max_int(lines, 1);
}

static bool raise_tolls(const Plan *plan, Shot *shot) {
    float weight = 0;
    bool asked = false;
    for (int i = 0; i < shot->shown_count; i++)
        weight += shot->shown[i]->sighting->weight / (float)shot->shown[i]->sighting->ticks;
    float unit = toll_unit(plan, weight, rect_height(pose_bounds(plan, shot->pose)));
    for (int i = 0; i < shot->shown_count; i++) {
        Sighting *sighting = shot->shown[i]->sighting;
        asked |= sighting->changed;
        if (sighting->changed || sighting->toll_rises == MOST_TOLL_RISES) continue;
        sighting->toll = 3 * sighting->toll + 0.3F * unit * (float)sighting->ticks;
        sighting->toll_rises++;
        sighting->changed = asked = true;
    }
    return asked;
}

void relieve_foresee(const Plan *plan, const Menu *menus) {
    for (const Shot *shot = plan->shots.items; shot < plan->shots.items + plan->shots.count;
         shot++) {
        float weight = 0, area = 0;
        for (const Run *run = shot->runs; run < shot->runs + shot->run_count; run++)
            for (const Placement *part = run->parts; part < run->parts + run->part_count; part++) {
                if (!part->sighting) continue;
                weight += part->sighting->weight / (float)part->sighting->ticks;
                area += (float)(menus[part->sighting->kind->number].typical->vram * 8) /
                        (float)plan->options->bpp;
            }
        int lines = rect_height(pose_bounds(plan, shot->pose));
        float pressure =
            16 * area / (float)max_int(lines, 1) / (float)plan->budget.line_cycles - 0.8F;
        for (const Run *run = shot->runs; run < shot->runs + shot->run_count && pressure > 0; run++)
            for (const Placement *part = run->parts; part < run->parts + run->part_count; part++)
                if (part->sighting)
                    part->sighting->toll +=
                        0.05F * pressure * toll_unit(plan, weight, lines) * (float)shot->ticks;
    }
}

bool relieve_ask(const Plan *plan, Shot *shot, Overrun over, int line) {
    int allowed = allowance(plan, over.limit), excess = over.needed - allowed;
    if (over.limit == LIMIT_LINE_CYCLES && raise_tolls(plan, shot)) return true;
    bool is_near =
        over.limit == LIMIT_LINE_CYCLES || over.limit == LIMIT_MATRICES || excess < allowed / 2;
    bool may_be_plain = plan->tactics.shrink == 1;
    return (is_near && may_be_plain && ask_for_plain(shot, over, line, excess + allowed / 16)) ||
           ask_for_whole(shot) || (may_be_plain && ask_for_plain(shot, over, line, excess));
}
