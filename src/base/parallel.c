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
#ifdef __GLIBC__
    cpu_set_t allowed;
    bool is_steered; /* its threads start without one of the allowed processors */
#endif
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

/* Linux often queues a new thread behind its creator for longer than a whole loop takes. So it
 * starts on any other processor, and may then go where it likes. */
static void steer_away(Loop *loop, pthread_attr_t *attributes) {
#ifdef __GLIBC__
    int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof loop->allowed, &loop->allowed)) return;
    cpu_set_t others = loop->allowed;
    CPU_CLR(here, &others);
    loop->is_steered =
        CPU_COUNT(&others) && !pthread_attr_setaffinity_np(attributes, sizeof others, &others);
#else
    (void)loop, (void)attributes;
#endif
}

static void *run_on_thread(void *context) {
#ifdef __GLIBC__
    const Loop *loop = ((Runner *)context)->loop;
    if (loop->is_steered) sched_setaffinity(0, sizeof loop->allowed, &loop->allowed);
#endif
    return run(context);
}

/* Returns how many runners there are then. One that cannot start is no error: the others take its
 * turns. */
static int start_threads(Runner *runners, int wanted) {
    pthread_attr_t attributes;
    if (wanted < 2 || pthread_attr_init(&attributes)) return 1;
    steer_away(runners->loop, &attributes);
    int started = 1;
    while (started < wanted &&
           !pthread_create(&runners[started].thread, &attributes, run_on_thread, &runners[started]))
        started++;
    pthread_attr_destroy(&attributes);
    return started;
}

void parallel_for(Arena *arena, int threads, int count, ParallelTurn *turn, void *context) {
    Loop loop = {.turn = turn, .context = context, .count = count};
    Runner runners[PARALLEL_MAX_THREADS];
    threads = clamp_int(min_int(threads, count), 1, PARALLEL_MAX_THREADS);
    runners[0] = (Runner){.loop = &loop, .worker = {0, arena_child(arena)}};
    for (int i = 1; i < threads; i++)
        runners[i] = (Runner){.loop = &loop, .worker = {i, arena_child(arena)}};
    int started = start_threads(runners, threads);
    run(&runners[0]);
    for (int i = 1; i < started; i++) pthread_join(runners[i].thread, NULL);
    if (loop.exhausted) arena_exhausted();
}
