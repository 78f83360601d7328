#include "cast/divide.h"

#include "base/parallel.h"
#include "cast/allocate.h"
#include "hardware/ds.h"

enum {
    MOST_OPENING_TRIES = 5,
    ROUNDS = 4,
    MOST_ROUNDS = 16,
    MOST_TRIALS = STORAGES * MOST_OPENING_TRIES + MOST_ROUNDS
};
/* A gain in distortion that is not worth another trial: 0.02 dB. */
static const double negligible = 0.005;
static const double clearly_worse = 1.05;
static const double good_enough = 1.26; /* 1 dB */

/* One asset's trials. */
typedef struct {
    Trial trials[MOST_TRIALS];
    int count;
    double claim; /* its part of the bytes, before any trial, relative to the others' */
    const Trial *latest,
        *best; /* that fitted: in the last round, and in the best division so far */
} History;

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

static const Trial *run_trial(const Divider *divider, int asset, const Share *share) {
    History *history = &divider->histories[asset];
    history->trials[history->count] = divider->runner->run(divider->runner->context, asset, share);
    return &history->trials[history->count++];
}

/* The least that any of the asset's groups has for one of its copies; with `by_claim`, when the
 * group is shared in proportion to the claims. */
static int room_for(const Divider *divider, int asset, Resource resource, bool by_claim) {
    const Cast *cast = divider->cast;
    double least = resource_table[resource].most;
    for (const Group *group = cast->groups.items; group < LIST_END(cast->groups); group++) {
        double room = cast_total(cast, group, resource), claims = 0;
        const Member *own = NULL;
        for (const Member *member = group->members.items; member < LIST_END(group->members);
             member++) {
            const CastAsset *other = &cast->assets.items[member->asset];
            if (other->is_pinned && by_claim) room -= other->share.amounts.of[resource];
            claims += divider->histories[member->asset].claim;
            if (member->asset == asset) own = member;
        }
        if (own)
            least = fmin(least, by_claim ? room * divider->histories[asset].claim / claims
                                         : room / own->copies);
    }
    return (int)least;
}

/* Ample on each tick, so that the trial shows what the asset can use; and a likely number of
 * bytes, as there is no end to those. */
static Share opening_share(const Divider *divider, int asset, Storage storage) {
    const Terms *terms = &divider->cast->assets.items[asset].terms;
    Share share = {storage, .boundary = cast_boundary(divider->cast)};
    int *amounts = share.amounts.of;
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++) {
        int amount = min_int(room_for(divider, asset, resource, false),
                             resource_table[resource].console / 2);
        if (resource == RESOURCE_SIZE) amount = room_for(divider, asset, resource, true);
        if (resource == RESOURCE_VRAM && !(storage & STORAGE_STREAMED))
            amount = room_for(divider, asset, resource, true);
        amount = max_int(amount, resource_least_share(resource));
        if (terms->limits.of[resource] != UNSET) amount = terms->limits.of[resource];
        amounts[resource] = storage_uses(storage, resource) ? amount : 0;
    }
    int colors = terms->limits.of[RESOURCE_COLORS];
    amounts[RESOURCE_COLORS] =
        colors == UNSET ? max_int(room_for(divider, asset, RESOURCE_COLORS, true), 2 * BANK_SIZE)
                        : colors + 1;
    amounts[RESOURCE_COLORS] =
        min_int(round_up(amounts[RESOURCE_COLORS], BANK_SIZE), PALETTE_ENTRIES);
    return share;
}

/* Raises what a trial was refused for, even past the totals, so that an error can say what it would
 * take. Where that can go no higher, it raises all the rest. False if nothing can. */
static bool relax(Share *share, const Terms *terms, const Trial *refusal) {
    Amounts raised = share->amounts;
    bool has_risen = false;
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++) {
        if (terms->limits.of[resource] != UNSET || !storage_uses(share->storage, resource))
            continue;
        int amount = share->amounts.of[resource],
            hint = resource == refusal->limit ? refusal->needed : 0;
        raised.of[resource] = min_int(max_int(2 * amount + 1, min_int(hint, 16 * amount) * 5 / 4),
                                      resource_table[resource].most);
        has_risen |= raised.of[resource] > amount;
    }
    if (refusal->limit != NO_RESOURCE &&
        raised.of[refusal->limit] > share->amounts.of[refusal->limit])
        share->amounts.of[refusal->limit] = raised.of[refusal->limit];
    else
        share->amounts = raised;
    return has_risen;
}

static void open_storage(const Divider *divider, int asset, Storage storage) {
    History *history = &divider->histories[asset];
    const Terms *terms = &divider->cast->assets.items[asset].terms;
    Share share = opening_share(divider, asset, storage);
    if ((storage & STORAGE_8BPP) && cast_allows_ext_palettes(divider->cast, asset) &&
        terms->limits.of[RESOURCE_COLORS] == UNSET)
        share.amounts.of[RESOURCE_COLORS] = PALETTE_ENTRIES;
    for (int tries = 0; tries < MOST_OPENING_TRIES; tries++) {
        const Trial *trial = run_trial(divider, asset, &share);
        if (!cast_can_recolour(divider->cast, asset, &trial->share)) {
            history->count--;
            return;
        }
        if (trial->fits && !history->latest) history->latest = trial;
        if (trial->fits || !relax(&share, terms, trial)) return;
    }
}

