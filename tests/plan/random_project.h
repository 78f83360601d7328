/* Spriter projects and flags made at random, and what must hold when any of them is converted. */
#ifndef TESTS_PLAN_RANDOM_PROJECT_H
#define TESTS_PLAN_RANDOM_PROJECT_H

#include "base/bytes.h"
#include "options/settings.h"

/* Where choices come from: a fuzzer's bytes while they last, and then a sequence from `seed`. */
typedef struct {
    Bytes bytes;
    uint32_t seed;
} Dice;

/* Writes the images that every project uses into a new folder, and returns it. */
const char *random_project_folder(Arena *arena);
void random_project_remove_folder(Arena *arena, const char *folder);

/* A project with fades to and from nothing, growth from scale 0, soft images, mirroring, bones,
 * sub-entities, tiny and huge scales, and sometimes pixel mode. */
Bytes random_project(Arena *arena, Dice *dice);

/* Any scale, target, effort and budget. */
Options random_options(Dice *dice);

#endif
