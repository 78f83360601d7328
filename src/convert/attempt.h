/* Searching for tactics under which a scene fits: degrading before refusing. */
#ifndef CONVERT_ATTEMPT_H
#define CONVERT_ATTEMPT_H

#include "base/bytes.h"
#include "plan/plan.h"

/* One plan, carried through to the bytes of a file. */
typedef struct {
    Arena *arena; /* owns the rest */
    Overrun over; /* no limit if it fits; otherwise only `budget` is set */
    Budget budget;
    Tactics tactics;
    double error;  /* as `measure_error` gives it */
    double forced; /* the share of the shots that had to be baked */
    int picture_bytes;
    Packed packed;
    Bytes spr;
} Attempt;

/* What all attempts on a scene share: a Plan with only its inputs set. */
Plan attempt_prepare(Arena *arena, const Scene *scene, const Options *options);

/* The best that can be done for our player, resident or streamed as the options allow. */
Attempt attempt_for_player(const Plan *base);

/* Plans and packs once, but does not encode. */
Attempt attempt_plan(const Plan *base, Budget budget, Tactics tactics);

Tactics attempt_first_tactics(const Plan *base, Budget budget);

#endif
