/* Choosing 4bpp palette banks, when each group of texels must draw on one of them. */
#ifndef TILES_BANKS_H
#define TILES_BANKS_H

#include "tiles/quantise.h"

typedef struct {
    int most_banks, bank_entries;
    int effort; /* from 0: how long to go on looking for better banks */
} BankRules;

typedef struct {
    Entries banks[BANKS];
    int count;    /* at least 1; a bank that would hardly help is left for other sprites */
    int *choices; /* each group's bank */
} BankChoice;

BankChoice *banks_choose(Arena *arena, const Histogram *groups, int count, BankRules rules);

/* For each group, the best of these banks. */
int *banks_assign(Arena *arena, const Histogram *groups, int count, const Entries *banks,
                  int bank_count);

#endif
