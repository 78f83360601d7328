#include "base/parallel.h"

#include "base/maths.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct {
    ParallelTurn *turn;
    void *context;
    int count;
    atomic_int next;
    atomic_bool exhausted;
} Loop;

typedef struct {
    Loop *loop;
    Worker worker;
    pthread_t thread;
} Runner;

static int usable_processors(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed)) return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

int parallel_threads(int requested) {
    return clamp_int(requested > 0 ? requested : usable_processors(), 1, PARALLEL_MAX_THREADS);
}

static void take_turns(void *context) {
    Runner *runner = context;
    Loop *loop = runner->loop;
    for (int index; !loop->exhausted && (index = loop->next++) < loop->count;)
        loop->turn(loop->context, index, &runner->worker);
}

static void *run(void *context) {
    Runner *runner = context;
    if (!arena_guard(take_turns, runner)) runner->loop->exhausted = true;
    return NULL;
}

void parallel_for(Arena *arena, int threads, int count, ParallelTurn *turn, void *context) {
    Loop loop = {.turn = turn, .context = context, .count = count};
    Runner runners[PARALLEL_MAX_THREADS];
    threads = clamp_int(min_int(threads, count), 1, PARALLEL_MAX_THREADS);
    runners[0] = (Runner){.loop = &loop, .worker = {0, arena_child(arena)}};
    for (int i = 1; i < threads; i++)
        runners[i] = (Runner){.loop = &loop, .worker = {i, arena_child(arena)}};
    /* A thread that cannot start is no error: the others take its turns. */
    int started = 1;
    while (started < threads &&
           !pthread_create(&runners[started].thread, NULL, run, &runners[started]))
        started++;
    run(&runners[0]);
    for (int i = 1; i < started; i++) pthread_join(runners[i].thread, NULL);
    if (loop.exhausted) arena_exhausted();
}
