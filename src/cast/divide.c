#include "cast/divide.h"

#include "base/parallel.h"
#include "cast/allocate.h"
#include "cast/opening.h"
#include "cast/slack.h"

enum { USUAL_ROUNDS = 4, MOST_PAIRED_ASSETS = 12 };
/* A promised gain that is not worth another trial: 0.09 dB. Trials stray further than that from
 * their models. */
static const double negligible = 0.02;

typedef struct {
    Arena *arena;
    const Cast *cast;
    const TrialRunner *runner;
    LIST(int) free; /* the assets that are not pinned, the bulkiest first */
    History *histories;
    Model *models;
    Share *proposed, *scratch;
    Merit best;
} Divider;

static void open_asset(void *context, int index, const Worker *worker) {
    (void)worker;
    const Divider *divider = context;
    opening_run(&(Opening){divider->cast, divider->runner, divider->histories},
                divider->free.items[index]);
}

static void weigh_claim(void *context, int index, const Worker *worker) {
    (void)worker;
    const Divider *divider = context;
    int asset = divider->free.items[index];
    double bulk = divider->runner->bulk(divider->runner->context, asset);
    divider->histories[asset].claim = sqrt((bulk + 1) * divider->cast->assets.items[asset].weight);
}

/* So that the longest trials do not start last. */
static void sort_by_claim(Divider *divider) {
    int *assets = divider->free.items;
    for (int i = 1; i < divider->free.count; i++) {
        int asset = assets[i], at = i;
        for (; at && divider->histories[assets[at - 1]].claim < divider->histories[asset].claim;
             at--)
            assets[at] = assets[at - 1];
        assets[at] = asset;
    }
}

static bool is_within(const Trial *trial, const Share *room) {
    Share taken = trial_taken(trial);
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        if (taken.amounts.of[resource] > room->amounts.of[resource]) return false;
    return taken.storage == room->storage;
}

/* An earlier trial will do if it fits the proposal and is about as good. */
static void test_proposal(void *context, int index, const Worker *worker) {
    (void)worker;
    const Divider *divider = context;
    int asset = divider->free.items[index];
    History *history = &divider->histories[asset];
    const Share *share = &divider->proposed[asset];
    double hoped = model_predict(&divider->models[asset], share);
    for (const Trial *trial = history->trials; trial < history->trials + history->count; trial++) {
        if (!trial->fits || !is_within(trial, share) || trial->distortion > hoped + negligible)
            continue;
        history->latest = trial;
        return;
    }
    const Trial *trial =
        history_run(history, divider->runner, asset, model_loosen(&divider->models[asset], *share));
    if (trial->fits) history->latest = trial;
}

static Merit merit_of_latest(const Divider *divider) {
    Merit merit = {0};
    for (int i = 0; i < divider->free.count; i++) {
        int asset = divider->free.items[i];
        const Trial *trial = divider->histories[asset].latest;
        divider->scratch[asset] = trial_taken(trial);
        merit.distortion += merit_of_share(&divider->cast->assets.items[asset],
                                           &divider->scratch[asset], trial->distortion);
    }
    merit.excess = cast_excess(divider->cast, divider->scratch);
    return merit;
}

static History *history_of(const Divider *divider, int index) {
    return &divider->histories[divider->free.items[index]];
}

/* Gives one asset whichever of its trials does best with the others'. */
static bool swap_one(const Divider *divider, History *history, Merit *merit) {
    const Trial *before = history->latest, *chosen = before;
    for (const Trial *trial = history->trials; trial < history->trials + history->count; trial++) {
        if (!trial->fits) continue;
        history->latest = trial;
        Merit swapped = merit_of_latest(divider);
        if (!merit_is_better(swapped, *merit)) continue;
        *merit = swapped;
        chosen = trial;
    }
    history->latest = chosen;
    return chosen != before;
}

/* So that one can make room for the other. */
static bool swap_two(const Divider *divider, History *history, History *other, Merit *merit) {
    const Trial *before = history->latest, *chosen = before;
    bool has_improved = false;
    for (const Trial *trial = history->trials; trial < history->trials + history->count; trial++) {
        if (!trial->fits) continue;
        history->latest = trial;
        if (!swap_one(divider, other, merit)) continue;
        has_improved = true;
        chosen = trial;
    }
    history->latest = chosen;
    return has_improved;
}

