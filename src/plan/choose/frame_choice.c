#include "plan/choose/frame_choice.h"

#include "plan/tuning.h"

#include <float.h>
#include <string.h>

/* A part in one mode. */
typedef struct {
    Pick pick;
    float error, picture_bytes, command_bytes, cost;
    bool has_load;
    Load load;
} Option;

/* Options that have every limb once, with running totals up to each. */
typedef struct {
    Option **options;
    int count;
    int *index_at; /* for each limb, the option that begins there, or -1; then `count` */
    double *costs;
    Load *loads;
} Division;

struct FrameChooser {
    Arena *arena;
    const Solver *solver;
    const ClassEstimates *estimates;
    Lambdas lambdas;
    const HeldFrame *frame;
    const Allowance *allowance;
    LIST(Option) options;
    Division division;
    int changes;    /* that were looked for in this frame */
    Option **last;  /* for each number of limbs, the last option of their cheapest division */
    Pick *previous; /* for each of the scene's limbs, the pick that began with it in the frame
                       before */
};

FrameChooser *frame_chooser_create(Arena *arena, const Solver *solver,
                                   const ClassEstimates *estimates, Lambdas lambdas) {
    const Problem *problem = solver->blank->problem;
    int size = problem->most_limbs + 1;
    FrameChooser *chooser = NEW(arena, FrameChooser);
    *chooser = (FrameChooser){
        arena,
        solver,
        estimates,
        lambdas,
        .division = {NEW_ARRAY(arena, Option *, size), 0, NEW_ARRAY(arena, int, size),
                     NEW_ARRAY(arena, double, size), NEW_ARRAY(arena, Load, size)},
        .last = NEW_ARRAY(arena, Option *, size),
        .previous = NEW_ARRAY(arena, Pick, problem->scene->limbs.count)};
    return chooser;
}

/* What staying as it was in the frame before saves. */
static float steadiness(const FrameChooser *chooser, Pick pick, float error) {
    const PartPose *pose = pick.part->pose;
    Pick was = chooser->previous[chooser->frame->pose.instances[pick.part->first].limb];
    if (!was.part || !was.part->pose || was.part->pose->cls != pose->cls) return 0;
    float share = (was.mode == pick.mode ? 1 : 0.5F) * (was.part->pose == pose ? CALM_SWITCH : 1);
    return share * (SWITCH_SHARE * error + SWITCH_ERROR * pose->weight *
                                               (float)chooser->frame->ticks / (float)pose->ticks);
}

static void add_option(FrameChooser *chooser, Pick pick) {
    const PartPose *pose = pick.part->pose;
    float ticks = (float)chooser->frame->ticks;
    Option option = {pick, .error = pick.part->fixed_error * ticks, .has_load = !pose};
    if (pose) {
        const Solver *solver = chooser->solver;
        const CandidateSet *set = &solver->sets[pose->cls->number];
        option.pick.estimate =
            chooser->estimates[pose->cls->number].columns[pick.mode][set->column_of[pose->index]];
        if (!option.pick.estimate.picture) return;
        float share = ticks / (float)pose->ticks, ratio = share * candidates_ratio(set, pose);
        option.error += ratio * option.pick.estimate.error;
        option.picture_bytes = ratio * option.pick.estimate.bytes;
        option.command_bytes =
            share * (option.pick.estimate.turned ? TURNED_COMMAND_BYTES : PLAIN_COMMAND_BYTES);
        option.cost =
            (float)(chooser->lambdas.picture * option.picture_bytes +
                    chooser->lambdas.command * solver->command_scale * option.command_bytes) -
            steadiness(chooser, pick, option.error);
    }
    option.cost += option.error;
    *PUSH(chooser->arena, &chooser->options) = option;
}

static void add_modes(FrameChooser *chooser, const Part *part) {
    for (int m = 1; part->pose && m < chooser->solver->sets[part->pose->cls->number].mode_count;
         m++)
        add_option(chooser, (Pick){part, .mode = m});
}

/* Once pictures have no price they are all there, and nothing heavier can take their place. */
static void add_first_options(FrameChooser *chooser, const Part *part) {
    int before = chooser->options.count;
    if (chooser->allowance->is_strict && chooser->lambdas.picture > 0) add_modes(chooser, part);
    if (chooser->options.count == before) add_option(chooser, (Pick){.part = part});
}

static const Load *option_load(const FrameChooser *chooser, Option *option) {
    if (!option->has_load)
        option->load =
            load_of_part(chooser->solver->blank->problem, chooser->frame, chooser->allowance,
                         option->pick.part->pose, &option->pick.estimate);
    option->has_load = true;
    return &option->load;
}

