#include "plan/rate/affine_candidates.h"

#include "plan/model/error.h"
#include "plan/model/frames.h"
#include "plan/model/image_model.h"
#include "plan/picture/outline.h"
#include "plan/picture/picture.h"
#include "plan/tuning.h"
#include "sample/pose_source.h"

enum { WIDEST_OVERLAP = 4, FADE_STAGES = 6 };

/* A finer picture is sampled more exactly, and a coarser one is a last resort. */
static const float finer_zooms[] = {1.2F, 1.45F, 1.75F, 2.1F},
                   coarser_zooms[] = {0.85F, 0.7F, 0.55F};

typedef struct {
    PartLimb *relative;     /* the mean pose, with the lead limb unscaled at the origin */
    float cycle_cost;       /* for the next candidate */
    Point typical, largest; /* the lead's scale along its own axes */
} Upright;

static Point axis_scales(Affine place) {
    return (Point){sqrtf(place.a * place.a + place.c * place.c),
                   sqrtf(place.b * place.b + place.d * place.d)};
}

static Upright stand_upright(const CandidateSet *set) {
    const PartClass *cls = set->table.cls;
    Upright upright = {.relative = NEW_ARRAY(set->arena, PartLimb, cls->count)};
    float total = 0;
    for (int i = 0; i < cls->poses.count; i++) {
        const PartPose *pose = cls->poses.items[i];
        total += pose->weight;
        float share = pose->weight / total;
        Point scale = axis_scales(pose->limbs[cls->lead].place);
        upright.typical.x += (scale.x - upright.typical.x) * share;
        upright.typical.y += (scale.y - upright.typical.y) * share;
        upright.largest =
            (Point){max_float(upright.largest.x, scale.x), max_float(upright.largest.y, scale.y)};
        if (i && cls->merging == MERGE_WHOLE) continue;
        /* The limbs of a whole run move too freely for their mean to be a pose. */
        const PartLimb *limbs = cls->merging == MERGE_WHOLE ? set->typical->limbs : pose->limbs;
        Affine undo = affine_inverse(limbs[cls->lead].place);
        for (int m = 0; m < cls->count; m++) {
            PartLimb *mean = &upright.relative[m];
            if (!i || cls->count > 1)
                mean->place = affine_mix(mean->place, affine_compose(undo, limbs[m].place), share);
            mean->alpha += (limbs[m].alpha - mean->alpha) * share;
        }
    }
    return upright;
}

/* After any turn, a matrix reaches no further than a turn that has its greatest stretch. */
static void reach_add_every_turn(Reach *reach, float stretch) {
    enum { TURNS_TRIED = 4 * REACH_DIRECTIONS };
    const double between_turns = 1.03;
    for (int i = 0; i < TURNS_TRIED; i++) {
        Rotation turn = rotation_from_degrees(90.0 * i / TURNS_TRIED);
        float c = (float)(turn.cos * stretch * between_turns),
              s = (float)(turn.sin * stretch * between_turns);
        reach_add(reach, (Affine){c, -s, s, c, 0, 0});
    }
}

/* Returns whether any pose needs a matrix to be shown with `picture`. */
static bool gather_reach(const Plan *plan, Picture *picture, Reach *reach) {
    const PartClass *cls = picture->cls;
    const ImageModel *art = &plan->problem->models[cls->arts[cls->lead]];
    float slip = 0, total = 0, largest = LARGEST_MAGNIFICATION / min_float(picture->zoom, 1);
    bool turns = picture->zoom != 1 || cls->is_aimed;
    float stretch = 0;
    for (int i = 0; i < cls->poses.count; i++) {
        const PartPose *pose = cls->poses.items[i];
        const PartLimb *lead = &pose->limbs[cls->lead];
        Affine forward = error_forward(pose, picture), back = affine_inverse(forward);
        if (affine_stretch(forward) > largest) continue;
        reach_add(reach, forward);
        stretch = max_float(stretch, greatest_stretch(forward));
        Affine still = picture->limbs[cls->lead].place;
        still = (Affine){copysignf(still.a, lead->place.a),
                         0,
                         0,
                         copysignf(still.d, lead->place.d),
                         lead->place.x,
                         lead->place.y};
        turns |= plan->policy->art.keeps_pixels ? !affine_is_aligned(forward)
                                                : error_of_place(art, lead, still) > TURNS;
        /* Two pieces can round a whole pixel apart along both axes. */
        float apart = max_float(fabsf(back.a) + fabsf(back.b), fabsf(back.c) + fabsf(back.d));
        if (cls->is_aimed) apart = sqrtf(2) * greatest_stretch(back);
        slip =
            !plan->policy->effort.prerenders ? max_float(slip, apart) : slip + apart * pose->weight;
        total += pose->weight;
    }
    if (cls->is_aimed) reach_add_every_turn(reach, stretch);
    if (plan->policy->effort.prerenders && total > 0) slip /= total;
    picture->overlap = turns ? ceil_int(min_float(max_float(slip, 1), WIDEST_OVERLAP)) : 0;
    return turns;
}

