/* One plan of a scene, under one budget and one set of concessions. */
#ifndef CONVERT_ATTEMPT_H
#define CONVERT_ATTEMPT_H

#include "base/bytes.h"
#include "plan/assign/measure.h"

typedef struct Target Target; /* convert/target.h */

/* The pose that spreads furthest. */
typedef struct {
    int animation, tick;
    Rect bounds;
    int solid_pixels; /* roughly; 0 if it is no larger than the screen */
} WidestPose;

/* The scene's frames at one hold, as a draft or another effort surveys them. */
typedef struct {
    int hold;
    bool is_draft;
    const Problem *problem;
} Surveyed;

/* What all the attempts on a scene share. */
typedef struct {
    Arena *arena;
    const Target *target;
    Problem problem; /* measured, but with no frames */
    WidestPose widest;
    LIST(Surveyed) surveyed;
} Search;

typedef struct {
    Arena *arena;        /* owns the rest */
    Violation violation; /* no limit if it fits; otherwise only `budget` is set */
    /* For LIMIT_TARGET: the limit in words, and what was needed over what it allows. */
    const char *target_limit;
    double target_ratio;
    Violation starved; /* the limit to blame if the plan is poor */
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

Search search_prepare(Arena *arena, const Scene *scene, const Options *options,
                      const Target *target);

/* Plans and packs once, but does not encode. */
Attempt attempt_plan(Search *search, Budget budget, Concessions concessions);

typedef bool Encoder(Arena *arena, const Packed *packed, Bytes *spr, Report *report);

/* Encodes a trial, whose messages are not for the user. */
bool attempt_encode_quietly(Encoder *encoder, Arena *arena, const Packed *packed, Bytes *spr);

/* Encodes for our player. If the file is too large, returns false and lowers the concessions' cap
 * on pictures to mend that. */
bool attempt_encode(Attempt *attempt);

Concessions attempt_first_concessions(const Search *search, Budget budget);

#endif
