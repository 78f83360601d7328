#include "plan/select.h"

#include "plan/market.h"

#include <float.h>

#define OVERSPEND 1.05
/* An edge between two parts is not smoothed, which costs this much of its energy. */
#define SEAM_ERROR 0.04F
enum {
    BYTES_PER_SHOT = 4,
    BYTES_PER_SIGHTING = 5, /* a word, and now and then a second or a matrix */
    PRICE_TRIALS = 7,
    MOST_PICTURE_BYTES = 1 << 28
};

typedef enum { BAKE_FORCED, BAKE_SOME, BAKE_ALL } Baking;

typedef struct {
    Plan *plan;
    const Menu *menus;
    Arena *scratch;
    /* For each kind and each sighting in its sample: its error as parts, and the bytes that it
     * answers for. */
    float **errors, **bytes;
} Selector;

int select_room(const Plan *plan, int64_t command_bytes) {
    int64_t room = plan->streamed ? MOST_PICTURE_BYTES : plan->budget.vram_bytes;
    int64_t in_file = plan->budget.file_bytes - plan->fixed_bytes - command_bytes;
    if (plan->budget.file_bytes && in_file < room) room = in_file;
    if (plan->tactics.picture_bytes && plan->tactics.picture_bytes < room)
        room = plan->tactics.picture_bytes;
    return room > 0 ? (int)room : 0;
}

float select_parting_error(const Plan *plan, const HeldFrame *shot, const Run *run) {
    float error = -run->whole.rounding_error;
    for (int i = 0; i < run->part_count; i++) error += run->parts[i].rounding_error;
    if (plan->scene->pixel_art) return error;
    return error + SEAM_ERROR * shot->seam_energy * (float)(run->part_count - 1) /
                       (float)max_int(shot->pose.count - 1, 1);
}

static void add_share(Sighting *sighting, const HeldFrame *shot) {
    if (sighting) sighting->share += (float)shot->ticks / (float)sighting->ticks;
}

/* Follows the sightings' `baked` flags. Returns the error that comes of not baking the rest. */
static double share_out(Plan *plan) {
    for (int k = 0; k < plan->kinds.count; k++)
        for (int i = 0; i < plan->kinds.items[k]->sightings.count; i++)
            plan->kinds.items[k]->sightings.items[i]->share = 0;
    double error = 0, commands = BYTES_PER_SHOT * (double)plan->shots.count;
    for (const HeldFrame *shot = plan->shots.items; shot < LIST_END(plan->shots); shot++)
        for (Run *run = shot->runs; run < shot->runs + shot->run_count; run++) {
            run->baked = run->whole.sighting && run->whole.sighting->baked;
            if (run->baked) add_share(run->whole.sighting, shot);
            for (int i = 0; i < run->part_count && !run->baked; i++)
                add_share(run->parts[i].sighting, shot);
            if (run->whole.sighting && !run->baked)
                error += select_parting_error(plan, shot, run) * (float)shot->ticks;
        }
    for (int k = 0; k < plan->kinds.count; k++)
        for (int i = 0; i < plan->kinds.items[k]->sightings.count; i++)
            commands +=
                plan->kinds.items[k]->sightings.items[i]->share > 0 ? BYTES_PER_SIGHTING : 0;
    plan->picture_bytes = select_room(plan, (int64_t)commands);
    return error;
}

/* Shares each bought picture's bytes among the sightings that it serves, by weight. */
static void charge_sightings(const Selector *selector, const Stall *stall, Arena *arena) {
    const Kind *kind = stall->menu->kind;
    const Offer *offers = stall->menu->offers.items;
    int *served_by = NEW_ARRAY(arena, int, kind->sample.count);
    float *load = NEW_ARRAY(arena, float, stall->menu->offers.count),
          *errors = selector->errors[kind->number];
    for (int i = 0; i < kind->sample.count; i++) errors[i] = FLT_MAX;
    for (int p = 0; p < stall->purchases; p++) {
        int offer = stall->chosen->items[p].offer;
        for (int i = 0; i < kind->sample.count; i++) {
            served_by[i] = offers[offer].errors[i] < errors[i] ? offer : served_by[i];
            errors[i] = min_float(errors[i], offers[offer].errors[i]);
        }
    }
    for (int i = 0; i < kind->sightings.count; i++)
        load[served_by[kind->sightings.items[i]->column]] += kind->sightings.items[i]->weight;
    for (int i = 0; i < kind->sample.count; i++)
        selector->bytes[kind->number][i] = (float)offers[served_by[i]].picture->cost *
                                           kind->sample.items[i]->weight / load[served_by[i]];
}

/* Gives each whole run's sighting the error and bytes of its parts. */
static void sum_parts(const Selector *selector) {
    const Plan *plan = selector->plan;
    for (const HeldFrame *shot = plan->shots.items; shot < LIST_END(plan->shots); shot++)
        for (const Run *run = shot->runs; run < shot->runs + shot->run_count; run++) {
            const Sighting *whole = run->whole.sighting;
            if (!whole || whole->forced) continue;
            float *error = &selector->errors[whole->kind->number][whole->index];
            *error += select_parting_error(plan, shot, run) * (float)shot->ticks;
            for (int i = 0; i < run->part_count; i++) {
                const Sighting *part = run->parts[i].sighting;
                if (!part) continue;
                float share = (float)shot->ticks / (float)part->ticks;
                float bytes =
                    sample_ratio(part) * selector->bytes[part->kind->number][part->column];
                *error +=
                    share * sample_ratio(part) * selector->errors[part->kind->number][part->column];
                selector->bytes[whole->kind->number][whole->index] +=
                    share * (bytes + (plan->budget.file_bytes ? BYTES_PER_SIGHTING : 0));
            }
        }
}

