/* A loop whose turns run on several threads. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include "base/arena.h"

enum { PARALLEL_MAX_THREADS = 64 };

/* What a turn may use without a lock. Results must not depend on which worker ran which turn. */
typedef struct {
    int number;   /* from 0, below the thread count */
    Arena *arena; /* lives as long as the arena given to `parallel_for` */
} Worker;

typedef void ParallelTurn(void *context, int index, const Worker *worker);

/* `requested`, or the number of processors that this process may use when that is 0. */
int parallel_threads(int requested);

/* Calls `turn` for each index below `count`. If memory runs out in one, the caller unwinds. */
void parallel_for(Arena *arena, int threads, int count, ParallelTurn *turn, void *context);

#endif
