#include "batch/trial_set.h"

#include "base/parallel.h"
#include "base/text.h"

enum { SCALE_DIGITS = 2, MOST_SCALE_PLACES = 4 };

typedef struct {
    TrialSet *set;
    const bool *wanted;
} Loading;

TrialSet trial_set_create(Arena *arena, Task **tasks, int count, int threads) {
    Arena *own = arena_child(arena);
    return (TrialSet){own, tasks, NEW_ARRAY(own, Trials *, count), count, threads};
}

static void start_trials(const TrialSet *set, int asset, const Character *character) {
    Options options = character->options;
    options.threads = set->threads;
    set->trials[asset] = trials_create(arena_child(set->arena), character->scene, &options,
                                       &set->tasks[asset]->terms);
}

static void load_one(void *context, int index, const Worker *worker) {
    const Loading *loading = context;
    Task *task = loading->set->tasks[index];
    if (!loading->wanted[index] || loading->set->trials[index] ||
        task->result->outcome == OUTCOME_FAILED)
        return;
    task_prepare(worker->arena, loading->set->arena, task);
    if (task->result->outcome != OUTCOME_FAILED)
        start_trials(loading->set, index, &task->character);
}

bool trial_set_load(Arena *lasting, TrialSet *set, const bool *wanted) {
    parallel_for(lasting, set->threads, set->count, load_one, &(Loading){set, wanted});
    for (int i = 0; i < set->count; i++)
        if (wanted[i] && !set->trials[i]) return false;
    return true;
}

static Trial run_trial(void *context, int asset, const Share *share) {
    return trials_run(((TrialSet *)context)->trials[asset], share);
}

static double measure_bulk(void *context, int asset) {
    return trials_bulk(((TrialSet *)context)->trials[asset]);
}

TrialRunner trial_set_runner(TrialSet *set) {
    return (TrialRunner){run_trial, measure_bulk, set, set->threads};
}

/* Rounded down to what a person would type. */
static double round_scale(double scale) {
    double unit =
        pow(10, clamp_int(SCALE_DIGITS - 1 - (int)floor(log10(scale)), 0, MOST_SCALE_PLACES));
    return fmax(floor(scale * unit), 1) / unit;
}

typedef struct {
    TrialSet *smaller;
    double factor;
    Buffer *scales;
} Shrinking;

static bool shrink(void *context, Report *report) {
    const Shrinking *shrinking = context;
    for (int i = 0; i < shrinking->smaller->count; i++) {
        const Task *task = shrinking->smaller->tasks[i];
        Options options = task->character.options;
        options.scale = round_scale(task->character.scene->scale * shrinking->factor);
        options.height = 0;
        options.scale_is_default = false;
        Character character;
        if (!character_prepare(shrinking->smaller->arena, task->character.project, &options,
                               &character, report))
            return false;
        start_trials(shrinking->smaller, i, &character);
        buffer_printf(shrinking->scales, "%s%s for %s", i ? ", " : "",
                      text_from_number(options.scale, MOST_SCALE_PLACES).text, task->asset->name);
    }
    return true;
}

const char *trial_set_smaller_scales(Arena *arena, const TrialSet *set, const Cast *cast) {
    static const double factors[] = {0.8, 0.6, 0.4, 0.25, 0.1};
    for (int i = 0; i < COUNT_OF(factors); i++) {
        TrialSet smaller = trial_set_create(set->arena, set->tasks, set->count, set->threads);
        Buffer scales = {.arena = arena};
        bool is_posed = attempt_quietly(shrink, &(Shrinking){&smaller, factors[i], &scales});
        TrialRunner runner = trial_set_runner(&smaller);
        bool fits = is_posed && divide(smaller.arena, cast, &runner, true).fits;
        arena_destroy(smaller.arena);
        if (fits) return arena_printf(arena, "with \"scale\": %s", buffer_text(&scales));
    }
    return NULL;
}
