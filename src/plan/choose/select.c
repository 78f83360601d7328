#include "plan/choose/select.h"

#include "base/parallel.h"
#include "plan/choose/lambdas.h"
#include "plan/tuning.h"

enum { MOST_ITERATIONS = 8, MOST_STALLS = 2 };

typedef struct {
    const Solver *solver;
    const ClassEstimates *estimates; /* NULL for the finest parts */
    Lambdas lambdas;
    const FrameChoice *const *hints; /* for each frame, or NULL */
    const FrameChoice **frames;
} Choosing;

static void choose_animation(void *context, int animation, const Worker *worker) {
    const Choosing *choosing = context;
    const Solver *solver = choosing->solver;
    const int *firsts = &solver->blank->problem->first_frames[animation];
    FrameChooser *chooser =
        choosing->estimates
            ? frame_chooser_create(worker->arena, solver, choosing->estimates, choosing->lambdas)
            : NULL;
    FrameChoice *choices = NEW_ARRAY(worker->arena, FrameChoice, firsts[1] - firsts[0]);
    for (int s = firsts[0], i = 0; s < firsts[1]; s++, i++) {
        choices[i] = chooser ? frame_choose(chooser, s, i ? &choices[i - 1] : NULL,
                                            choosing->hints ? choosing->hints[s] : NULL)
                             : frame_choose_finest(worker->arena, solver, s);
        choosing->frames[s] = &choices[i];
    }
}

static void add_demands(const Solver *solver, float **demands, const Hold *hold,
                        const FrameChoice *choice) {
    for (const Pick *pick = choice->picks; pick < choice->picks + choice->count; pick++) {
        const PartPose *pose = pick->part->pose;
        if (!pose) continue;
        const CandidateSet *set = &solver->sets[pose->cls->number];
        demands[pose->cls->number][pick->mode * set->table.stride + set->column_of[pose->index]] +=
            (float)hold->ticks / (float)pose->ticks * candidates_ratio(set, pose);
    }
}

static Choices choose_frames(Arena *arena, const Solver *solver, const ClassEstimates *estimates,
                             Lambdas lambdas, const FrameChoice *const *hints) {
    const Plan *plan = solver->blank;
    Choices choices = {NEW_ARRAY(arena, const FrameChoice *, plan->problem->frames.count),
                       .demands = NEW_ARRAY(arena, float *, plan_class_count(plan))};
    parallel_for(arena, plan->policy->threads, plan->problem->scene->animations.count,
                 choose_animation, &(Choosing){solver, estimates, lambdas, hints, choices.frames});
    choices.holds = holds_choose(arena, solver, choices.frames, lambdas);
    for (int k = 0; k < plan_class_count(plan); k++)
        choices.demands[k] =
            NEW_ARRAY(arena, float, solver->sets[k].mode_count * solver->sets[k].table.stride);
    for (const Hold *hold = choices.holds.items; hold < LIST_END(choices.holds); hold++) {
        const FrameChoice *choice = choices.frames[hold->shown];
        double stretch = (double)hold->ticks / plan->problem->frames.items[hold->shown].ticks;
        add_demands(solver, choices.demands, hold, choice);
        choices.judder += hold->judder;
        choices.command_bytes += choice->command_bytes;
        choices.fixed_error += stretch * choice->fixed_error + hold->judder;
        choices.sacrifices[choice->binding] += stretch * choice->sacrifice;
        choices.excess += load_excess(&choice->load);
    }
    return choices;
}

Choices select_among(const Solver *solver, const Plan *plan, const Choices *foreseen) {
    const ClassEstimates *estimates = estimates_for_plan(plan->arena, solver, plan);
    Choices choices = choose_frames(plan->arena, solver, estimates,
                                    (Lambdas){0, solver->lambdas.command}, foreseen->frames);
    choices.estimates = estimates;
    return choices;
}

typedef struct {
    const Solver *solver;
    float *const *demands;
} Learning;

