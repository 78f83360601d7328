#include "plan/market.h"

#include "base/parallel.h"
#include "plan/error.h"

#include <float.h>

/* A byte must remove at least this much error: one pixel, once, just visibly wrong. */
#define LOWEST_PRICE 200.0
#define HIGHEST_PRICE 1e22
enum { BISECTIONS = 24, LARGEST_SHARE = 5 };

typedef struct {
    const Plan *plan;
    Stall *stalls;
    double copies; /* how many times over the budget holds one picture of each kind of part */
} Opening;

/* The offer that alone serves the sightings best. */
static int best_alone(const Menu *menu, const float *shares) {
    int best = -1;
    double least = DBL_MAX;
    for (int i = 0; i < menu->offers.count; i++) {
        const Offer *offer = &menu->offers.items[i];
        if (offer->starts) continue;
        double error = curve_total(offer->errors, shares, menu->stride);
        if (error < least) best = i;
        least = fmin(least, error);
    }
    return best;
}

static void open_stall(void *context, int index, const Worker *worker) {
    const Opening *opening = context;
    const Plan *plan = opening->plan;
    Stall *stall = &opening->stalls[index];
    const Menu *menu = stall->menu;
    const Kind *kind = menu->kind;
    float *shares = sample_shares(worker->arena, kind),
          *errors = NEW_ARRAY(worker->arena, float, menu->stride);
    bool is_shown = false, has_start = false;
    for (int i = 0; i < kind->sample.count; i++) is_shown |= shares[i] > 0;
    if (!is_shown) return;
    for (int i = 0; i < menu->offers.count; i++) has_start |= menu->offers.items[i].starts;
    /* Unturned pixel art must have its own pixels, so it always begins with them. */
    int alone = plan->scene->pixel_art && has_start ? -1 : best_alone(menu, shares);
    /* No kind repays many times its share of the budget, unless it is nearly alone. */
    int64_t most_bytes =
        kind->whole || plan->scene->pixel_art
            ? plan->picture_bytes
            : (int64_t)fmin(plan->picture_bytes,
                            LARGEST_SHARE * fmax(opening->copies, 2) * menu->typical->cost);
    for (int first = 0; first < menu->offers.count; first++) {
        if (!menu->offers.items[first].starts && first != alone) continue;
        for (int i = 0; i < kind->sample.count; i++) errors[i] = FLT_MAX;
        Shopping shopping = {first, shares, errors, plan->scene->pixel_art ? 1 : LOWEST_PRICE,
                             most_bytes};
        Curve curve = curve_trace(worker->arena, menu, shopping);
        *PUSH(worker->arena, &stall->curves) = curve;
    }
}

Market market_open(Arena *arena, const Plan *plan, const Menu *menus) {
    Market market = {NEW_ARRAY(arena, Stall, plan->kinds.count), .count = plan->kinds.count};
    double one_of_each = 1;
    for (int k = 0; k < market.count; k++) {
        market.stalls[k].menu = &menus[k];
        one_of_each += menus[k].kind->whole ? 0 : menus[k].typical->cost;
    }
    parallel_for(arena, plan->tactics.simple ? 1 : plan->threads, market.count, open_stall,
                 &(Opening){plan, market.stalls, plan->picture_bytes / one_of_each});
    return market;
}

void market_trade(Market *market, double price) {
    market->price = price;
    market->error = 0;
    market->bytes = 0;
    for (Stall *stall = market->stalls; stall < market->stalls + market->count; stall++) {
        const Purchase *best = NULL;
        for (const Curve *curve = stall->curves.items; curve < LIST_END(stall->curves); curve++)
            for (const Purchase *last = curve->items; last < curve->items + curve->count; last++) {
                if (best &&
                    last->error - best->error >= price * (double)(best->bytes - last->bytes))
                    continue;
                best = last;
                stall->chosen = curve;
                stall->purchases = (int)(last - curve->items) + 1;
            }
        market->error += best ? best->error : 0;
        market->bytes += best ? best->bytes : 0;
    }
}

/* A price can leave room unspent when one kind's next step is a large one. */
static void spend_change(Market *market, int64_t bytes) {
    for (;;) {
        Stall *best = NULL;
        double best_rate = 0;
        for (Stall *stall = market->stalls; stall < market->stalls + market->count; stall++) {
            if (!stall->chosen || stall->purchases == stall->chosen->count) continue;
            const Purchase *next = &stall->chosen->items[stall->purchases];
            int64_t cost = next->bytes - next[-1].bytes;
            double rate = (next[-1].error - next->error) / (double)cost;
            if (market->bytes + cost > bytes || rate <= best_rate) continue;
            best = stall;
            best_rate = rate;
        }
        if (!best) return;
        const Purchase *next = &best->chosen->items[best->purchases++];
        market->bytes += next->bytes - next[-1].bytes;
        market->error += next->error - next[-1].error;
    }
}

void market_clear(Market *market, int64_t bytes) {
    double low = 1, high = HIGHEST_PRICE;
    for (int i = 0; i < BISECTIONS; i++) {
        market_trade(market, sqrt(low * high));
        *(market->bytes > bytes ? &low : &high) = market->price;
    }
    market_trade(market, high);
    spend_change(market, bytes);
}
