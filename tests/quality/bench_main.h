/* The `main` of a benchmark that is run as `PROGRAM PROJECT [SCALE]`. */
#ifndef TESTS_QUALITY_BENCH_MAIN_H
#define TESTS_QUALITY_BENCH_MAIN_H

#include "job/character.h"

/* `character` is prepared with the default options, and not yet converted. */
typedef bool BenchTable(Arena *arena, Character character, Report *report);

int bench_main(int argc, char **argv, BenchTable *print_table);

#endif
