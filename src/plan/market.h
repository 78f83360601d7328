/* Dividing the budget among the kinds, at one price for a byte. */
#ifndef PLAN_MARKET_H
#define PLAN_MARKET_H

#include "plan/curve.h"

/* One kind's ways to spend: a curve from each offer that can start one. */
typedef struct {
    const Menu *menu;
    LIST(Curve) curves; /* none if no shot shows the kind */
    const Curve *chosen;
    int purchases; /* along the chosen curve */
} Stall;

typedef struct {
    Stall *stalls; /* one for each kind */
    int count;
    double price; /* the error that the last byte removed */
    double error;
    int64_t bytes;
} Market;

/* Traces the curves, counting each sighting by its `share`. */
Market market_open(Arena *arena, const Plan *plan, const Menu *menus);

/* Has each kind buy what is worth `price`. */
void market_trade(Market *market, double price);

/* Trades at the lowest price that keeps within `bytes`, or as near as there is. */
void market_clear(Market *market, int64_t bytes);

#endif
