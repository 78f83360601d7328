/* The slowest answers over a grid of heights and budgets, as a Markdown table. A refusal is an
 * answer too. Times are processor time, on one thread, and include reading the project.
 *
 *     bench_budgets PROJECT...
 */
#include "measure.h"

#include "base/maths.h"
#include "base/paths.h"
#include "base/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROWS_SHOWN = 12 };

static const int heights[] = {48, 96, 160};

/* From loose to hopeless, with each limit binding somewhere. */
static const char *const budgets[] = {
    "",
    "--budget full --stream --size 4096",
    "--size 1024",
    "--stream --size 64",
    "--stream --upload 2",
    "--characters 8 --bpp 4 --vram 16 --no-stream",
    "--characters 8 --bpp 4 --vram 16 --size 1024 --matrices 1",
    "--objs 2 --line-cycles 100",
    "--vram 1 --size 2",
    "--target geds",
    "--auto",
    "--auto --matrices 1 --upload 12",
    "--bpp auto --line-cycles 150 --upload 32",
};

typedef struct {
    const char *path, *flags;
    double seconds;
    s2s_kind refusal;
} Trial;

static Trial run_trial(Arena *arena, const char *path, const char *flags) {
    s2s_report *report = s2s_report_create();
    clock_t start = clock();
    s2s_sprite *sprite =
        try_convert(arena, path, arena_printf(arena, "%s --jobs 1", flags), report);
    Trial trial = {path, flags, (double)(clock() - start) / CLOCKS_PER_SEC,
                   report_first_error(report)};
    if (!sprite && trial.refusal != S2S_KIND_BUDGET && trial.refusal != S2S_KIND_LIMIT) {
        fprintf(stderr, "%s\n", s2s_report_message(report, s2s_report_count(report) - 1)->text);
        exit(EXIT_FAILURE);
    }
    s2s_sprite_destroy(sprite);
    s2s_report_destroy(report);
    return trial;
}

static int slowest_first(const void *a, const void *b) {
    double first = ((const Trial *)a)->seconds, second = ((const Trial *)b)->seconds;
    return (first < second) - (first > second);
}

static void print_trials(Trial *trials, int count) {
    qsort(trials, (size_t)count, sizeof *trials, slowest_first);
    int refused = 0;
    for (int i = 0; i < count; i++) refused += trials[i].refusal != S2S_KIND_NONE;
    printf("%d conversions, of which %d were refused; the median took %.2f s\n\n", count, refused,
           trials[count / 2].seconds);
    puts("| Seconds | Project | Flags | Answer |\n|--:|---|---|---|");
    for (int i = 0; i < min_int(count, ROWS_SHOWN); i++)
        printf("| %.2f | %s | `%s` | %s |\n", trials[i].seconds, path_name(trials[i].path),
               trials[i].flags, trials[i].refusal ? "refused" : "converted");
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: bench_budgets PROJECT...\n", stderr);
        return 2;
    }
    Arena *arena = arena_create();
    if (!arena) return EXIT_FAILURE;
    LIST(Trial) trials = {0};
    for (int p = 1; p < argc; p++)
        for (int h = 0; h < COUNT_OF(heights); h++)
            for (int b = 0; b < COUNT_OF(budgets); b++) {
                const char *flags = arena_printf(arena, "--height %d%s%s", heights[h],
                                                 *budgets[b] ? " " : "", budgets[b]);
                *PUSH(arena, &trials) = run_trial(arena, argv[p], flags);
            }
    print_trials(trials.items, trials.count);
    arena_destroy(arena);
    return EXIT_SUCCESS;
}
