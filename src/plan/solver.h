/* The Solver: what the planner keeps while it works on a Plan, and throws away afterwards. */
#ifndef PLAN_SOLVER_H
#define PLAN_SOLVER_H

#include "plan/plan.h"

typedef struct CandidateSet CandidateSet; /* rate/candidates.h */

/* Asks the target's encoder for the size of a plan's file, apart from its pictures. */
typedef int PlanSizer(Plan *plan);

typedef struct {
    Plan *plan;
    PlanSizer *sizer;
    CandidateSet *sets;  /* one for each class */
    int fixed_bytes;     /* of the file, whatever the plan: names, palette, events */
    int picture_bytes;   /* what the pictures may cost together */
    float slot_copies;   /* how many times over a streamed tick has room for a frame's parts */
    bool is_last_chance; /* any swap that brings a frame within its limits will do */
} Solver;

#endif