/* Swaps in earlier trials while that helps, and keeps the result if it is the best so far. */
static void keep_best(Divider *divider) {
    int count = divider->free.count;
    Merit merit = merit_of_latest(divider);
    for (bool has_improved = true; has_improved;) {
        has_improved = false;
        for (int i = 0; i < count; i++) {
            has_improved |= swap_one(divider, history_of(divider, i), &merit);
            for (int j = 0; j < i && count <= MOST_PAIRED_ASSETS; j++)
                has_improved |=
                    swap_two(divider, history_of(divider, i), history_of(divider, j), &merit);
        }
    }
    if (!merit_is_better(merit, divider->best)) return;
    divider->best = merit;
    for (int i = 0; i < count; i++) history_of(divider, i)->best = history_of(divider, i)->latest;
}

static Merit propose(Divider *divider) {
    for (int i = 0; i < divider->free.count; i++) {
        int asset = divider->free.items[i];
        const History *history = &divider->histories[asset];
        divider->models[asset] =
            model_fit(&divider->cast->assets.items[asset].terms, history->trials, history->count);
        divider->proposed[asset].storage = history->latest->share.storage;
    }
    return allocate(divider->arena, divider->cast, divider->models, divider->proposed);
}

static int count_trials(const Divider *divider) {
    int count = 0;
    for (int i = 0; i < divider->cast->assets.count; i++) count += divider->histories[i].count;
    return count;
}

/* Goes on past the usual rounds only while nothing fits, and the models can still come nearer. */
static void run_rounds(Divider *divider, bool any_will_do) {
    for (int round = 0, tested = 0; round < MOST_ROUNDS && tested < count_trials(divider);
         round++) {
        bool fits = divider->best.excess == 0;
        if (fits && (any_will_do || round >= USUAL_ROUNDS)) return;
        Merit hoped = propose(divider);
        if (!fits && hoped.excess >= divider->best.excess) return;
        if (fits && round && hoped.distortion > divider->best.distortion * (1 - negligible)) return;
        tested = count_trials(divider);
        parallel_for(divider->arena, divider->runner->threads, divider->free.count, test_proposal,
                     divider);
        keep_best(divider);
    }
}

static Divider prepare(Arena *arena, const Cast *cast, const TrialRunner *runner) {
    int count = cast->assets.count;
    Divider divider = {arena,
                       cast,
                       runner,
                       .histories = NEW_ARRAY(arena, History, count),
                       .models = NEW_ARRAY(arena, Model, count),
                       .proposed = NEW_ARRAY(arena, Share, count),
                       .scratch = NEW_ARRAY(arena, Share, count),
                       .best = {INFINITY, INFINITY}};
    for (int i = 0; i < count; i++) {
        divider.proposed[i] = divider.scratch[i] = cast->assets.items[i].share;
        if (!cast->assets.items[i].is_pinned) *PUSH(arena, &divider.free) = i;
    }
    parallel_for(arena, runner->threads, divider.free.count, weigh_claim, &divider);
    sort_by_claim(&divider);
    return divider;
}

Division divide(Arena *arena, const Cast *cast, const TrialRunner *runner, bool any_will_do) {
    Divider divider = prepare(arena, cast, runner);
    Division division = {.shares = divider.scratch, .hopeless = -1, .lacking = NO_RESOURCE};
    parallel_for(arena, runner->threads, divider.free.count, open_asset, &divider);
    for (int i = 0; i < divider.free.count; i++) {
        const History *history = &divider.histories[divider.free.items[i]];
        if (history->latest) continue;
        division.hopeless = divider.free.items[i];
        if (history->count) division.lacking = history->trials[history->count - 1].limit;
        return division;
    }
    keep_best(&divider);
    run_rounds(&divider, any_will_do);
    for (int i = 0; i < divider.free.count; i++) {
        History *history = &divider.histories[divider.free.items[i]];
        history->latest = history->best;
        if (history_is_cramped(history))
            *PUSH(arena, &division.cramped) =
                divider.cast->assets.items[divider.free.items[i]].name;
    }
    division.fits = merit_of_latest(&divider).excess == 0;
    if (division.fits) slack_give_out(arena, cast, division.shares);
    return division;
}
