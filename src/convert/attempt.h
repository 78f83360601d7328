/* One plan of a scene, under one budget. */
#ifndef CONVERT_ATTEMPT_H
#define CONVERT_ATTEMPT_H

#include "base/bytes.h"
#include "plan/shortcomings.h"
#include "plan/treatments.h"

typedef struct Target Target; /* convert/target.h */

/* The pose that spreads furthest. */
typedef struct {
    int animation, tick;
    Rect bounds;
    int solid_pixels; /* roughly; 0 if it is no larger than the screen */
} WidestPose;

/* What all the attempts on a scene share. */
typedef struct {
    Arena *arena;
    const Target *target;
    Problem problem; /* measured, but with no frames */
    WidestPose widest;
    const Problem *surveyed[2]; /* as an ordinary plan and a draft see it; NULL until needed */
    bool is_trial, is_large;    /* as in PlanRequest */
    bool is_advice;    /* a trial that need only be one of those which a conversion falls back on */
    double give_up_at; /* the work from which every attempt fails at once, or 0 */
    double patience;   /* how many times the usual work it may take */
    Ticks doubtful;    /* those that the last plan could not fit, so the next begins with them */
} Search;

typedef struct {
    Arena *arena;        /* owns the rest */
    Violation violation; /* no limit if it fits; otherwise only `budget` is set */
    /* For LIMIT_TARGET: the limit in words, and what was needed over what it allows. */
    const char *target_limit;
    double target_ratio;
    Budget budget;
    PlanRequest request;
    double error; /* as in Plan, like the next */
    Limit binding;
    int picture_bytes;
    float spare_share; /* of the tiles' room, that compression left and the plan could have used */
    Plan plan;         /* until it is packed */
    Shortcomings shortcomings;
    Treatments treatments;
    Packed packed;
    Bytes spr;
} Attempt;

Search search_prepare(Arena *arena, const Scene *scene, const Options *options,
                      const Target *target);

/* About how many solid texels the OBJs of a larger frame hold. */
int search_frame_texels(const Search *search);

/* Whether the search may still take a step that it could do without. */
bool search_has_time(const Search *search);

/* What `--effort` and the target ask of every plan. */
PlanRequest search_request(const Search *search, Budget budget);

Attempt attempt_plan(Search *search, Budget budget, PlanRequest request);

/* Fits the texels of a plan that keeps its budget, and packs it. */
void attempt_pack(Attempt *attempt);

typedef bool Encoder(Arena *arena, const Packed *packed, Bytes *spr, Report *report);

/* Each runs part of a trial, whose messages are not for the user. */
bool attempt_quietly(bool (*work)(void *context, Report *report), void *context);
bool attempt_encode_quietly(Encoder *encoder, Arena *arena, const Packed *packed, Bytes *spr);

#endif
