/* The flag that sets each limit, for messages. */
#ifndef CONVERT_LIMIT_FLAGS_H
#define CONVERT_LIMIT_FLAGS_H

#include "plan/plan.h"

typedef struct {
    const char *name;
    const char *subject; /* what it limits */
    size_t option;       /* where it is in BudgetOptions */
    int step;            /* the Budget's units to one of the flag's */
    int most;            /* that is ever advised */
} LimitFlag;

/* `limit` is not LIMIT_NONE or LIMIT_TARGET. */
const LimitFlag *limit_flag(Limit limit);

int *limit_option(Options *options, Limit limit);

/* The limit that holds back a tick's tiles is `--vram` unless that is the larger. */
Limit limit_as_flagged(const Budget *budget, Limit limit);

/* "--vram 64", with "the default " in front if nobody gave it. */
const char *limit_text(Arena *arena, const Options *options, const Budget *budget, Limit limit);

#endif