static void total_up(FrameChooser *chooser) {
    Division *division = &chooser->division;
    int limbs = chooser->frame->pose.count;
    for (int i = 0; i < limbs; i++) division->index_at[i] = -1;
    division->index_at[limbs] = division->count;
    division->costs[0] = 0;
    for (int i = 0; i < division->count; i++) {
        Option *option = division->options[i];
        division->index_at[option->pick.part->first] = i;
        division->costs[i + 1] = division->costs[i] + option->cost;
        division->loads[i + 1] =
            load_changed(&division->loads[i], &division->loads[0], option_load(chooser, option));
    }
}

/* The shortest path through the first `count` options, which are in the order in which they end.
 * Returns false if there is none. */
static bool divide(FrameChooser *chooser, int count, bool only_finest) {
    Division *division = &chooser->division;
    int limbs = chooser->frame->pose.count;
    double *least = division->costs;
    for (int end = 0; end <= limbs; end++) least[end] = end ? INFINITY : 0;
    for (int i = 0; i < count; i++) {
        Option *option = &chooser->options.items[i];
        const Part *part = option->pick.part;
        double cost = least[part->first] + option->cost;
        if (cost >= least[part->first + part->count] || (only_finest && !part->is_finest)) continue;
        least[part->first + part->count] = cost;
        chooser->last[part->first + part->count] = option;
    }
    if (isinf(least[limbs])) return false;
    division->count = 0;
    for (int end = limbs; end; end = chooser->last[end]->pick.part->first) division->count++;
    for (int end = limbs, i = division->count; end; end = chooser->last[end]->pick.part->first)
        division->options[--i] = chooser->last[end];
    total_up(chooser);
    return true;
}

static float excess_of(const Division *division) {
    return load_excess(&division->loads[division->count]);
}

/* The best option to put in place of those that have its limbs: while `relieving`, the one that
 * removes the most excess for its cost, and afterwards the one that saves the most. */
static Option *best_change(FrameChooser *chooser, bool relieving) {
    const Division *division = &chooser->division;
    const Load *total = &division->loads[division->count];
    float excess = excess_of(division);
    Option *best = NULL;
    double least = relieving ? DBL_MAX : -1e-6 * fabs(division->costs[division->count]);
    for (Option *option = chooser->options.items; option < LIST_END(chooser->options); option++) {
        const Part *part = option->pick.part;
        int first = division->index_at[part->first],
            end = division->index_at[part->first + part->count];
        if (first < 0 || end < 0 || division->options[first] == option) continue;
        double cost = option->cost - (division->costs[end] - division->costs[first]);
        if (cost >= least * (relieving && least > 0 ? excess : 1)) continue;
        Load load = load_changed(total, &division->loads[end], &division->loads[first]);
        load = load_changed(&load, &division->loads[0], option_load(chooser, option));
        float relief = excess - load_excess(&load);
        if (relieving ? relief < 1e-5F : relief < 0) continue;
        double rate = relieving && cost > 0 ? cost / relief : cost;
        if (rate < least) best = option;
        least = fmin(least, rate);
    }
    return best;
}

static void make_change(FrameChooser *chooser, Option *option) {
    Division *division = &chooser->division;
    const Part *part = option->pick.part;
    int first = division->index_at[part->first],
        end = division->index_at[part->first + part->count];
    memmove(division->options + first + 1, division->options + end,
            (division->count - end) * sizeof(Option *));
    division->options[first] = option;
    division->count -= end - first - 1;
    total_up(chooser);
}

static double measure_of(const Division *division, bool relieving) {
    return relieving ? excess_of(division) : division->costs[division->count];
}

/* Rounding can make two changes that undo each other both look like gains, so each must also lower
 * the total. */
static void descend(FrameChooser *chooser, bool relieving) {
    double now = measure_of(&chooser->division, relieving), last = INFINITY;
    while (now < last && (!relieving || now > 0)) {
        Option *option = best_change(chooser, relieving);
        if (option) make_change(chooser, option);
        chooser->changes++;
        last = now;
        now = measure_of(&chooser->division, relieving);
    }
}

static void keep_allowance(FrameChooser *chooser) {
    descend(chooser, true);
    descend(chooser, false);
}

static Limit most_broken(const Load *load) {
    Limit worst = LIMIT_OBJS;
    for (Limit limit = LIMIT_MATRICES; limit <= LIMIT_UPLOAD; limit++)
        if (load_on(load, limit) > load_on(load, worst)) worst = limit;
    return worst;
}

static FrameChoice take_division(const FrameChooser *chooser, double cheapest) {
    const Division *division = &chooser->division;
    FrameChoice choice = {NEW_ARRAY(chooser->arena, Pick, division->count), division->count,
                          .command_bytes = FRAME_COMMAND_BYTES,
                          .load = division->loads[division->count],
                          .sacrifice = (float)fmax(division->costs[division->count] - cheapest, 0)};
    for (int i = 0; i < division->count; i++) {
        const Option *option = division->options[i];
        choice.picks[i] = option->pick;
        choice.error += option->error;
        choice.fixed_error += option->pick.part->fixed_error * (float)chooser->frame->ticks;
        choice.picture_bytes += option->picture_bytes;
        choice.command_bytes += option->command_bytes;
    }
    return choice;
}

