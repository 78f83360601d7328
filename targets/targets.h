/* The engines that `--target` can name. */
#ifndef TARGETS_TARGETS_H
#define TARGETS_TARGETS_H

#include "convert/target.h"

extern const Target ds_target;   /* this project's player */
extern const Target geds_target; /* libgeds */

static inline const Target *target_for(const Options *options) {
    return options->target == TARGET_GEDS ? &geds_target : &ds_target;
}

#endif