static const Trial *opened(const History *history, Storage storage) {
    for (const Trial *trial = history->trials; trial < history->trials + history->count; trial++)
        if (trial->fits && trial->share.storage == storage) return trial;
    return NULL;
}

/* If 8bpp is clearly the worse when streamed, it will be in less room too, and with twice as much
 * to decode. Compression gives only bytes. */
static bool is_promising(const Divider *divider, int asset, Storage storage) {
    const History *history = &divider->histories[asset];
    const Trial *narrow = opened(history, STORAGE_STREAMED),
                *deep = opened(history, STORAGE_STREAMED | STORAGE_8BPP);
    if ((storage & STORAGE_8BPP) && narrow && deep &&
        deep->distortion >= narrow->distortion * clearly_worse)
        return false;
    const Trial *raw = opened(history, storage & ~STORAGE_COMPRESSED);
    return !(storage & STORAGE_COMPRESSED) || !raw ||
           (trial_fills(raw, RESOURCE_SIZE) && room_for(divider, asset, RESOURCE_DECODE, false));
}

static void open_asset(void *context, int index, const Worker *worker) {
    enum { COMPRESSED = STORAGE_STREAMED | STORAGE_COMPRESSED };
    static const Storage order[] = {
        STORAGE_STREAMED, STORAGE_STREAMED | STORAGE_8BPP, COMPRESSED, COMPRESSED | STORAGE_8BPP, 0,
        STORAGE_8BPP};
    (void)worker;
    const Divider *divider = context;
    int asset = divider->free.items[index];
    for (int i = 0; i < COUNT_OF(order); i++)
        if (terms_allow(&divider->cast->assets.items[asset].terms, order[i]) &&
            is_promising(divider, asset, order[i]))
            open_storage(divider, asset, order[i]);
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

static bool is_within(const Share *share, const Share *room) {
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        if (share->amounts.of[resource] > room->amounts.of[resource]) return false;
    return share->storage == room->storage;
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
        if (!trial->fits || !is_within(&trial->share, share) ||
            model_predict(&divider->models[asset], &trial->share) > hoped + negligible)
            continue;
        history->latest = trial;
        return;
    }
    const Trial *trial = run_trial(divider, asset, share);
    if (trial->fits) history->latest = trial;
}

static Merit merit_of_latest(const Divider *divider) {
    Merit merit = {0};
    for (int i = 0; i < divider->free.count; i++) {
        int asset = divider->free.items[i];
        const Trial *trial = divider->histories[asset].latest;
        divider->scratch[asset] = trial->share;
        merit.distortion +=
            merit_of_share(&divider->cast->assets.items[asset], &trial->share, trial->distortion);
    }
    merit.excess = cast_excess(divider->cast, divider->scratch);
    return merit;
}

/* Swaps in any earlier trial that does better, and keeps the result if it is the best so far. */
static void keep_best(Divider *divider) {
    Merit merit = merit_of_latest(divider);
    for (int i = 0; i < divider->free.count; i++) {
        History *history = &divider->histories[divider->free.items[i]];
        for (const Trial *trial = history->trials; trial < history->trials + history->count;
             trial++) {
            const Trial *before = history->latest;
            if (!trial->fits) continue;
            history->latest = trial;
            Merit swapped = merit_of_latest(divider);
            if (merit_is_better(swapped, merit))
                merit = swapped;
            else
                history->latest = before;
        }
    }
    if (!merit_is_better(merit, divider->best)) return;
    divider->best = merit;
    for (int i = 0; i < divider->cast->assets.count; i++)
        divider->histories[i].best = divider->histories[i].latest;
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

/* Goes on past the usual rounds only while nothing fits. */
static void run_rounds(Divider *divider, bool any_will_do) {
    for (int round = 0, tested = 0; round < MOST_ROUNDS && tested < count_trials(divider);
         round++) {
        bool fits = divider->best.excess == 0;
        if (fits && (any_will_do || round >= ROUNDS)) return;
        Merit hoped = propose(divider);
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

/* Whether the roomiest trial took all the bytes that it had. */
static bool lacks_bytes(const History *history) {
    const Trial *roomiest = history->best;
    for (const Trial *trial = history->trials; trial < history->trials + history->count; trial++)
        if (trial->fits && trial->share.storage == roomiest->share.storage &&
            trial->share.amounts.of[RESOURCE_SIZE] > roomiest->share.amounts.of[RESOURCE_SIZE])
            roomiest = trial;
    return trial_fills(roomiest, RESOURCE_SIZE);
}

static bool is_cramped(const History *history) {
    const Trial *best = history->best;
    for (const Trial *trial = history->trials; trial < history->trials + history->count; trial++)
        if (trial->fits && best->distortion > trial->distortion * good_enough) return true;
    return best->distortion > good_enough && lacks_bytes(history);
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
        if (is_cramped(history))
            *PUSH(arena, &division.cramped) =
                divider.cast->assets.items[divider.free.items[i]].name;
    }
    division.fits = merit_of_latest(&divider).excess == 0;
    return division;
}