/* The option with the pick's part and mode or, failing that, with its part. NULL if there is none.
 */
static Option *option_like(const FrameChooser *chooser, const Pick *pick) {
    Option *found = NULL;
    for (Option *option = chooser->options.items; option < LIST_END(chooser->options); option++)
        if (option->pick.part == pick->part && (!found || option->pick.mode == pick->mode))
            found = option;
    return found;
}

static bool divide_like(FrameChooser *chooser, const FrameChoice *hint) {
    Division *division = &chooser->division;
    division->count = hint->count;
    for (int i = 0; i < hint->count; i++) {
        division->options[i] = option_like(chooser, &hint->picks[i]);
        if (!division->options[i]) return false;
    }
    total_up(chooser);
    return true;
}

/* Brings the chooser's division within the allowance, and takes it if it is better than `best`. */
static void keep_better(FrameChooser *chooser, double cheapest, FrameChoice *best) {
    const Division *division = &chooser->division;
    keep_allowance(chooser);
    float excess = excess_of(division), least = load_excess(&best->load);
    if (excess != least ? excess < least
                        : division->costs[division->count] - cheapest < best->sacrifice)
        *best = take_division(chooser, cheapest);
}

/* The descent from the cheapest parts is greedy and cannot undo a merge, so it may lead nowhere.
 * It is made from the finest parts too if so, and from the hint. */
static FrameChoice choose_constrained(FrameChooser *chooser, const FrameParts *parts,
                                      const FrameChoice *hint) {
    const Division *division = &chooser->division;
    Limit binding = most_broken(&division->loads[division->count]);
    double cheapest = division->costs[division->count];
    int unrestricted = chooser->options.count;
    bool was_finest = true;
    for (int i = 0; i < division->count; i++)
        was_finest &= division->options[i]->pick.part->is_finest;
    for (int i = 0; i < parts->count; i++) add_modes(chooser, &parts->items[i]);
    divide(chooser, unrestricted, false); /* the options may have moved */
    keep_allowance(chooser);
    FrameChoice choice = take_division(chooser, cheapest);
    if (!was_finest && load_excess(&choice.load) > 0 && divide(chooser, unrestricted, true))
        keep_better(chooser, cheapest, &choice);
    if (hint && divide_like(chooser, hint)) keep_better(chooser, cheapest, &choice);
    choice.binding = binding;
    return choice;
}

static void remember(FrameChooser *chooser, const FrameChoice *before, bool is_present) {
    for (int i = 0; before && i < before->count; i++) {
        int limb = chooser->frame[-1].pose.instances[before->picks[i].part->first].limb;
        chooser->previous[limb] = is_present ? before->picks[i] : (Pick){0};
    }
}

FrameChoice frame_choose(FrameChooser *chooser, int frame, const FrameChoice *before,
                         const FrameChoice *hint) {
    const Plan *plan = chooser->solver->blank;
    const FrameParts *parts = &plan->grouping->frames[frame];
    const Division *division = &chooser->division;
    chooser->frame = &plan->problem->frames.items[frame];
    chooser->allowance = &chooser->solver->allowances[frame];
    chooser->options.count = chooser->changes = 0;
    remember(chooser, before, true);
    for (int i = 0; i < parts->count; i++) add_first_options(chooser, &parts->items[i]);
    FrameChoice choice = {.error = INFINITY};
    if (divide(chooser, chooser->options.count, false))
        choice = excess_of(division) > 0 ? choose_constrained(chooser, parts, hint)
                                         : take_division(chooser, division->costs[division->count]);
    remember(chooser, before, false);
    work_add(plan->problem->work, WORK_OFFERING, chooser->options.count);
    work_add(plan->problem->work, WORK_DESCENDING,
             (int64_t)chooser->options.count * chooser->changes);
    return choice;
}

FrameChoice frame_choose_finest(Arena *arena, const Solver *solver, int frame) {
    const FrameParts *parts = &solver->blank->grouping->frames[frame];
    FrameChoice choice = {.picks = arena_alloc_raw(arena, parts->count, sizeof(Pick)),
                          .command_bytes = FRAME_COMMAND_BYTES};
    for (const Part *part = parts->items; part < parts->items + parts->count; part++) {
        if (!part->is_finest) continue;
        choice.picks[choice.count++] = (Pick){.part = part};
        choice.command_bytes += part->pose ? TURNED_COMMAND_BYTES : 0;
    }
    return choice;
}
