#include "plan/model/shimmer.h"

#include "plan/model/error.h"
#include "plan/tuning.h"

/* One limb's outline between two frames, at each of its probes. */
typedef struct Exposure {
    float normal_x[OUTLINE_PROBES], normal_y[OUTLINE_PROBES]; /* on the screen */
    float weight[OUTLINE_PROBES]; /* less what the true outline hides, by advancing along that */
} Exposure;

static Affine difference(Affine from, Affine to) {
    return (Affine){to.a - from.a, to.b - from.b, to.c - from.c,
                    to.d - from.d, to.x - from.x, to.y - from.y};
}

static inline float advance_at(const Exposure *exposure, const OutlineProbe *probes, int index,
                               Affine move) {
    Point moved = affine_apply(move, probes[index].at);
    return moved.x * exposure->normal_x[index] + moved.y * exposure->normal_y[index];
}

/* Returns the sum of the weights. */
static float expose_limb(const Plan *plan, const PartPose *before, const PartPose *pose, int member,
                         Exposure *exposure) {
    const PartLimb *was = &before->limbs[member], *limb = &pose->limbs[member];
    const OutlineProbe *probes = plan->problem->models[pose->cls->arts[member]].outline;
    float weight = (INNER_SHIMMER * limb->weight + OUTLINE_SHIMMER * limb->outline) /
                   ((float)(pose->ticks * OUTLINE_PROBES) * plan->policy->exactness);
    /* A dithered fade is shown by changes of picture, so those are not shimmer. */
    if (plan->policy->dithers && was->alpha != limb->alpha) weight = 0;
    /* Two poses that both last stand for a slow movement, which is spread over their ticks. */
    float share = 1.0F / (float)min_int(before->ticks, pose->ticks), total = 0;
    Affine p = limb->place, move = difference(was->place, p);
    for (int i = 0; i < OUTLINE_PROBES; i++) {
        Point n = probes[i].normal, across = {p.d * n.x - p.c * n.y, p.a * n.y - p.b * n.x};
        float unit = 1 / sqrtf(across.x * across.x + across.y * across.y + 1e-12F);
        exposure->normal_x[i] = across.x * unit;
        exposure->normal_y[i] = across.y * unit;
        float advance = share * fabsf(advance_at(exposure, probes, i, move));
        float shown = max_float(1 - advance / HIDING_DISTANCE, 0);
        exposure->weight[i] = weight * shown * shown;
        total += exposure->weight[i];
    }
    return total;
}

void shimmer_weigh(Arena *arena, const Plan *plan, Placement *placement) {
    const PartPose *pose = placement->pose;
    Exposure *exposures = arena_alloc_raw(arena, pose->cls->count, sizeof(Exposure));
    float total = 0;
    for (int m = 0; m < pose->cls->count; m++)
        total += expose_limb(plan, placement->before->pose, pose, m, &exposures[m]);
    placement->exposures = exposures;
    placement->stillness = total * (float)pose->ticks / pose->weight;
}

Placed placed_from(Assignment assignment) {
    return (Placed){assignment, assignment_place(&assignment)};
}

/* An outline flips one pixel for each that it advances. */
static float flips(const Exposure *exposure, const OutlineProbe *probes, Affine move, float noise) {
    float cost = 0;
    for (int i = 0; i < OUTLINE_PROBES; i++) {
        float step = min_float(fabsf(advance_at(exposure, probes, i, move)), LONGEST_CHANGE);
        cost += exposure->weight[i] * (noise + STEP_CHANGE * step);
    }
    return cost;
}

float shimmer_of_change(const Plan *plan, const Placement *placement, const Placed *was,
                        const Placed *now) {
    const PartPose *pose = placement->pose;
    const Assignment *a = &was->assignment, *b = &now->assignment;
    float cost = a->turned == b->turned ? 0 : STYLE_CHANGE * pose->weight / (float)pose->ticks;
    if (placement->stillness <= 0 || assignments_are_equal(a, b)) return cost;
    float noise = a->picture != b->picture ? PICTURE_CHANGE : 0;
    if ((a->turned || b->turned) && !assignments_match(a, b)) noise += MATRIX_CHANGE;
    if (min_int(placement->before->pose->ticks, pose->ticks) >= SHORTEST_CALM) noise += CALM_CHANGE;
    for (int m = 0; m < pose->cls->count; m++) {
        Affine from = affine_compose(was->place, a->picture->limbs[m].place),
               to = affine_compose(now->place, b->picture->limbs[m].place);
        cost += flips(&placement->exposures[m], plan->problem->models[pose->cls->arts[m]].outline,
                      difference(from, to), noise);
    }
    return cost;
}

float shimmer_on_arrival(const Plan *plan, const Placement *placement, Assignment assignment) {
    if (!placement->exposures) return 0;
    Placed was = placed_from(placement->before->assignment), now = placed_from(assignment);
    return shimmer_of_change(plan, placement, &was, &now);
}

float shimmer_around(const Plan *plan, const Placement *placement, Assignment assignment) {
    const Placement *after = placement->after;
    float arriving = shimmer_on_arrival(plan, placement, assignment);
    if (!after || !after->exposures) return arriving;
    Placed was = placed_from(assignment), now = placed_from(after->assignment);
    return arriving + shimmer_of_change(plan, after, &was, &now);
}

float shimmer_owed(const Plan *plan, const Placement *placement, const Placed *now) {
    const PartPose *pose = placement->pose;
    float cost = 0;
    for (int m = 0; m < pose->cls->count && placement->stillness > 0; m++) {
        Affine shown = affine_compose(now->place, now->assignment.picture->limbs[m].place);
        cost += flips(&placement->exposures[m], plan->problem->models[pose->cls->arts[m]].outline,
                      difference(shown, pose->limbs[m].place), 0);
    }
    return cost;
}
