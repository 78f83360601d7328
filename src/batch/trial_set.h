/* Trials of a cast's assets, each of which is loaded only if it is needed. */
#ifndef BATCH_TRIAL_SET_H
#define BATCH_TRIAL_SET_H

#include "batch/task.h"
#include "cast/divide.h"

typedef struct {
    Arena *arena;    /* holds the scenes, and may be destroyed once the shares are known */
    Task **tasks;    /* for each asset of the cast */
    Trials **trials; /* the same; NULL until it is loaded */
    int count, threads;
} TrialSet;

TrialSet trial_set_create(Arena *arena, Task **tasks, int count, int threads);

/* Loads those that are `wanted`. Returns false if one of them failed; its task then has the
 * messages, in `lasting`. */
bool trial_set_load(Arena *lasting, TrialSet *set, const bool *wanted);

TrialRunner trial_set_runner(TrialSet *set);

/* The largest of a few smaller sizes at which the cast fits, as "with ..."; or NULL. All the assets
 * must be loaded. */
const char *trial_set_smaller_scales(Arena *arena, const TrialSet *set, const Cast *cast);

#endif