/* `phase` is where the lead's centre falls within a texel. */
static Candidate *propose_upright(const Plan *plan, CandidateSet *set, const Upright *upright,
                                  Point scale, float zoom, Point phase) {
    const PartClass *cls = set->table.cls;
    Picture *picture = picture_propose(set->arena, cls, upright->relative, zoom);
    Affine size = {scale.x * zoom,
                   0,
                   0,
                   scale.y * zoom,
                   phase.x - (float)floor_int(phase.x),
                   phase.y - (float)floor_int(phase.y)};
    for (int m = 0; m < cls->count; m++)
        picture->limbs[m].place = affine_compose(size, upright->relative[m].place);
    picture->cycle_cost = upright->cycle_cost;
    picture->dither_x = floor_int(phase.x);
    picture->dither_y = floor_int(phase.y);
    Reach reach = {0};
    bool turns = gather_reach(plan, picture, &reach) && plan->policy->budget.matrices;
    if (!turns) picture->overlap = 0;
    if (!picture_draw(set->arena, plan, picture, turns ? &reach : NULL)) return NULL;
    return candidates_add(plan, set, picture);
}

Candidate *affine_candidates_add_shape(const Plan *plan, CandidateSet *set, const PartPose *pose) {
    const PartClass *cls = pose->cls;
    Upright shape = {.relative = arena_copy(set->arena, pose->limbs, cls->count, sizeof(PartLimb))};
    Affine lead = pose->limbs[cls->lead].place;
    for (int m = 0; m < cls->count; m++) {
        shape.relative[m].place.x -= lead.x;
        shape.relative[m].place.y -= lead.y;
    }
    return propose_upright(plan, set, &shape, (Point){1, 1}, 1, (Point){lead.x, lead.y});
}

/* The phase that shows the heaviest pose exactly, if that one is unturned. */
static Point natural_phase(const Plan *plan, const CandidateSet *set, Point scale) {
    const PartClass *cls = set->table.cls;
    Point centre = plan->problem->models[cls->arts[cls->lead]].centre;
    if (plan->policy->art.keeps_pixels) return (Point){centre.x * scale.x, centre.y * scale.y};
    Affine place = set->typical->limbs[cls->lead].place;
    return (Point){place.a < 0 ? -place.x : place.x, place.d < 0 ? -place.y : place.y};
}

static const Candidate *propose_start(const Plan *plan, CandidateSet *set, const Upright *upright,
                                      Point scale, float zoom) {
    Candidate *candidate =
        propose_upright(plan, set, upright, scale, zoom, natural_phase(plan, set, scale));
    if (candidate) candidate->starts = true;
    return candidate;
}

static void add_mode_for(CandidateSet *set, const Candidate *candidate) {
    if (candidate && candidate->picture->turnable)
        candidates_add_mode(set, (Mode){.only = candidate->picture});
}

/* A start that a crowded frame can ask for by name. */
static void propose_mode(const Plan *plan, CandidateSet *set, const Upright *upright, float zoom) {
    add_mode_for(set, propose_start(plan, set, upright, upright->typical, zoom));
}

/* Half a pixel from the first, its OBJs land well just where that one's land worst. */
static void propose_other_phase(const Solver *solver, CandidateSet *set, const Upright *upright,
                                float zoom) {
    if (2 * zoom * zoom > solver->copies) return;
    Point phase = natural_phase(solver->blank, set, upright->typical);
    propose_upright(solver->blank, set, upright, upright->typical, zoom,
                    (Point){phase.x + zoom / 2, phase.y + zoom / 2});
}

