/* Proposing pictures for a class of part, and costing each against each pose. */
#ifndef PLAN_RATE_CANDIDATES_H
#define PLAN_RATE_CANDIDATES_H

#include "plan/rate/sample.h"
#include "plan/solver.h"

typedef struct {
    Picture *picture;
    float *errors; /* one for each pose in the class's sample */
    bool starts;   /* it can show any pose, so a selection may begin with it */
} Candidate;

struct CandidateSet {
    Arena *arena;
    PartClass *cls;
    LIST(Candidate) candidates;
    int stride;                /* the length of a row of errors */
    bool has_affine, has_lean; /* which of its pictures for matrices have been proposed */
    Picture *typical; /* of the heaviest pose, drawn to learn what the class's pictures cost */
};

/* One empty candidate set for each class. */
void candidates_create(Solver *solver);

/* Fills the candidate sets that are new, and revises those whose poses have changed. */
void candidates_fill(Solver *solver);

/* Adds a picture to a candidate set, with its errors. */
Candidate *candidates_add(const Plan *plan, CandidateSet *set, Picture *picture);

/* The error of the better way to show a pose with a picture, or at least `limit`. */
float error_at_best(const Plan *plan, const PartPose *pose, Picture *picture, float limit);

#endif
