#include "batch/build.h"

#include "base/file.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "base/system.h"
#include "batch/casts.h"
#include "batch/headers.h"
#include "batch/shares.h"
#include "batch/sharing.h"

#include <stdatomic.h>

enum { LOCK_POLL_NANOSECONDS = 20000000 };

typedef struct {
    Arena *arena;
    const Batch *batch;
    const BuildObserver *observer;
    Report *report;
    Cache cache;
    Task *tasks;
    const AssetResult *results;
    LIST(Task *) due; /* those to convert, and those that have failed already */
    atomic_int done;
    Lock observer_lock;
    bool succeeded;
} Build;

static void survey_one(void *context, int index, const Worker *worker) {
    Build *build = context;
    task_survey(worker->arena, &build->tasks[index]);
}

typedef struct {
    Build *build;
    const Task *task;
} Finished;

static void announce(void *context) {
    Build *build = ((Finished *)context)->build;
    const Task *task = ((Finished *)context)->task;
    const BuildObserver *observer = build->observer;
    int done = ++build->done;
    if (observer->finished)
        observer->finished(observer->context, task->asset, task->result, done, build->due.count);
}

static void pass_on_progress(void *context, double fraction) {
    const Build *build = context;
    progress_reach(build->observer->progress, (build->done + fraction) / build->due.count);
}

static void convert_one(void *context, int index, const Worker *worker) {
    Build *build = context;
    Task *task = build->due.items[index];
    /* Worker 0 is the thread that began the build. */
    if (!worker->number)
        task->progress =
            arena_copy(worker->arena, &(Progress){pass_on_progress, build, 0}, 1, sizeof(Progress));
    if (task->result->outcome == OUTCOME_PENDING) task_convert(worker->arena, task);
    lock_during(&build->observer_lock, announce, &(Finished){build, task});
}

static void choose_due(Build *build) {
    for (Task *task = build->tasks; task < build->tasks + build->batch->assets.count; task++) {
        if (task->result->outcome == OUTCOME_PENDING && task_is_current(task))
            *task->result = (AssetResult){OUTCOME_UNCHANGED, task->memory.cost, task->warnings,
                                          task->treatments};
        else
            *PUSH(build->arena, &build->due) = task;
    }
}

static void sweep_folders(Build *build) {
    Arena *scratch = arena_child(build->arena);
    Names folders = {0};
    *PUSH(scratch, &folders) = build->cache.folder;
    for (int i = 0; i < build->due.count; i++) {
        Names paths =
            character_output_paths(scratch, &build->due.items[i]->asset->settings.outputs);
        for (int j = 0; j < paths.count; j++) {
            const char *folder = path_folder(scratch, path_destination(scratch, paths.items[j]));
            if (names_find(&folders, folder) < 0) *PUSH(scratch, &folders) = folder;
        }
    }
    for (int i = 0; i < folders.count; i++) file_sweep(scratch, folders.items[i]);
    arena_destroy(scratch);
}

/* It asks again and again, because a wait in the system could not be cancelled. */
static void wait_for_folder(Build *build) {
    const BuildObserver *observer = build->observer;
    if (cache_lock(&build->cache)) return;
    if (observer->waiting) observer->waiting(observer->context, build->batch->output_folder);
    while (!cache_lock(&build->cache)) {
        progress_reach(observer->progress, 0);
        system_sleep(LOCK_POLL_NANOSECONDS);
    }
}

static void run_phases(void *context) {
    Build *build = context;
    const Batch *batch = build->batch;
    wait_for_folder(build);
    progress_reach(build->observer->progress, 0);
    int threads = parallel_threads(batch->threads);
    parallel_for(build->arena, threads, batch->assets.count, survey_one, build);
    for (int pack = 0; pack < batch->pack_count; pack++) share_scale(batch, build->tasks, pack);
    for (int group = 0; group < batch->groups.count; group++)
        if (!share_palette(build->arena, batch, build->tasks, group, build->report)) return;
    if (!shares_settle(build->arena, batch, build->tasks, build->observer, build->report)) return;
    choose_due(build);
    sweep_folders(build);
    /* With fewer assets than threads, each conversion can use several. */
    for (int i = 0; i < build->due.count; i++)
        build->due.items[i]->threads = max_int(threads / build->due.count, 1);
    parallel_for(build->arena, threads, build->due.count, convert_one, build);
    progress_reach(build->observer->progress, 1);
    build->succeeded = casts_check(build->arena, batch, build->results, build->report) &&
                       headers_write(build->arena, batch, build->results, build->report);
}

const AssetResult *batch_build(Arena *arena, const Batch *batch, const BuildObserver *observer,
                               Report *report) {
    int count = batch->assets.count;
    AssetResult *results = NEW_ARRAY(arena, AssetResult, count);
    Build build = {arena,
                   batch,
                   observer,
                   report,
                   .tasks = NEW_ARRAY(arena, Task, count),
                   .results = results,
                   .observer_lock = LOCK_INITIALIZER};
    for (int i = 0; i < count; i++)
        build.tasks[i] =
            (Task){batch, &build.cache, &batch->assets.items[i], &results[i], .threads = 1};
    if (!cache_prepare(arena, batch->output_folder, &build.cache, report)) return NULL;
    bool finished = arena_guard(run_phases, &build);
    cache_unlock(&build.cache);
    if (!finished) arena_exhausted();
    return build.succeeded ? results : NULL;
}

GroupUsage batch_group_usage(Arena *arena, const Group *group, const AssetResult *results) {
    Usage *usages = NEW_ARRAY(arena, Usage, group->members.count);
    for (int i = 0; i < group->members.count; i++) {
        const AssetResult *result = &results[group->members.items[i].asset];
        if (result->outcome != OUTCOME_FAILED) usages[i] = result->cost.usage;
    }
    return group_usage(arena, group, usages);
}

bool batch_group_is_whole(const Group *group, const AssetResult *results) {
    for (int i = 0; i < group->members.count; i++)
        if (results[group->members.items[i].asset].outcome == OUTCOME_FAILED) return false;
    return true;
}
