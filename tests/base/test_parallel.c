/* The thread pool. */
#include "../format/support.h"
#include "base/parallel.h"

#include <sched.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 4, TURNS = 200, PATIENCE_SECONDS = 20 };

/* Plain numbers, so that ThreadSanitizer sees if two threads share one. */
typedef struct {
    int by_turn[TURNS], by_worker[THREADS];
} Tally;

static void count_turn(void *context, int index, const Worker *worker) {
    Tally *tally = context;
    tally->by_turn[index] += *NEW(worker->arena, int) + 1;
    tally->by_worker[worker->number]++;
}

static void run_inner_loop(void *context, int index, const Worker *worker) {
    Arena *scratch = arena_child(worker->arena);
    parallel_for(scratch, THREADS, TURNS, count_turn, (Tally *)context + index);
    arena_destroy(scratch);
}

static void nested_loops_take_each_turn_once(void **state) {
    Tally *tallies = NEW_ARRAY(*state, Tally, TURNS);
    parallel_for(*state, THREADS, TURNS, run_inner_loop, tallies);
    for (const Tally *tally = tallies; tally < tallies + TURNS; tally++) {
        int total = 0;
        for (int i = 0; i < THREADS; i++) total += tally->by_worker[i];
        assert_int_equal(total, TURNS);
        for (int i = 0; i < TURNS; i++) assert_int_equal(tally->by_turn[i], 1);
    }
}

/* Returns only once every thread is in a turn. */
static void meet(void *context, int index, const Worker *worker) {
    (void)index, (void)worker;
    atomic_int *present = context;
    for (++*present; *present < THREADS;) sched_yield();
}

static bool all_threads_meet(Arena *arena) {
    atomic_int present = 0;
    alarm(PATIENCE_SECONDS);
    parallel_for(arena, THREADS, THREADS, meet, &present);
    alarm(0);
    return present == THREADS;
}

static void turns_run_at_once_even_after_a_fork(void **state) {
    assert_true(all_threads_meet(*state));
    pid_t child = fork();
    if (!child) _exit(!all_threads_meet(*state));
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static void ask_too_much(void *arena) {
    arena_alloc(arena, SIZE_MAX, 2);
}

static void fail_under_a_lock(void *lock, int index, const Worker *worker) {
    (void)index;
    lock_during(lock, ask_too_much, worker->arena);
}

static void run_failing_loop(void *arena) {
    static Lock lock = LOCK_INITIALIZER;
    parallel_for(arena, THREADS, TURNS, fail_under_a_lock, &lock);
}

static void a_shortage_of_memory_reaches_the_caller(void **state) {
    for (int i = 0; i < 2; i++) assert_false(arena_guard(run_failing_loop, *state));
    assert_true(all_threads_meet(*state));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(turns_run_at_once_even_after_a_fork),
        ARENA_TEST(nested_loops_take_each_turn_once),
        ARENA_TEST(a_shortage_of_memory_reaches_the_caller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