static void learn_class(void *context, int index, const Worker *worker) {
    (void)worker;
    const Learning *learning = context;
    CandidateSet *set = &learning->solver->sets[index];
    candidates_refine(learning->solver, set, learning->demands[index]);
    estimates_learn(set, learning->demands[index]);
}

static int room_for(const Solver *solver, const Selection *selection) {
    return solver_room(solver, solver->command_scale * selection->choices.command_bytes);
}

static void allocate(const Solver *solver, Selection *selection) {
    Allocation *allocation = &selection->allocation;
    *allocation = allocation_trace(selection->arena, solver, selection->choices.demands);
    allocation_fit(allocation, room_for(solver, selection));
    selection->lambda = allocation->lambda;
    selection->error = selection->choices.fixed_error + allocation->error;
    if (allocation->bytes > room_for(solver, selection)) return;
    allocation_fit(allocation, (int64_t)(room_for(solver, selection) * OVERSPEND));
    if (allocation_least_bytes(allocation) > room_for(solver, selection))
        allocation_fit(allocation, room_for(solver, selection));
}

/* How many bytes too many it needs at the least. */
static double shortfall(const Solver *solver, const Selection *selection) {
    const Policy *policy = solver->blank->policy;
    double bytes = (double)allocation_least_bytes(&selection->allocation);
    if (bytes <= room_for(solver, selection)) return 0;
    double in_file = bytes + solver->command_scale * selection->choices.command_bytes +
                     solver->fixed_bytes - policy->budget.file_bytes;
    return fmax(bytes - policy->tile_bytes, policy->budget.file_bytes ? in_file : 0);
}

static Selection better_of(const Solver *solver, Selection first, Selection second) {
    double short_first = shortfall(solver, &first), short_second = shortfall(solver, &second);
    bool second_wins = short_first != short_second ? short_second < short_first
                                                   : second.error * (1 + second.choices.excess) <
                                                         first.error * (1 + first.choices.excess);
    arena_destroy(second_wins ? first.arena : second.arena);
    return second_wins ? second : first;
}

static Selection iterate(Arena *arena, Solver *solver) {
    const Plan *plan = solver->blank;
    Arena *scratch = arena_child(arena);
    ClassEstimates *estimates = estimates_trace(scratch, solver);
    solver->lambdas = lambdas_next(scratch, solver, estimates);
    Selection selection = {.arena = arena_child(arena)};
    selection.choices = choose_frames(selection.arena, solver, estimates, solver->lambdas, NULL);
    arena_destroy(scratch);
    parallel_for(selection.arena, plan->policy->threads, plan_class_count(plan), learn_class,
                 &(Learning){solver, selection.choices.demands});
    allocate(solver, &selection);
    solver->allocated_lambda = selection.lambda;
    solver->is_size_short = room_for(solver, &selection) < plan->policy->tile_bytes;
    return selection;
}

Selection select_parts(Arena *arena, Solver *solver, bool is_first) {
    const Policy *policy = solver->blank->policy;
    if (!policy->effort.iterations) {
        Selection finest = {.arena = arena_child(arena)};
        finest.choices = choose_frames(finest.arena, solver, NULL, solver->lambdas, NULL);
        allocate(solver, &finest);
        return finest;
    }
    Selection best = iterate(arena, solver);
    int wanted = is_first
                     ? policy->effort.iterations *
                           (solver->blank->is_wide && policy->effort.persists ? WIDE_ITERATIONS : 1)
                     : 1;
    for (int done = 1, stalled = 0; done < MOST_ITERATIONS || done < wanted; done++) {
        double missing = shortfall(solver, &best);
        if (done >= policy->effort.iterations && !work_is_left(solver->blank->problem->work)) break;
        if (done >= wanted && (missing <= 0 || stalled >= MOST_STALLS)) break;
        best = better_of(solver, best, iterate(arena, solver));
        stalled = shortfall(solver, &best) > STALLED_SHARE * missing ? stalled + 1 : 0;
    }
    return best;
}
