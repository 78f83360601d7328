#include "plan/model/shimmer.h"

#include "plan/model/error.h"
#include "plan/tuning.h"

/* The root mean square distance, in pixels, that a limb's edges move between two places. */
static float distance_moved(const Plan *plan, const PartPose *pose, int member, Affine from,
                            Affine to) {
    PartLimb limb = {from, .norm = pose->limbs[member].norm};
    return sqrtf(2 * error_of_place(&plan->problem->models[pose->cls->arts[member]], &limb, to));
}

void shimmer_weigh(Arena *arena, const Plan *plan, Placement *placement) {
    const PartPose *pose = placement->pose, *before = placement->before->pose;
    float *weights = NEW_ARRAY(arena, float, pose->cls->count), total = 0;
    for (int m = 0; m < pose->cls->count; m++) {
        float moved = distance_moved(plan, pose, m, before->limbs[m].place, pose->limbs[m].place);
        float exposed = max_float(1 - moved / HIDING_DISTANCE, 0);
        /* A dithered fade is shown by changes of picture, so those are not shimmer. */
        if (plan->policy->dithers && before->limbs[m].alpha != pose->limbs[m].alpha) exposed = 0;
        total += exposed * exposed * pose->limbs[m].weight;
        weights[m] = exposed * exposed * pose->limbs[m].weight / (float)pose->ticks;
    }
    placement->still_weights = weights;
    placement->stillness = total / pose->weight;
}

Placed placed_from(Assignment assignment) {
    return (Placed){assignment, assignment_place(&assignment)};
}

float shimmer_of_change(const Plan *plan, const Placement *placement, const Placed *was,
                        const Placed *now) {
    const PartPose *pose = placement->pose;
    const Assignment *a = &was->assignment, *b = &now->assignment;
    float cost = a->turned == b->turned ? 0 : STYLE_CHANGE * pose->weight / (float)pose->ticks;
    if (placement->stillness <= 0 || assignments_are_equal(a, b)) return cost;
    float noise = a->picture != b->picture  ? PICTURE_CHANGE
                  : assignments_match(a, b) ? 0
                                            : MATRIX_CHANGE;
    if (a->picture != b->picture && (a->turned || b->turned)) noise += MATRIX_CHANGE;
    for (int m = 0; m < pose->cls->count; m++) {
        if (placement->still_weights[m] <= 0) continue;
        float moved =
            distance_moved(plan, pose, m, affine_compose(was->place, a->picture->limbs[m].place),
                           affine_compose(now->place, b->picture->limbs[m].place));
        cost += placement->still_weights[m] *
                (noise + moved * (STEP_CHANGE + STEP_SQUARE * min_float(moved, 2)));
    }
    return cost;
}
