#include "plan/choose/lambdas.h"

#include "base/logarithms.h"
#include "plan/tuning.h"

#define NEAR_ENOUGH 0.02 /* in the logarithm of the bytes */
enum { MOST_TRIALS = 10 };

typedef struct {
    Arena *arena;
    const Solver *solver;
    ClassEstimates *estimates;
    double
        tile_lambda; /* the part of `Lambdas.picture` that is for VRAM; the rest is for the file */
    Lambdas lambdas;
    double picture_bytes, command_bytes; /* at those */
} LambdaSearch;

static void spend(LambdaSearch *search) {
    const Solver *solver = search->solver;
    const Problem *problem = solver->blank->problem;
    Arena *scratch = arena_child(search->arena);
    estimates_at(scratch, solver, search->estimates, search->lambdas.picture);
    FrameChooser *chooser =
        frame_chooser_create(scratch, solver, search->estimates, search->lambdas);
    int frames = problem->frames.count, step = frames / LAMBDA_FRAMES + 1;
    const FrameChoice **choices = NEW_ARRAY(scratch, const FrameChoice *, frames);
    for (int first = 0; first < frames; first += step) {
        int end = min_int(first + step, frames);
        FrameChoice choice = frame_choose(chooser, (first + end) / 2, NULL, NULL);
        choices[first] = arena_copy(scratch, &choice, 1, sizeof choice);
        for (int s = first; s < end; s++) choices[s] = choices[first];
    }
    Holds holds = holds_choose(scratch, solver, choices, search->lambdas);
    search->picture_bytes = search->command_bytes = 0;
    for (const Hold *hold = holds.items; hold < LIST_END(holds); hold++) {
        search->picture_bytes += choices[hold->shown]->picture_bytes * (double)hold->ticks /
                                 problem->frames.items[hold->shown].ticks;
        search->command_bytes += solver->command_scale * choices[hold->shown]->command_bytes;
    }
    arena_destroy(scratch);
}

/* The logarithm of what is spent over what may be, with the multiplier of one budget at `lambda`.
 */
static double overspend(LambdaSearch *search, Limit limit, double lambda) {
    const Policy *policy = search->solver->blank->policy;
    if (limit == LIMIT_VRAM) search->tile_lambda = lambda;
    if (limit == LIMIT_SIZE) search->lambdas.command = lambda;
    search->lambdas.picture = fmax(search->tile_lambda, search->lambdas.command);
    spend(search);
    if (limit == LIMIT_VRAM) return portable_log((search->picture_bytes + 1) / policy->tile_bytes);
    return portable_log((search->picture_bytes + search->command_bytes + 1) /
                        fmax(policy->budget.file_bytes - search->solver->fixed_bytes, 1));
}

/* The first estimates cannot tell when one picture would serve several modes, so they may see no
 * way to fit at any lambda. The search stops short of wrecking the picture, and the allocation
 * shows whether that is needed. */
static double highest_lambda(const Solver *solver) {
    return HIGHEST_FIRST_ERROR * solver->blank->problem->weight / (solver_room(solver, 0) + 1);
}

/* Bytes go roughly with the inverse root of lambda, until the answer is bracketed. */
static void solve_for(LambdaSearch *search, Limit limit, double lambda) {
    double lowest = solver_lowest_lambda(search->solver),
           highest = fmax(highest_lambda(search->solver), lambda);
    double low = 0, high = 0, at_low = 0, at_high = 0;
    for (int trial = 1;; trial++) {
        lambda = fmin(fmax(lambda, lowest), highest);
        double over = overspend(search, limit, lambda);
        if (fabs(over) < NEAR_ENOUGH || trial == MOST_TRIALS ||
            lambda == (over > 0 ? highest : lowest))
            return;
        if (over > 0) {
            low = lambda;
            at_low = over;
        } else {
            high = lambda;
            at_high = over;
        }
        if (low > 0 && high > 0 && high < 1.03 * low) return;
        double share = fmin(fmax(at_low / (at_low - at_high), 0.2), 0.8);
        lambda = low > 0 && high > 0
                     ? low * portable_pow(high / low, share)
                     : lambda * portable_exp(copysign(fmax(2 * fabs(over), 0.1) * trial, over));
    }
}

static Lambdas search_lambdas(Arena *arena, const Solver *solver, ClassEstimates *estimates) {
    const Policy *policy = solver->blank->policy;
    double first = solver->lambdas.picture > 0
                       ? fmax(solver->lambdas.picture,
                              fmin(solver->allocated_lambda, LAMBDA_STEP * solver->lambdas.picture))
                       : highest_lambda(solver) / 8;
    int file_room = policy->budget.file_bytes - solver->fixed_bytes;
    LambdaSearch search = {arena, solver, estimates, .tile_lambda = solver_lowest_lambda(solver)};
    if (!policy->budget.file_bytes || policy->tile_bytes < file_room) {
        solve_for(&search, LIMIT_VRAM, first);
        if (!policy->budget.file_bytes || search.picture_bytes + search.command_bytes <= file_room)
            return search.lambdas;
    }
    solve_for(&search, LIMIT_SIZE, solver->lambdas.command > 0 ? solver->lambdas.command : first);
    return search.lambdas;
}

Lambdas lambdas_next(Arena *arena, const Solver *solver, ClassEstimates *estimates) {
    Lambdas last = solver->lambdas;
    double wanted_command = solver->is_size_short ? last.picture : 0;
    if (solver->allocated_lambda <= 0 || last.command != wanted_command)
        return search_lambdas(arena, solver, estimates);
    double step = fmin(fmax(solver->allocated_lambda / last.picture, 1 / LAMBDA_STEP), LAMBDA_STEP);
    double lambda =
        fmax(last.picture * portable_pow(step, LAMBDA_DAMPING), solver_lowest_lambda(solver));
    estimates_at(arena, solver, estimates, lambda);
    return (Lambdas){lambda, solver->is_size_short ? lambda : 0};
}
