/* This is facility location, with k-means inside it. Banks are opened greedily: the candidates are
 * banks made for single groups, and the one that saves all the groups the most error wins. Then the
 * least useful bank is swapped for the best candidate, for as long as that helps. */
#include "tiles/banks.h"

#include "base/maths.h"

#include <string.h>

enum { CANDIDATES = BANKS, SETTLING_STEPS = 2, SWAPS_AN_EFFORT = 2 };
/* A bank must remove this share of the error, which is about a hundredth of a dB of the picture. */
#define LEAST_GAIN 0.015F
#define UNSERVED 1e30F

/* One number for each bank, so that a group is tried in all of them at once. */
typedef struct {
    float of[BANKS];
} ByBank;

typedef struct {
    Arena *arena;
    const Histogram *groups;
    int count;
    BankRules rules;
    Tally all;         /* every colour of the groups, which numbers them */
    ByBank *distances; /* for each of those: squared, to its nearest entry */
    ByBank *weights;   /* and how much the groups of each bank show it */
    Swatch *pooled;    /* room for them all */
    ByBank *errors;    /* for each group, like the next two */
    float *least;
    int *choices;
    uint32_t scatter;
} Search;

static Search search_create(Arena *arena, const Histogram *groups, int count, BankRules rules) {
    Search search = {arena, groups, count, rules, .all = tally_create(arena)};
    for (int g = 0; g < count; g++)
        for (int i = 0; i < groups[g].count; i++)
            tally_add(&search.all, groups[g].items[i].colour, groups[g].items[i].weight);
    search.distances = NEW_ARRAY(arena, ByBank, search.all.histogram.count);
    search.weights = NEW_ARRAY(arena, ByBank, search.all.histogram.count);
    search.pooled = NEW_ARRAY(arena, Swatch, search.all.histogram.count);
    search.errors = NEW_ARRAY(arena, ByBank, count);
    search.least = NEW_ARRAY(arena, float, count);
    search.choices = NEW_ARRAY(arena, int, count);
    return search;
}

/* Fills in `errors`. */
static void try_banks(Search *search, const Entries *banks, int count) {
    const Histogram *colours = &search->all.histogram;
    for (int b = 0; b < count; b++)
        for (int i = 0; i < colours->count; i++) {
            int distance = INT16_MAX;
            if (banks[b].count) entries_nearest(&banks[b], colours->items[i].colour, &distance);
            search->distances[i].of[b] = (float)distance;
        }
    for (int g = 0; g < search->count; g++) {
        ByBank errors = {{0}};
        for (const Swatch *swatch = search->groups[g].items; swatch < LIST_END(search->groups[g]);
             swatch++) {
            const ByBank *distances = &search->distances[search->all.positions[swatch->colour] - 1];
            for (int b = 0; b < BANKS; b++) errors.of[b] += distances->of[b] * swatch->weight;
        }
        search->errors[g] = errors;
    }
}

/* Gives each group its best bank, and returns the error of all. */
static double assign(Search *search, const Entries *banks, int count) {
    try_banks(search, banks, count);
    double total = 0;
    for (int g = 0; g < search->count; g++) {
        const float *errors = search->errors[g].of;
        int best = 0;
        for (int b = 1; b < count; b++)
            if (errors[b] < errors[best]) best = b;
        search->choices[g] = best;
        total += search->least[g] = errors[best];
    }
    return total;
}

/* Makes each bank again for the groups that have it. */
static void refit(Search *search, BankChoice *choice) {
    const Histogram *colours = &search->all.histogram;
    memset(search->weights, 0, colours->count * sizeof(ByBank));
    for (int g = 0; g < search->count; g++)
        for (const Swatch *swatch = search->groups[g].items; swatch < LIST_END(search->groups[g]);
             swatch++)
            search->weights[search->all.positions[swatch->colour] - 1].of[search->choices[g]] +=
                swatch->weight;
    for (int b = 0; b < choice->count; b++) {
        Histogram own = {.items = search->pooled};
        for (int i = 0; i < colours->count; i++)
            if (search->weights[i].of[b] > 0)
                own.items[own.count++] =
                    (Swatch){colours->items[i].colour, search->weights[i].of[b]};
        if (own.count)
            entries_improve(search->arena, &choice->banks[b], &own, search->rules.bank_entries);
    }
}

static double settle(Search *search, BankChoice *choice, int steps) {
    double error = assign(search, choice->banks, choice->count);
    for (int step = 0; step < steps && error > 0; step++) {
        refit(search, choice);
        error = assign(search, choice->banks, choice->count);
    }
    return error;
}

