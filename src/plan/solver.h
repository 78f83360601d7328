/* The Solver: what the planner keeps while it works on a Plan, and throws away afterwards. */
#ifndef PLAN_SOLVER_H
#define PLAN_SOLVER_H

#include "plan/plan.h"
#include "plan/tuning.h"

typedef struct CandidateSet CandidateSet; /* rate/candidates.h */
typedef struct Judder Judder;             /* choose/holds.h */

/* Asks the target's encoder for the size of a plan's file, apart from its pictures. */
typedef int PlanSizer(Plan *plan);

typedef struct {
    const Problem *problem;
    const Policy *policy;
    PlanSizer *sizer;
    int obj_cost; /* the first to try, or 0 to have one found */
} PlanTask;

/* The Lagrange multipliers: the error that a byte must remove to be worth having. */
typedef struct {
    double picture;
    double command; /* 0 unless the file's size binds */
} Lambdas;

/* What a frame's parts may take of each limit on a tick, going by estimates. It starts near the
 * budget, and is calibrated by what they turn out to take. */
typedef struct {
    float of[TICK_LIMITS];
    /* The allocation gave it heavier pictures than it counted on, so now its parts must each take a
     * mode, which says what they may be given. */
    bool is_strict;
} Allowance;

typedef struct {
    const Plan *blank; /* has the problem, the policy and the grouping, and nothing decided */
    PlanSizer *sizer;
    int fixed_bytes;    /* of the file, whatever the plan: names, palette, events */
    float copies;       /* how many times over the budget holds one picture of each rigid class */
    float slot_copies;  /* how many times over a streamed tick has room for a frame's parts */
    CandidateSet *sets; /* one for each class */
    Judder *judder;     /* NULL until holding a pose is first worth considering */

    /* What one round learns for the next. */
    Lambdas lambdas;         /* that the frames last chose at */
    double allocated_lambda; /* at which the pictures for those choices fitted, or 0 */
    bool is_size_short;      /* the file left them less room than VRAM did */
    Allowance *allowances;   /* one for each of the problem's frames */
    float command_scale;     /* the commands' real bytes, over those that were estimated */
} Solver;

/* Groups the parts and proposes their pictures. `obj_cost` is 0 to have one found. All of its
 * memory is in the blank plan's arena, which is a child of `parent`. */
Solver solver_create(Arena *parent, const PlanTask *task, bool is_wide, int obj_cost);

/* What the pictures may cost once `command_bytes` of the file are spoken for. */
static inline int solver_room(const Solver *solver, double command_bytes) {
    const Policy *policy = solver->blank->policy;
    double in_file = policy->budget.file_bytes - solver->fixed_bytes - command_bytes;
    return (int)fmax(
        policy->budget.file_bytes ? fmin(policy->tile_bytes, in_file) : policy->tile_bytes, 0);
}

/* Frames choose at no less than this. With bytes to spare, they take the better parts even for a
 * gain that would not repay one more picture. */
static inline double solver_lowest_lambda(const Solver *solver) {
    return solver->blank->policy->art.lowest_lambda / SPARE_LAMBDA;
}

#endif