/* Bakes the runs of one kind that repay it at `price`. Returns the bytes that this adds. */
static double bake_kind(const Selector *selector, const Menu *menu, double price, Arena *arena) {
    const Kind *kind = menu->kind;
    const float *bytes = selector->bytes[kind->number];
    float *before = selector->errors[kind->number], *shares = NEW_ARRAY(arena, float, menu->stride);
    for (int i = 0; i < kind->sightings.count; i++) {
        before[i] = min_float(before[i] + (float)price * bytes[i],
                              HOPELESS * kind->sightings.items[i]->weight);
        shares[i] = !kind->sightings.items[i]->forced;
    }
    float *after = arena_copy(arena, before, menu->stride, sizeof(float));
    Curve curve = curve_trace(arena, menu,
                              (Shopping){-1, shares, after, price, selector->plan->picture_bytes});
    double added = curve.count ? (double)curve.items[curve.count - 1].bytes : 0;
    for (int i = 0; i < kind->sightings.count; i++) {
        Sighting *sighting = kind->sightings.items[i];
        sighting->baked = sighting->forced || after[i] < before[i];
        if (sighting->baked) added -= bytes[i];
    }
    return added;
}

/* Returns the bytes that the plan would then take, or -1 if nothing more was baked. */
static double bake_at_price(const Selector *selector, Market *unbaked, double price) {
    const Plan *plan = selector->plan;
    Arena *arena = arena_child(selector->scratch);
    market_trade(unbaked, price);
    for (int k = 0; k < plan->kinds.count; k++) {
        selector->errors[k] = NEW_ARRAY(arena, float, selector->menus[k].stride);
        selector->bytes[k] = NEW_ARRAY(arena, float, selector->menus[k].stride);
        if (!plan->kinds.items[k]->whole && unbaked->stalls[k].chosen)
            charge_sightings(selector, &unbaked->stalls[k], arena);
    }
    sum_parts(selector);
    double added = 0;
    for (int k = 0; k < plan->kinds.count; k++)
        if (plan->kinds.items[k]->whole)
            added += bake_kind(selector, &selector->menus[k], price, arena);
    arena_destroy(arena);
    return added != 0 ? (double)unbaked->bytes + added : -1;
}

/* Returns whether anything more was baked. */
static bool bake_some(const Selector *selector, Market *unbaked, int room) {
    double price = unbaked->price, step = 4;
    double bytes = bake_at_price(selector, unbaked, price);
    for (int trial = 0; trial < PRICE_TRIALS && bytes >= 0 && fabs(bytes - room) > 0.03 * room;
         trial++) {
        price = bytes > room ? price * step : price / step;
        step = trial ? sqrt(step) : step;
        bytes = bake_at_price(selector, unbaked, price);
    }
    return bytes >= 0;
}

static void bake_every(Plan *plan, bool all) {
    for (int k = 0; k < plan->kinds.count; k++)
        for (int i = 0; i < plan->kinds.items[k]->sightings.count && plan->kinds.items[k]->whole;
             i++) {
            Sighting *sighting = plan->kinds.items[k]->sightings.items[i];
            sighting->baked = all || sighting->forced;
        }
}

static Market price_plan(const Selector *selector) {
    Plan *plan = selector->plan;
    double parting_error = share_out(plan);
    Market market = market_open(selector->scratch, plan, selector->menus);
    market_clear(&market, (int64_t)(plan->picture_bytes * OVERSPEND));
    market.error += parting_error;
    return market;
}

static void adopt(Plan *plan, const Market *market) {
    for (int k = 0; k < market->count; k++) {
        const Stall *stall = &market->stalls[k];
        Kind *kind = plan->kinds.items[k];
        kind->pictures.count = 0;
        for (int p = 0; p < stall->purchases; p++)
            *PUSH(plan->arena, &kind->pictures) =
                stall->menu->offers.items[stall->chosen->items[p].offer].picture;
    }
}

/* The lower the better: a plan that fits beats any that does not. */
static double merit(const Plan *plan, const Market *market) {
    return (double)market->bytes > plan->picture_bytes * OVERSPEND ? 1e30 * (double)market->bytes
                                                                   : market->error;
}

static bool could_bake_all(const Selector *selector, double best) {
    double bytes = 0;
    for (int k = 0; k < selector->plan->kinds.count; k++) {
        const Menu *menu = &selector->menus[k];
        if (menu->kind->whole) bytes += (double)menu->typical->cost * menu->kind->sightings.count;
    }
    return bytes > 0 && (best > 1e30 || bytes < 6.0 * selector->plan->picture_bytes);
}

void select_pictures(Plan *plan, const Menu *menus) {
    Arena *scratch = arena_child(plan->arena);
    Selector selector = {plan, menus, scratch, NEW_ARRAY(scratch, float *, plan->kinds.count),
                         NEW_ARRAY(scratch, float *, plan->kinds.count)};
    bake_every(plan, false);
    Market unbaked = price_plan(&selector);
    int room = plan->picture_bytes;
    double best = merit(plan, &unbaked);
    adopt(plan, &unbaked);
    Baking winner = BAKE_FORCED;
    if (could_bake_all(&selector, best)) {
        bake_every(plan, true);
        Market market = price_plan(&selector);
        if (merit(plan, &market) < best) {
            best = merit(plan, &market);
            winner = BAKE_ALL;
            adopt(plan, &market);
        }
    }
    if (!plan->tactics.simple && bake_some(&selector, &unbaked, room)) {
        Market market = price_plan(&selector);
        if (merit(plan, &market) < best) {
            winner = BAKE_SOME;
            adopt(plan, &market);
        }
    }
    if (winner != BAKE_SOME) bake_every(plan, winner == BAKE_ALL);
    share_out(plan);
    arena_destroy(scratch);
}
