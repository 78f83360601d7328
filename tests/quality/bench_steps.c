/* Whether more budget is ever worse: the score along small steps of each limit, as a Markdown
 * table.
 *
 *     bench_steps PROJECT...
 */
#include "measure.h"

#include "base/maths.h"
#include "base/paths.h"
#include "base/report.h"

#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 8 };
#define NOTICEABLE_DB 0.3

typedef struct {
    const char *flags; /* which end with the limit */
    int values[STEPS];
} Chain;

/* Each starts at about the least that a character can do with, where the search is least sure. */
static const Chain chains[] = {
    {"--height 96 --no-stream --vram", {16, 18, 21, 25, 30, 38, 48, 64}},
    {"--height 96 --size", {36, 42, 50, 60, 75, 100, 140, 200}},
    {"--height 96 --size 160 --objs", {6, 7, 8, 10, 12, 16, 24, 40}},
    {"--height 96 --no-stream --matrices", {0, 1, 2, 3, 4, 6, 9, 16}},
    {"--height 96 --no-stream --line-cycles", {260, 300, 350, 420, 500, 620, 800, 1062}},
    {"--height 96 --stream --size 200 --upload", {5, 6, 7, 8, 9, 11, 13, 16}},
    {"--height 160 --upload 32 --size", {90, 104, 120, 140, 170, 220, 300, 400}},
};

typedef struct {
    int steps, falls, refusals;
    double furthest_fall;
} Tally;

/* Minus infinity if it is refused. */
static double score_with(Arena *arena, const char *path, const char *flags) {
    s2s_report *report = s2s_report_create();
    s2s_sprite *sprite = try_convert(arena, path, arena_printf(arena, "%s --score", flags), report);
    if (!sprite && report_first_error(report) != S2S_KIND_BUDGET) {
        fprintf(stderr, "%s\n", s2s_report_message(report, s2s_report_count(report) - 1)->text);
        exit(EXIT_FAILURE);
    }
    double score = sprite ? s2s_sprite_score(sprite, S2S_ALL_ANIMATIONS, S2S_SCORE_DB) : -INFINITY;
    s2s_sprite_destroy(sprite);
    s2s_report_destroy(report);
    return score;
}

/* A step is held to the best of all the smaller budgets. */
static void count_step(Tally *tally, double best, double score) {
    if (isinf(best)) return;
    tally->steps++;
    tally->refusals += isinf(score) != 0;
    if (isinf(score)) return;
    tally->falls += best - score > NOTICEABLE_DB;
    tally->furthest_fall = fmax(tally->furthest_fall, best - score);
}

static void print_chain(Arena *arena, const char *path, const Chain *chain, Tally *tally) {
    printf("| %s | `%s` %d to %d |", path_name(path), chain->flags, chain->values[0],
           chain->values[STEPS - 1]);
    double best = -INFINITY;
    for (int i = 0; i < STEPS; i++) {
        double score =
            score_with(arena, path, arena_printf(arena, "%s %d", chain->flags, chain->values[i]));
        printf(" %s", isinf(score) ? "refused" : arena_printf(arena, "%.1f", score));
        count_step(tally, best, score);
        best = fmax(best, score);
    }
    puts(" |");
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: bench_steps PROJECT...\n", stderr);
        return 2;
    }
    Arena *arena = arena_create();
    if (!arena) return EXIT_FAILURE;
    Tally tally = {0};
    puts("| Project | Flags | dB |\n|---|---|---|");
    for (int p = 1; p < argc; p++)
        for (int c = 0; c < COUNT_OF(chains); c++) print_chain(arena, argv[p], &chains[c], &tally);
    printf("\nOf %d steps, %d were refused and %d lost over %.1f dB; the most lost was %.2f dB\n",
           tally.steps, tally.refusals, tally.falls, NOTICEABLE_DB, tally.furthest_fall);
    arena_destroy(arena);
    return EXIT_SUCCESS;
}
