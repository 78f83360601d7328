#include "plan/choose/holds.h"

#include "base/parallel.h"
#include "plan/model/error.h"
#include "plan/parts/merge_pairs.h"
#include "plan/tuning.h"

enum { FRAMES_PER_TURN = 32 };

struct Judder {
    const Plan *plan;
    /* For each frame and each length from 1, the hold that ends with it. Its count is 0 if there is
     * none. */
    Hold (*ending)[LONGEST_HOLD];
    /* For each frame, the error of showing it in place of each frame within reach. */
    float (*errors)[2 * LONGEST_HOLD];
};

/* The same limb with the same image in another frame, or NULL. It is usually at the same `index`.
 */
static const LimbInstance *counterpart(const HeldFrame *frame, const LimbInstance *instance,
                                       int index) {
    for (int k = 0; k < frame->pose.count; k++) {
        const LimbInstance *other = &frame->pose.instances[(index + k) % frame->pose.count];
        if (other->limb == instance->limb && other->art == instance->art) return other;
    }
    return NULL;
}

/* Of the limbs that `shown` has, and that should have gone. */
static float lingering_error(const Plan *plan, const HeldFrame *shown, const HeldFrame *wanted) {
    float error = 0;
    for (int i = 0; i < shown->pose.count; i++) {
        const LimbInstance *instance = &shown->pose.instances[i];
        if (shown->energies[i] < 0) continue;
        const LimbInstance *other = counterpart(wanted, instance, i);
        if (other && wanted->energies[other - wanted->pose.instances] >= 0) continue;
        float mass = part_limb_from(plan, shown, instance).mass * instance->alpha * instance->alpha;
        /* If it is only hidden or too small, no more of it can be wrong than showed before. */
        error += other ? min_float(mass, shown->energies[i]) : mass;
    }
    return error;
}

float holds_pose_error(const Plan *plan, const HeldFrame *shown, const HeldFrame *wanted) {
    float error = lingering_error(plan, shown, wanted);
    for (int i = 0; i < wanted->pose.count; i++) {
        if (wanted->energies[i] < 0) continue;
        const LimbInstance *instance = &wanted->pose.instances[i],
                           *other = counterpart(shown, instance, i);
        PartLimb limb = part_limb_from(plan, wanted, instance);
        float fade = instance->alpha - (other ? other->alpha : 0);
        error += limb.mass * fade * fade;
        if (other)
            error +=
                wanted->energies[i] * error_of_move(&plan->problem->models[instance->art], &limb,
                                                    part_limb_from(plan, shown, other).place);
    }
    return error;
}

static void measure_some(void *context, int turn, const Worker *worker) {
    (void)worker;
    const Judder *judder = context;
    const Problem *problem = judder->plan->problem;
    const HeldFrame *frames = problem->frames.items;
    for (int s = turn * FRAMES_PER_TURN;
         s < min_int((turn + 1) * FRAMES_PER_TURN, problem->frames.count); s++) {
        int first = problem->first_frames[frames[s].animation],
            end = problem->first_frames[frames[s].animation + 1];
        int reach = s + 1 == end ? LONGEST_HOLD - 1 : LONGEST_HOLD / 2;
        for (int other = max_int(s - reach, first); other < min_int(s + reach + 1, end); other++)
            judder->errors[s][LONGEST_HOLD + other - s] =
                other == s ? 0
                           : (float)frames[other].ticks *
                                 holds_pose_error(judder->plan, &frames[s], &frames[other]);
    }
}

/* It shows its middle frame, which is nearest to all of them, unless the animation comes to rest in
 * it. */
static Hold hold_of(const Judder *judder, int first, int count) {
    const Problem *problem = judder->plan->problem;
    int animation = problem->frames.items[first].animation;
    bool rests = first + count == problem->first_frames[animation + 1] &&
                 problem->scene->animations.items[animation].track.ending == ENDING_DONE;
    Hold hold = {first, count, .shown = first + (rests ? count - 1 : (count - 1) / 2)};
    for (int s = first; s < first + count; s++) {
        hold.ticks += problem->frames.items[s].ticks;
        hold.judder += judder->errors[hold.shown][LONGEST_HOLD + s - hold.shown];
    }
    return hold;
}

Judder *holds_measure(Arena *arena, const Plan *plan) {
    const Problem *problem = plan->problem;
    int frames = problem->frames.count;
    Judder *judder = NEW(arena, Judder);
    *judder = (Judder){plan, arena_alloc(arena, frames, sizeof *judder->ending),
                       arena_alloc(arena, frames, sizeof *judder->errors)};
    parallel_for(arena, plan->policy->threads, (frames + FRAMES_PER_TURN - 1) / FRAMES_PER_TURN,
                 measure_some, judder);
    for (int last = 0; last < frames; last++) {
        int most = min_int(LONGEST_HOLD,
                           last + 1 - problem->first_frames[problem->frames.items[last].animation]);
        for (int count = 1; count <= most; count++) {
            Hold hold = hold_of(judder, last + 1 - count, count);
            if (count == 1 || hold.ticks <= LONGEST_HOLD) judder->ending[last][count - 1] = hold;
        }
    }
    return judder;
}

/* Pictures are shared, so holding a frame saves none of their bytes. */
static double hold_cost(const Solver *solver, const Hold *hold, const FrameChoice *choice,
                        Lambdas lambdas) {
    double stretch = (double)hold->ticks / solver->blank->problem->frames.items[hold->shown].ticks;
    return hold->judder + stretch * (choice->error + lambdas.picture * choice->picture_bytes) +
           lambdas.command * solver->command_scale * choice->command_bytes;
}

/* The best last hold for each number of frames: a shortest path. */
static const Hold **cheapest_endings(Arena *arena, const Solver *solver,
                                     const FrameChoice *const *choices, Lambdas lambdas) {
    int frames = solver->blank->problem->frames.count;
    double *least = NEW_ARRAY(arena, double, frames + 1);
    const Hold **endings = NEW_ARRAY(arena, const Hold *, frames + 1);
    for (int end = 1; end <= frames; end++)
        for (int i = 0; i < LONGEST_HOLD && solver->judder->ending[end - 1][i].count; i++) {
            const Hold *hold = &solver->judder->ending[end - 1][i];
            double cost =
                least[hold->first] + hold_cost(solver, hold, choices[hold->shown], lambdas);
            if (i && cost >= least[end]) continue;
            least[end] = cost;
            endings[end] = hold;
        }
    return endings;
}

Holds holds_choose(Arena *arena, const Solver *solver, const FrameChoice *const *choices,
                   Lambdas lambdas) {
    const Problem *problem = solver->blank->problem;
    int frames = problem->frames.count;
    Holds holds = {arena_alloc_raw(arena, frames, sizeof(Hold)), .capacity = frames};
    if (!solver->judder || lambdas.command <= 0) {
        for (int s = 0; s < frames; s++)
            holds.items[holds.count++] = (Hold){s, 1, s, problem->frames.items[s].ticks, 0};
        return holds;
    }
    const Hold **endings = cheapest_endings(arena, solver, choices, lambdas);
    for (int end = frames; end; end = endings[end]->first) holds.count++;
    for (int end = frames, i = holds.count; end; end = endings[end]->first)
        holds.items[--i] = *endings[end];
    return holds;
}