/* Draws groups in proportion to their errors, and makes a bank for each. */
static int propose(Search *search, Entries *candidates) {
    double total = 0, passed = 0;
    for (int g = 0; g < search->count; g++) total += search->least[g];
    search->scatter += 0x9E3779B9U;
    double spacing = total / CANDIDATES, next = spacing * search->scatter / UINT32_MAX;
    int count = 0;
    for (int g = 0; g < search->count && count < CANDIDATES; g++) {
        passed += search->least[g];
        if (passed <= next) continue;
        candidates[count++] =
            quantise(search->arena, &search->groups[g], search->rules.bank_entries, 1);
        while (next < passed) next += spacing;
    }
    return count;
}

/* The candidate that saves the most of `least`. */
static Entries best_candidate(Search *search) {
    Entries candidates[CANDIDATES];
    int count = propose(search, candidates), best = 0;
    if (!count) return (Entries){0};
    try_banks(search, candidates, count);
    double gains[CANDIDATES] = {0};
    for (int g = 0; g < search->count; g++)
        for (int c = 0; c < count; c++)
            gains[c] += max_float(search->least[g] - search->errors[g].of[c], 0);
    for (int c = 1; c < count; c++)
        if (gains[c] > gains[best]) best = c;
    return candidates[best];
}

static float second_error(const Search *search, int group, int count) {
    float second = UNSERVED;
    for (int b = 0; b < count; b++)
        if (b != search->choices[group]) second = min_float(second, search->errors[group].of[b]);
    return second;
}

/* Sets `losses` to the error that closing each bank would add, and returns the least one's bank. */
static int least_useful(const Search *search, int count, double losses[BANKS]) {
    memset(losses, 0, BANKS * sizeof *losses);
    for (int g = 0; g < search->count; g++)
        losses[search->choices[g]] += second_error(search, g, count) - search->least[g];
    int least = 0;
    for (int b = 1; b < count; b++)
        if (losses[b] < losses[least]) least = b;
    return least;
}

static double swap_banks(Search *search, BankChoice *choice, double error) {
    double losses[BANKS];
    for (int swap = 0; swap < SWAPS_AN_EFFORT * search->rules.effort && error > 0; swap++) {
        BankChoice other = *choice;
        int closed = least_useful(search, choice->count, losses);
        other.banks[closed] = best_candidate(search);
        double other_error = settle(search, &other, SETTLING_STEPS);
        if (other_error < error) *choice = other;
        error = settle(search, choice, 1);
    }
    return error;
}

static void close_idle_banks(Search *search, BankChoice *choice, double error) {
    double losses[BANKS];
    while (choice->count > 1) {
        int idle = least_useful(search, choice->count, losses);
        if (losses[idle] > LEAST_GAIN * error) return;
        choice->banks[idle] = choice->banks[--choice->count];
        error = settle(search, choice, 1);
    }
}

static int lightness(uint16_t colour) {
    return (colour & 31) + (colour >> 5 & 31) + (colour >> 10);
}

/* An index then has much the same neighbours in every bank, which share one tile code. */
static Entries dark_to_light(const Entries *bank) {
    uint16_t colours[BANK_SIZE] = {0};
    for (int i = 0; i < bank->count; i++) {
        int place = i;
        for (; place && lightness(colours[place - 1]) > lightness(entries_colour(bank, i)); place--)
            colours[place] = colours[place - 1];
        colours[place] = entries_colour(bank, i);
    }
    Entries sorted = {0};
    for (int i = 0; i < bank->count; i++) entries_add(&sorted, colours[i]);
    return sorted;
}

BankChoice *banks_choose(Arena *arena, const Histogram *groups, int count, BankRules rules) {
    Search search = search_create(arena_child(arena), groups, count, rules);
    BankChoice *choice = NEW(arena, BankChoice);
    choice->banks[choice->count++] =
        quantise(search.arena, &search.all.histogram, rules.bank_entries, 1);
    double error = settle(&search, choice, 1);
    while (choice->count < rules.most_banks && error > 0) {
        choice->banks[choice->count++] = best_candidate(&search);
        error = settle(&search, choice, 1);
    }
    error = settle(&search, choice, SETTLING_STEPS);
    if (choice->count > 1) error = swap_banks(&search, choice, error);
    close_idle_banks(&search, choice, error);
    for (int b = 0; b < choice->count; b++) choice->banks[b] = dark_to_light(&choice->banks[b]);
    choice->choices = arena_copy(arena, search.choices, count, sizeof(int));
    arena_destroy(search.arena);
    return choice;
}

int *banks_assign(Arena *arena, const Histogram *groups, int count, const Entries *banks,
                  int bank_count) {
    Search search = search_create(arena_child(arena), groups, count, (BankRules){0});
    assign(&search, banks, bank_count);
    int *choices = arena_copy(arena, search.choices, count, sizeof(int));
    arena_destroy(search.arena);
    return choices;
}
