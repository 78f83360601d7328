/* Spriter projects of different kinds, drawn by formula, so that no one character decides. */
#ifndef TESTS_QUALITY_RIGS_H
#define TESTS_QUALITY_RIGS_H

#include "base/arena.h"

typedef enum {
    RIG_FIGURE, /* shaded limbs that swing on a chain of bones */
    RIG_PUFF,   /* soft discs that spread, grow and fade */
    RIG_PIXELS, /* pixel art in a few colours, which slides and turns */
    RIG_GIANT   /* limbs larger than any OBJ, which sway and stretch */
} RigKind;

/* Writes the project and its images into `folder`. Returns the project's path, or NULL. */
const char *rig_write(Arena *arena, RigKind kind, const char *folder);

#endif
