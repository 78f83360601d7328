/* Loops whose turns run on several threads, and locks. Every system has POSIX threads. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include "base/arena.h"

#include <pthread.h>

enum { PARALLEL_MAX_THREADS = 64 };

/* What a turn may use without a lock. Results must not depend on which worker ran which turn. */
typedef struct {
    int number;   /* from 0, below the thread count */
    Arena *arena; /* lives as long as the arena given to `parallel_for` */
} Worker;

typedef void ParallelTurn(void *context, int index, const Worker *worker);

/* `requested`, or the number of processors that this process may use when that is 0. */
int parallel_threads(int requested);

/* Calls `turn` for each index below `count`. If one unwinds, because memory runs out or the work
 * is cancelled, so does the caller. */
void parallel_for(Arena *arena, int threads, int count, ParallelTurn *turn, void *context);

/* Runs `here` on this thread and `beside` on a new one, and waits for both. Neither may unwind.
 * Returns 0, or an errno value if there is no thread to be had and so neither ran. */
int parallel_pair(void (*here)(void *context), void (*beside)(void *context), void *context);

typedef pthread_mutex_t Lock;
#define LOCK_INITIALIZER PTHREAD_MUTEX_INITIALIZER

/* Runs `work` while holding the lock, which is released even if memory runs out. */
void lock_during(Lock *lock, void (*work)(void *context), void *context);

#endif