static void propose_sizes(const Solver *solver, CandidateSet *set, const Upright *upright) {
    const Plan *plan = solver->blank;
    float room = min_float(solver->copies, solver->slot_copies);
    bool is_rigid = set->table.cls->merging == MERGE_RIGID;
    if (is_rigid) propose_other_phase(solver, set, upright, 1);
    for (int i = 0; i < COUNT_OF(finer_zooms) && is_rigid && plan->policy->effort.oversamples;
         i++) {
        if (finer_zooms[i] * finer_zooms[i] >= room * ZOOM_AFFORD) break;
        propose_start(plan, set, upright, upright->typical, finer_zooms[i]);
        propose_other_phase(solver, set, upright, finer_zooms[i]);
    }
    for (int i = 0;
         i < COUNT_OF(coarser_zooms) &&
         room < (solver->blank->is_wide && is_rigid ? WIDE_SHORT_OF_ROOM : SHORT_OF_ROOM);
         i++)
        propose_mode(plan, set, upright, coarser_zooms[i]);
}

/* A dithered fade is drawn into the picture, so a part that turns needs one for each of its stages.
 */
static void propose_fades(const Plan *plan, CandidateSet *set, Upright upright) {
    const PartClass *cls = set->table.cls;
    const PartPose *heaviest[FADE_STAGES + 1] = {0};
    int stages = 0;
    for (int i = 0; i < cls->poses.count; i++) {
        const PartPose *pose = cls->poses.items[i];
        const PartPose **best = &heaviest[round_int(pose->limbs[cls->lead].alpha * FADE_STAGES)];
        stages += !*best;
        if (!*best || pose->weight > (*best)->weight) *best = pose;
    }
    upright.relative = arena_copy(set->arena, upright.relative, cls->count, sizeof(PartLimb));
    for (int stage = 0; stage <= FADE_STAGES && stages > 1; stage++) {
        if (!heaviest[stage]) continue;
        for (int m = 0; m < cls->count; m++)
            upright.relative[m].alpha = heaviest[stage]->limbs[m].alpha;
        propose_upright(plan, set, &upright, upright.typical, 1,
                        natural_phase(plan, set, upright.typical));
    }
}

/* Pictures covered to take the least time, for frames that are short of it. */
static void propose_lean(const Solver *solver, CandidateSet *set, Upright upright) {
    const Plan *plan = solver->blank;
    upright.cycle_cost = LEAN_CYCLE_COST;
    propose_mode(plan, set, &upright, 1);
    if (!plan->policy->art.keeps_pixels && solver->slot_copies > NEVER_DOUBLED)
        propose_mode(plan, set, &upright, NEVER_DOUBLED);
}

/* Pixel art is stored as it was drawn, unless it is usually shown a good deal larger than that. */
static Point artists_scale(const Scene *scene, const Upright *upright) {
    float scale = (float)scene->scale;
    return max_float(upright->typical.x, upright->typical.y) > LARGEST_MAGNIFICATION * scale
               ? upright->largest
               : (Point){scale, scale};
}

void affine_candidates_add(const Solver *solver, CandidateSet *set) {
    const Plan *plan = solver->blank;
    const Policy *policy = plan->policy;
    const PartClass *cls = set->table.cls;
    bool is_rigid = cls->merging == MERGE_RIGID, is_penalised = false;
    if (!policy->budget.matrices ||
        (!is_rigid && (!solver->blank->is_wide || policy->art.keeps_pixels)))
        return;
    for (int i = 0; i < cls->poses.count; i++) is_penalised |= cls->poses.items[i]->penalty > 0;
    Upright upright = stand_upright(set);
    upright.cycle_cost = is_penalised || !policy->effort.prerenders ? PENALISED_CYCLE_COST : 0;
    if (!policy->effort.prerenders) {
        propose_start(plan, set, &upright, upright.largest, 1);
        return;
    }
    if (policy->art.keeps_pixels) upright.typical = artists_scale(plan->problem->scene, &upright);
    if (!cls->is_aimed) candidates_add_mode(set, (Mode){.no_matrix = true});
    propose_mode(plan, set, &upright, 1);
    if (!policy->art.keeps_pixels) propose_sizes(solver, set, &upright);
    if (upright.largest.x > 1.2F * upright.typical.x ||
        upright.largest.y > 1.2F * upright.typical.y)
        add_mode_for(set, propose_upright(plan, set, &upright, upright.largest, 1, (Point){0, 0}));
    if (policy->dithers) propose_fades(plan, set, upright);
    if (is_penalised) propose_lean(solver, set, upright);
}
