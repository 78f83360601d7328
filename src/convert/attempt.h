/* One plan of a scene, under one budget and one set of concessions. */
#ifndef CONVERT_ATTEMPT_H
#define CONVERT_ATTEMPT_H

#include "base/bytes.h"
#include "plan/assign/measure.h"

enum {
    USUAL_OBJ_COST = 64
}; /* bytes: an OBJ also takes the player's time and a share of the screen's */
typedef struct {
    Arena *arena;        /* owns the rest */
    Violation violation; /* no limit if it fits; otherwise only `budget` is set */
    Budget budget;
    Concessions concessions;
    double error;  /* as `measure_error` gives it */
    double judder; /* as `measure_judder` gives it */
    Stray stray;
    double forced; /* the share of the frames that had to be baked */
    int picture_bytes;
    Packed packed;
    Bytes spr;
} Attempt;

/* What all attempts on a scene share: a Plan with only its inputs set. */
Plan attempt_prepare(Arena *arena, const Scene *scene, const Options *options);

/* Plans and packs once, but does not encode. */
Attempt attempt_plan(const Plan *base, Budget budget, Concessions concessions);

typedef bool Encoder(Arena *arena, const Packed *packed, Bytes *spr, Report *report);

/* Encodes a trial, whose messages are not for the user. */
bool attempt_encode_quietly(Encoder *encoder, Arena *arena, const Packed *packed, Bytes *spr);

/* Encodes for our player. If the file is too large, returns false and lowers the concessions' cap
 * on pictures to mend that. */
bool attempt_encode(Attempt *attempt);

Concessions attempt_first_concessions(const Plan *base, Budget budget);

#endif
