/* One pool of threads serves every loop, also those that start inside another's turn. The caller
 * takes turns too, so a loop ends even if no thread of the pool ever comes to help. */
#include "base/parallel.h"

#include "base/cancel.h"
#include "base/maths.h"
#include "base/system.h"

#include <stdatomic.h>

typedef struct Loop {
    ParallelTurn *turn;
    void *context;
    int count;
    CancelScope *scope; /* the caller's */
    atomic_int next_turn;
    atomic_bool exhausted;
    Worker workers[PARALLEL_MAX_THREADS];
    /* The pool's lock guards the rest. */
    int vacancies, helpers;
    struct Loop *next;
} Loop;

typedef struct {
    Lock lock;
    pthread_cond_t loop_opened, helper_left;
    Loop *loops;
    int threads, threads_wanted;
} Pool;

#define EMPTY_POOL                                                                                 \
    { LOCK_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER, NULL, 0, 0 }
static Pool pool = EMPTY_POOL;

static atomic_uint loops_opened; /* it changes only under the pool's lock */

typedef struct {
    Loop *loop;
    const Worker *worker;
} Share;

int parallel_threads(int requested) {
    return clamp_int(requested > 0 ? requested : system_processors(), 1, PARALLEL_MAX_THREADS);
}

static void take_turns(void *context) {
    const Share *share = context;
    Loop *loop = share->loop;
    for (int index; !loop->exhausted && (index = loop->next_turn++) < loop->count;) {
        cancel_check();
        loop->turn(loop->context, index, share->worker);
    }
}

static void work_on(Loop *loop, int worker) {
    CancelScope *own = cancel_enter(loop->scope);
    if (!arena_guard(take_turns, &(Share){loop, &loop->workers[worker]})) loop->exhausted = true;
    cancel_enter(own);
}

/* Call it with the pool's lock held. Waking a thread takes as long as a short loop does, so it
 * stays awake for about a millisecond first. */
static void await_loop(void) {
    enum { YIELDS = 2000 };
    unsigned seen = loops_opened;
    pthread_mutex_unlock(&pool.lock);
    for (int i = 0; i < YIELDS && loops_opened == seen; i++) system_yield();
    pthread_mutex_lock(&pool.lock);
    if (loops_opened == seen) pthread_cond_wait(&pool.loop_opened, &pool.lock);
}

static _Noreturn void *help_for_ever(void *unused) {
    (void)unused;
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        Loop *loop = pool.loops;
        while (loop && !loop->vacancies) loop = loop->next;
        if (!loop) {
            await_loop();
            continue;
        }
        int worker = loop->vacancies--;
        loop->helpers++;
        pthread_mutex_unlock(&pool.lock);
        work_on(loop, worker);
        pthread_mutex_lock(&pool.lock);
        if (!--loop->helpers) pthread_cond_broadcast(&pool.helper_left);
    }
}

/* The child of a fork has none of the threads. */
static void empty_pool(void) {
    pool = (Pool)EMPTY_POOL;
}

static void open_loop(Loop *loop, int helpers) {
    pthread_mutex_lock(&pool.lock);
    loop->vacancies = helpers;
    loop->next = pool.loops;
    pool.loops = loop;
    loops_opened++;
    pool.threads_wanted += helpers;
    for (pthread_t thread; pool.threads < pool.threads_wanted; pool.threads++) {
        if (pthread_create(&thread, NULL, help_for_ever, NULL)) break;
        system_move_away(thread);
        pthread_detach(thread);
        if (!pool.threads) system_after_fork(empty_pool);
    }
    pthread_mutex_unlock(&pool.lock);
    for (int i = 0; i < helpers; i++) pthread_cond_signal(&pool.loop_opened);
}

static void close_loop(Loop *loop, int helpers) {
    pthread_mutex_lock(&pool.lock);
    Loop **link = &pool.loops;
    while (*link != loop) link = &(*link)->next;
    *link = loop->next;
    while (loop->helpers) pthread_cond_wait(&pool.helper_left, &pool.lock);
    pool.threads_wanted -= helpers;
    pthread_mutex_unlock(&pool.lock);
}

void parallel_for(Arena *arena, int threads, int count, ParallelTurn *turn, void *context) {
    Loop loop = {.turn = turn, .context = context, .count = count, .scope = cancel_scope()};
    int helpers = clamp_int(min_int(threads, count), 1, PARALLEL_MAX_THREADS) - 1;
    for (int i = 0; i <= helpers; i++) loop.workers[i] = (Worker){i, arena_child(arena)};
    if (helpers) open_loop(&loop, helpers);
    work_on(&loop, 0);
    if (helpers) close_loop(&loop, helpers);
    if (loop.exhausted) arena_exhausted();
}

typedef struct {
    void (*work)(void *context);
    void *context;
} Call;

static void *make_call(void *context) {
    const Call *call = context;
    call->work(call->context);
    return NULL;
}

int parallel_pair(void (*here)(void *context), void (*beside)(void *context), void *context) {
    Call call = {beside, context};
    pthread_t thread;
    int error = pthread_create(&thread, NULL, make_call, &call);
    if (error) return error;
    here(context);
    return pthread_join(thread, NULL);
}

void lock_during(Lock *lock, void (*work)(void *context), void *context) {
    pthread_mutex_lock(lock);
    bool finished = arena_guard(work, context);
    pthread_mutex_unlock(lock);
    if (!finished) arena_exhausted();
}
