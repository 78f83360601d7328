/* Proposing pictures for a class of part, and costing each against a sample of its poses. */
#ifndef PLAN_RATE_CANDIDATES_H
#define PLAN_RATE_CANDIDATES_H

#include "plan/rate/table.h"
#include "plan/solver.h"

enum { MOST_MODES = 9 };

struct CandidateSet {
    Arena *arena;
    ErrorTable table; /* with no mode; its shares are those of showing every pose */
    int *column_of;   /* for each of the class's poses */
    Picture *typical; /* of the heaviest pose, drawn to learn what the class's pictures cost */
    Mode modes[MOST_MODES]; /* those that its parts may take; the first allows anything */
    int mode_count;
    /* For each mode, a row: the shares that its parts are expected to take in that mode. */
    float *expected;
};

/* One candidate set for each class, with only its typical picture. */
void candidates_create(Solver *solver);

/* Covers those of the loose classes again, or those of the others, for a new cost of an OBJ. */
void candidates_cover_again(Solver *solver, bool loose);

/* Proposes the pictures, and lists the modes. */
void candidates_fill(Solver *solver);

/* Proposes more for the columns that are in demand and badly served. `demand` is laid out like
 * `expected`. */
void candidates_refine(const Solver *solver, CandidateSet *set, const float *demand);

/* Adds a picture to a candidate set, with its errors. */
Candidate *candidates_add(const Plan *plan, CandidateSet *set, Picture *picture);

/* Works out a candidate's errors, again if its picture has moved. */
void candidate_measure(const Plan *plan, const CandidateSet *set, Candidate *candidate);

/* A copy of the set that has only these of its pictures. */
CandidateSet candidates_only(Arena *arena, const CandidateSet *set, const Pictures *pictures);

/* Lets parts be shown in `mode`, if there is room for one more. */
void candidates_add_mode(CandidateSet *set, Mode mode);

/* The row of a candidate's errors under `mode`, or NULL if that does not allow it. */
static inline float *candidate_row(const Candidate *candidate, Mode mode) {
    if (mode_allows(mode, candidate->picture, true)) return candidate->errors;
    return candidate->picture->zoom == 1 && mode_allows(mode, candidate->picture, false)
               ? candidate->direct
               : NULL;
}

/* How much of its column's error a pose has. */
static inline float candidates_ratio(const CandidateSet *set, const PartPose *pose) {
    return pose->weight / set->table.columns.items[set->column_of[pose->index]].pose->weight;
}

/* The table with a column for each entry of `demand` that is above zero. */
ErrorTable candidates_in_demand(Arena *arena, const CandidateSet *set, const float *demand);

#endif
