/* Builds 100 distinct characters: on one core, on two, and again with nothing changed.
 *
 * Each is the example with its colours mixed differently, in files of its own. */
#include "program.h"

#include "base/maths.h"
#include "base/paths.h"
#include "exporters/png/png.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CHARACTERS = 100, RUNS = 3 };

typedef struct {
    double seconds, megabytes;
} Cost;

static uint8_t blend(int from, int to, int percent) {
    return (uint8_t)(from + (to - from) * percent / 100);
}

static void write_character(const char *example, const Names *images, int number) {
    Arena *lasting = test_arena;
    test_arena = arena_child(lasting);
    write_bytes(FORMAT("art/%02d/fenn.scml", number), read_bytes(FORMAT("%s/fenn.scml", example)));
    for (int i = 0; i < images->count; i++) {
        Image image = read_image(FORMAT("%s/everyday/%s", example, images->items[i]));
        for (Rgba *at = image.pixels; at < image.pixels + image.width * image.height; at++)
            *at = (Rgba){blend(at->r, at->b, number), blend(at->g, at->r, number),
                         blend(at->b, at->g, number), at->a};
        write_bytes(FORMAT("art/%02d/everyday/%s", number, images->items[i]),
                    encode_png(test_arena, image));
    }
    arena_destroy(test_arena);
    test_arena = lasting;
}

static void keep_to_cores(int wanted) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores)) _exit(1);
    for (int core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &cores) && wanted-- <= 0) CPU_CLR(core, &cores);
    if (sched_setaffinity(0, sizeof cores, &cores)) _exit(1);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static Cost time_build(int cores) {
    const char *program = getenv("SCML2SPR"), *output = FORMAT("out%d", cores);
    double start = now();
    pid_t child = fork();
    if (!child) {
        keep_to_cores(cores);
        if (program) execl(program, program, "build", "art", "-q", "-o", output, (char *)NULL);
        _exit(1);
    }
    int status = 0;
    struct rusage usage = {0};
    assert_int_equal(wait4(child, &status, 0, &usage), child);
    assert_int_equal(status, 0);
    return (Cost){now() - start, (double)usage.ru_maxrss / 1024};
}

static void keep_best(Cost *best, Cost cost) {
    if (best->seconds == 0 || cost.seconds < best->seconds) best->seconds = cost.seconds;
    best->megabytes = fmax(best->megabytes, cost.megabytes);
}

static void build_a_hundred(void **state) {
    (void)state;
    const char *example = FORMAT("%s/examples/character", getenv("SCML2SPR_SOURCE"));
    Names images = {0};
    assert_null(path_list_folder(test_arena, FORMAT("%s/everyday", example), &images));
    for (int i = 0; i < CHARACTERS; i++) write_character(example, &images, i);
    Cost one = {0}, two = {0}, again = {0};
    for (int i = 0; i < RUNS; i++) {
        succeed("rm -rf out1 out2");
        keep_best(&one, time_build(1));
        keep_best(&two, time_build(2));
        keep_best(&again, time_build(2));
        succeed("diff -r -x .scml2spr-cache out1 out2");
    }
    printf("%d characters; the best time and the worst peak memory of %d runs\n", CHARACTERS, RUNS);
    printf("one core         %7.3f s  %4.0f MB\n", one.seconds, one.megabytes);
    printf("two cores        %7.3f s  %4.0f MB  %.2f times as fast\n", two.seconds, two.megabytes,
           one.seconds / two.seconds);
    printf("nothing changed  %7.3f s  %4.0f MB  %.2f%% of the time on two cores\n", again.seconds,
           again.megabytes, 100 * again.seconds / two.seconds);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(build_a_hundred)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
