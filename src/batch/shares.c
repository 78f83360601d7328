#include "batch/shares.h"

#include "base/parallel.h"
#include "batch/pins.h"
#include "batch/trial_set.h"
#include "cast/shortage.h"

#include <string.h>

/* The work on one cast, and what that on all of them shares. */
typedef struct {
    Arena *arena;
    const Batch *batch;
    const BuildObserver *observer;
    Report *report;
    const char *lock_path;
    LockFile lock;

    Cast cast;
    TrialSet set; /* which has its tasks */
} Settling;

static void confirm_share(void *context, int index, const Worker *worker) {
    (void)worker;
    const Settling *settling = context;
    CastAsset *asset = &settling->cast.assets.items[index];
    if (!asset->is_pinned || !settling->set.trials[index]) return;
    Trial trial = trials_run(settling->set.trials[index], &asset->share);
    asset->is_pinned = trial.fits && share_equal(&trial.share, &asset->share);
}

/* An asset that must be converted again keeps its share only if it still fits it. */
static bool confirm_shares(Settling *settling) {
    TrialSet *set = &settling->set;
    bool *wanted = NEW_ARRAY(set->arena, bool, set->count);
    for (int i = 0; i < set->count; i++) {
        Task settled = *set->tasks[i];
        settled.shared.share = settling->cast.assets.items[i].share;
        wanted[i] = !settling->cast.assets.items[i].is_pinned || !task_is_current(&settled);
    }
    if (!trial_set_load(settling->arena, set, wanted)) return false;
    parallel_for(set->arena, set->threads, set->count, confirm_share, settling);
    return true;
}

static void give_shares(const TrialSet *set, const Share *shares) {
    for (int i = 0; i < set->count; i++) set->tasks[i]->shared.share = shares[i];
}

/* Whether all fits with the pinned assets' shares as they are. */
static bool divide_the_rest(Settling *settling) {
    const Cast *cast = &settling->cast;
    const Place place = {.file = settling->lock_path};
    bool has_pins = false;
    for (int i = 0; i < cast->assets.count; i++) has_pins |= cast->assets.items[i].is_pinned;
    if (!has_pins) return false;
    TrialRunner runner = trial_set_runner(&settling->set);
    Division division = divide(settling->set.arena, cast, &runner, false);
    if (!division.fits) {
        report_note(settling->report, &place,
                    "these shares no longer fit group \"%s\", so it is divided again",
                    cast->groups.items[0].name);
        return false;
    }
    give_shares(&settling->set, division.shares);
    if (division.cramped.count)
        report_warning(settling->report, &place,
                       "the other assets keep their shares, which leaves little for %s; build with "
                       "--divide to share again among all",
                       names_quoted(settling->set.arena, &division.cramped));
    return true;
}

static void fail_cast(Settling *settling, const Division *failed) {
    TrialSet *set = &settling->set;
    TrialRunner runner = trial_set_runner(set);
    const char *manifest = settling->batch->manifest;
    const char *cause = shortage_cause(set->arena, &settling->cast, failed);
    const char *remedy = shortage_remedies(set->arena, &settling->cast, failed, &runner);
    if (!remedy) remedy = trial_set_smaller_scales(set->arena, set, &settling->cast);
    const char *advice =
        remedy ? arena_printf(set->arena, "It fits %s", remedy) : "Show fewer assets at once";
    for (int i = 0; i < set->count; i++) set->tasks[i]->result->outcome = OUTCOME_FAILED;
    *PUSH(settling->arena, &set->tasks[0]->result->messages) = (s2s_message){
        .severity = S2S_ERROR,
        .kind = S2S_KIND_BUDGET,
        .file = manifest,
        .text = arena_printf(settling->arena, "%s: over budget: %s. %s", manifest, cause, advice)};
}

static bool divide_all(Settling *settling) {
    Cast *cast = &settling->cast;
    TrialSet *set = &settling->set;
    bool *everyone = NEW_ARRAY(set->arena, bool, set->count);
    for (int i = 0; i < set->count; i++) {
        cast->assets.items[i].is_pinned = false;
        everyone[i] = true;
    }
    if (!trial_set_load(settling->arena, set, everyone)) return false;
    const BuildObserver *observer = settling->observer;
    for (int i = 0; i < cast->groups.count && observer->dividing; i++)
        observer->dividing(observer->context, cast->groups.items[i].name);
    TrialRunner runner = trial_set_runner(set);
    Division division = divide(set->arena, cast, &runner, false);
    if (division.fits)
        give_shares(set, division.shares);
    else
        fail_cast(settling, &division);
    return true;
}

/* Like the steps above, it returns false if an asset could not be loaded. The cast must then be
 * gathered again, without that one. */
static bool settle_cast(Settling *settling, BatchCast gathered) {
    if (!gathered.tasks.count) return true;
    settling->cast = gathered.cast;
    settling->set = trial_set_create(settling->arena, gathered.tasks.items, gathered.tasks.count,
                                     parallel_threads(settling->batch->threads));
    pins_from_lock(settling->arena, &settling->lock, &settling->cast);
    bool is_settled =
        confirm_shares(settling) && (divide_the_rest(settling) || divide_all(settling));
    arena_destroy(settling->set.arena);
    return is_settled;
}

/* A file that says the same is left as it was saved, whatever its line endings. */
static bool write_lock(const Settling *settling, LockFile lock) {
    Bytes text = lock_encode(settling->arena, &lock),
          old = lock_encode(settling->arena, &settling->lock);
    if (!lock.assets.count || (text.size == old.size && !memcmp(text.data, old.data, old.size)))
        return true;
    return file_write(settling->arena, settling->lock_path, text, settling->report);
}

static bool has_totals(const Batch *batch) {
    for (int i = 0; i < batch->groups.count; i++)
        if (batch->groups.items[i].is_divided) return true;
    return false;
}

bool shares_settle(Arena *arena, const Batch *batch, Task *tasks, const BuildObserver *observer,
                   Report *report) {
    if (!has_totals(batch)) return true;
    Settling settling = {arena, batch, observer, report,
                         .lock_path = lock_path(arena, batch->manifest)};
    if (!batch->divides_again && !lock_read(arena, settling.lock_path, &settling.lock, report))
        return false;
    const int *links = casts_link(arena, batch);
    for (int number = 0; number < batch->groups.count; number++)
        while (!settle_cast(&settling, casts_gather(arena, batch, tasks, links, number))) continue;
    return batch->is_overruled ||
           write_lock(&settling, pins_to_lock(arena, batch, tasks, links, &settling.lock));
}
