#include "plan/demand.h"

#include "plan/error.h"
#include "plan/measure.h"
#include "plan/survey.h"

/* Tolls are in units where using the whole budget on every line costs the shot's weight. */
#define FORESEEN_TOLL 0.09F
#define FIRST_TOLL 0.3F
/* The worst line's cycles, for each pixel of the parts' mean width, if all of them turn. */
#define CYCLES_PER_PIXEL 16.0F
#define COMFORTABLE 0.8F /* of the budget */
enum { MOST_TOLL_RISES = 3, TOLL_GROWTH = 3 };

static float toll_unit(const Plan *plan, float weight, int lines) {
    return weight / (float)plan->budget.line_cycles / (float)max_int(lines, 1);
}

void demand_foresee(Plan *plan, const Menu *menus) {
    float mean_area = 1;
    for (const HeldFrame *shot = plan->shots.items; shot < LIST_END(plan->shots); shot++) {
        float weight = 0, area = 0;
        for (const Run *run = shot->runs; run < shot->runs + shot->run_count; run++)
            for (const Placement *part = run->parts; part < run->parts + run->part_count; part++) {
                if (!part->sighting) continue;
                weight += part->sighting->weight / (float)part->sighting->ticks;
                area += (float)(menus[part->sighting->kind->number].typical->vram * 8) /
                        (float)plan->options->bpp;
            }
        mean_area += area / (float)plan->shots.count;
        int lines = max_int(rect_height(shot->bounds), 1);
        float pressure =
            CYCLES_PER_PIXEL * area / (float)lines / (float)plan->budget.line_cycles - COMFORTABLE;
        float toll = FORESEEN_TOLL * min_float(pressure, 8) * toll_unit(plan, weight, lines) *
                     (float)shot->ticks;
        for (const Run *run = shot->runs; run < shot->runs + shot->run_count && pressure > 0; run++)
            for (const Placement *part = run->parts; part < run->parts + run->part_count; part++)
                if (part->sighting) part->sighting->toll += toll;
    }
    float slot_area = (float)(budget_slot_bytes(&plan->budget) * 8) / (float)plan->options->bpp;
    plan->slot_copies = plan->streamed ? slot_area / mean_area : INFINITY;
}

static bool raise_tolls(const Plan *plan, const HeldFrame *shot) {
    float weight = 0;
    bool asked = false;
    for (int i = 0; i < shot->shown_count; i++)
        weight += shot->shown[i]->sighting->weight / (float)shot->shown[i]->sighting->ticks;
    float unit = toll_unit(plan, weight, rect_height(shot->bounds));
    for (int i = 0; i < shot->shown_count; i++) {
        Sighting *sighting = shot->shown[i]->sighting;
        if (!shot->shown[i]->showing.turned) continue;
        asked |= sighting->changed;
        if (sighting->changed || sighting->toll_rises == MOST_TOLL_RISES) continue;
        sighting->toll = TOLL_GROWTH * sighting->toll + FIRST_TOLL * unit * (float)sighting->ticks;
        sighting->toll_rises++;
        sighting->changed = asked = true;
    }
    return asked;
}

/* About what a turned part would save by having a picture of its own. */
static int saving_if_plain(const Showing *showing, Limit limit, int line) {
    if (!showing->turned) return 0;
    if (limit == LIMIT_MATRICES) return 1;
    int taken = measure_showing(showing, limit, line);
    if (limit == LIMIT_LINE_CYCLES) return taken * 2 / 3;
    float zoom = showing->picture->zoom;
    return (int)((float)taken * (1 - 0.8F / (zoom * zoom)));
}

static void still(const Plan *plan, Sighting *sighting, Sightings *stilled) {
    sighting->no_matrix = true;
    *PUSH(plan->arena, stilled) = sighting;
}

bool demand_stillness(const Plan *plan, const HeldFrame *shot, Sightings *stilled) {
    int excess = shot->over.needed - measure_allowance(plan, shot->over.limit);
    for (int i = 0; i < shot->shown_count; i++) {
        const Placement *placement = shot->shown[i];
        if (placement->sighting->no_matrix)
            excess -= saving_if_plain(&placement->showing, shot->over.limit, shot->line);
        if (showing_is_possible(placement->sighting, placement->showing)) continue;
        still(plan, placement->sighting, stilled);
        excess--;
    }
    /* Small parts go first: their pictures are cheap, and a matrix does least for them. */
    while (excess > 0) {
        const Placement *best = NULL;
        float best_rate = 0;
        for (int i = 0; i < shot->shown_count; i++) {
            const Placement *placement = shot->shown[i];
            if (placement->sighting->no_matrix) continue;
            float saving = (float)min_int(
                saving_if_plain(&placement->showing, shot->over.limit, shot->line), 2 * excess);
            float rate = saving / (float)(placement->showing.picture->vram + 1);
            if (rate > best_rate) best = placement;
            best_rate = max_float(best_rate, rate);
        }
        if (!best) return false;
        still(plan, best->sighting, stilled);
        excess -= saving_if_plain(&best->showing, shot->over.limit, shot->line);
    }
    return true;
}

static bool demand_whole(const HeldFrame *shot) {
    Run *fullest = NULL;
    for (Run *run = shot->runs; run < shot->runs + shot->run_count; run++)
        if (run->whole.sighting && !run->baked &&
            (!fullest || run->part_count > fullest->part_count))
            fullest = run;
    if (fullest) fullest->whole.sighting->forced = fullest->whole.sighting->changed = true;
    return fullest;
}

static bool demand_for(const Plan *plan, const HeldFrame *shot, Sightings *stilled) {
    if (shot->over.limit == LIMIT_LINE_CYCLES && raise_tolls(plan, shot)) return true;
    if (plan->tactics.shrink < 1) return false; /* it has no pictures of single poses to ask for */
    int before = stilled->count;
    return demand_stillness(plan, shot, stilled) || demand_whole(shot) || stilled->count > before;
}

Overrun demand_more(const Plan *plan) {
    Sightings stilled = {0};
    Overrun stuck = {0};
    for (const HeldFrame *shot = plan->shots.items; shot < LIST_END(plan->shots); shot++)
        if (shot->over.limit && !demand_for(plan, shot, &stilled))
            stuck = overrun_worse(stuck, shot->over);
    for (int i = 0; i < stilled.count; i++) stilled.items[i]->changed = true;
    return stuck;
}
