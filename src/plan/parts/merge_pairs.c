#include "plan/parts/merge_pairs.h"

#include "base/intern.h"
#include "plan/model/error.h"
#include "plan/tuning.h"

#include <stdlib.h>

enum { LAST_TIER = MOST_TIERS - 1, MOST_COUNTED_FRAMES = 4096 };

typedef struct {
    int arts[2]; /* the heavier one first */
    bool front_leads;
    int tier, ticks;
    double relative[FORM_SIZE],
        fade; /* sums of the lighter's place and alpha against the heavier's */
    double distortion, weight;
} MergePair;

struct MergePairs {
    const Problem *problem;
    Interner keys;
    LIST(MergePair) pairs;
    int *art_ticks; /* for each Art, the ticks of all of its instances */
};

static bool have_same_skins(const Problem *problem, const LimbInstance *back,
                            const LimbInstance *front) {
    const ImageModel *a = &problem->models[back->art], *b = &problem->models[front->art];
    return a->skins == b->skins && a->recolours == b->recolours;
}

/* The patches of a mesh, which would crack apart, or what different skins show for one limb. */
static bool are_one_limb(const Problem *problem, const LimbInstance *back,
                         const LimbInstance *front) {
    return back->limb == front->limb &&
           (problem->scene->arts.items[front->art].patch || have_same_skins(problem, back, front));
}

static bool limbs_may_merge(const Plan *plan, const LimbInstance *back, const LimbInstance *front) {
    const Limb *limbs = plan->problem->scene->limbs.items;
    return back->limb != front->limb && limbs[back->limb].kept < 0 && limbs[front->limb].kept < 0 &&
           have_same_skins(plan->problem, back, front);
}

PartLimb part_limb_from(const Plan *plan, const HeldFrame *frame, const LimbInstance *instance) {
    const ImageModel *art = &plan->problem->models[instance->art];
    Point centre = affine_apply(instance->place, art->centre);
    float area = max_float(fabsf(affine_determinant(instance->place)), 1e-12F);
    float emphasis = frame->emphases[instance - frame->pose.instances];
    PartLimb limb = {instance->place, instance->alpha, .mass = art->area_energy * area * emphasis,
                     .norm = 1 / sqrtf(area)};
    limb.place.x = centre.x;
    limb.place.y = centre.y;
    return limb;
}

/* NULL for two that never merge. */
static const MergePair *find_pair(const MergePairs *pairs, const LimbInstance *back,
                                  const LimbInstance *front) {
    static const MergePair always = {.tier = 0};
    if (are_one_limb(pairs->problem, back, front)) return &always;
    const int key[] = {back->limb, back->art, front->limb, front->art};
    int found = pairs->pairs.count ? intern_find(&pairs->keys, key, sizeof key) : -1;
    return found < 0 ? NULL : &pairs->pairs.items[found];
}

int merge_pairs_tier(const MergePairs *pairs, const LimbInstance *back, const LimbInstance *front) {
    const MergePair *pair = find_pair(pairs, back, front);
    return pair ? pair->tier : NEVER_MERGED;
}

static MergePair *pair_for(MergePairs *pairs, const Plan *plan, const LimbInstance *back,
                           const LimbInstance *front) {
    const int key[] = {back->limb, back->art, front->limb, front->art};
    int number = intern_add(&pairs->keys, key, sizeof key);
    if (number == pairs->pairs.count) {
        bool front_leads = plan->problem->models[front->art].area_energy >
                           plan->problem->models[back->art].area_energy;
        *PUSH(pairs->keys.arena, &pairs->pairs) = (MergePair){
            {front_leads ? front->art : back->art, front_leads ? back->art : front->art},
            .front_leads = front_leads};
    }
    return &pairs->pairs.items[number];
}

static void add_relative(MergePair *pair, const PartLimb *heavy, const PartLimb *light, int ticks) {
    Affine r = affine_compose(affine_inverse(heavy->place), light->place);
    const float terms[FORM_SIZE] = {r.a, r.b, r.c, r.d, r.x, r.y};
    for (int i = 0; i < FORM_SIZE; i++) pair->relative[i] += (double)terms[i] * ticks;
    pair->fade += (double)(light->alpha - heavy->alpha) * ticks;
    pair->ticks += ticks;
}

static void add_distortion(MergePair *pair, const Plan *plan, const PartLimb *heavy,
                           const PartLimb *light, int ticks) {
    float mean[FORM_SIZE];
    for (int i = 0; i < FORM_SIZE; i++) mean[i] = (float)(pair->relative[i] / pair->ticks);
    Affine shown = affine_compose(heavy->place,
                                  (Affine){mean[0], mean[1], mean[2], mean[3], mean[4], mean[5]});
    float fade = light->alpha - heavy->alpha - (float)(pair->fade / pair->ticks);
    float error =
        light->weight * error_of_place(&plan->problem->models[pair->arts[1]], light, shown);
    pair->distortion += (double)(error + light->mass * fade * fade) * ticks;
    pair->weight += (double)light->weight * ticks;
}

/* The first pass finds each pair's mean pose, and the second how far it strays from that. */
static void visit_pairs(MergePairs *pairs, const Plan *plan, bool second_pass) {
    for (int s = 0; s < plan->problem->frames.count; s++) {
        const HeldFrame *frame = &plan->problem->frames.items[s];
        const LimbInstance *instances = frame->pose.instances;
        PartLimb limbs[2];
        for (int i = 0; i < frame->pose.count; i++) {
            if (!second_pass) pairs->art_ticks[instances[i].art] += frame->ticks;
            limbs[i & 1] = part_limb_from(plan, frame, &instances[i]);
            limbs[i & 1].weight = max_float(frame->energies[i], 1);
            if (!i || !limbs_may_merge(plan, &instances[i - 1], &instances[i])) continue;
            MergePair *pair = pair_for(pairs, plan, &instances[i - 1], &instances[i]);
            int heavy = (i & 1) == pair->front_leads;
            if (second_pass)
                add_distortion(pair, plan, &limbs[heavy], &limbs[!heavy], frame->ticks);
            else
                add_relative(pair, &limbs[heavy], &limbs[!heavy], frame->ticks);
        }
    }
}

static int by_distortion(const void *a, const void *b) {
    const MergePair *p = *(MergePair *const *)a, *q = *(MergePair *const *)b;
    double difference = p->distortion / p->ticks - q->distortion / q->ticks;
    return difference != 0 ? (difference > 0) - (difference < 0) : (p > q) - (p < q);
}

/* The frames that are counted have the pair that joins each limb to the one behind it, or NULL. */
typedef struct {
    const Problem *problem;
    const MergePair ***joins;
    int step; /* between those frames */
} Census;

static Census census_create(Arena *arena, const MergePairs *pairs, const Problem *problem) {
    Census census = {problem, NEW_ARRAY(arena, const MergePair **, problem->frames.count),
                     problem->frames.count / MOST_COUNTED_FRAMES + 1};
    for (int s = 0; s < problem->frames.count; s += census.step) {
        Pose pose = problem->frames.items[s].pose;
        census.joins[s] = NEW_ARRAY(arena, const MergePair *, pose.count);
        for (int i = 1; i < pose.count; i++)
            census.joins[s][i] = find_pair(pairs, &pose.instances[i - 1], &pose.instances[i]);
    }
    return census;
}

/* The parts that can be seen in the fullest frame, at a tier. */
static int count_parts(const Census *census, int tier) {
    int most = 0;
    for (int s = 0; s < census->problem->frames.count; s += census->step) {
        const HeldFrame *frame = &census->problem->frames.items[s];
        int parts = 0;
        bool counted = false;
        for (int i = 0; i < frame->pose.count; i++) {
            counted &= census->joins[s][i] && census->joins[s][i]->tier <= tier;
            parts += !counted && frame->energies[i] >= 0;
            counted |= frame->energies[i] >= 0;
        }
        most = max_int(most, parts);
    }
    return most;
}

/* Moves the fewest of the sorted `pairs` into `tier` that leave `wanted` parts, and says how many.
 */
static int fill_tier(const Census *census, MergePair **pairs, int count, int tier, int wanted) {
    int low = -1, high = count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        for (int i = 0; i < count; i++) pairs[i]->tier = i < middle ? tier : LAST_TIER;
        if (count_parts(census, tier) <= wanted)
            high = middle;
        else
            low = middle;
    }
    for (int i = 0; i < count; i++) pairs[i]->tier = i < high ? tier : LAST_TIER;
    return high;
}

static void fill_tiers(MergePairs *pairs, const Problem *problem, int most_parts, bool has_tiers) {
    Arena *arena = pairs->keys.arena;
    MergePair **loose = NEW_ARRAY(arena, MergePair *, pairs->pairs.count);
    int count = 0;
    for (int i = 0; i < pairs->pairs.count; i++)
        if (pairs->pairs.items[i].tier) loose[count++] = &pairs->pairs.items[i];
    qsort(loose, count, sizeof *loose, by_distortion);
    Census census = census_create(arena, pairs, problem);
    int used =
        count_parts(&census, 0) > most_parts ? fill_tier(&census, loose, count, 0, most_parts) : 0;
    for (int tier = 1; has_tiers && tier < LAST_TIER && used < count; tier++) {
        int wanted = (int)((float)count_parts(&census, tier - 1) * TIER_STEP);
        if (wanted < FEWEST_TIER_PARTS) break;
        used += fill_tier(&census, loose + used, count - used, tier, wanted);
    }
}

static void find_rigid(MergePairs *pairs, const Plan *plan) {
    int *together = NEW_ARRAY(pairs->keys.arena, int, plan->problem->scene->arts.count);
    for (MergePair *pair = pairs->pairs.items; pair < LIST_END(pairs->pairs); pair++) {
        bool is_rigid = pair->distortion <= plan->policy->art.rigid_distortion * pair->weight;
        pair->tier = is_rigid ? 0 : LAST_TIER;
        if (is_rigid) together[pair->arts[0]] += pair->ticks;
    }
    for (MergePair *pair = pairs->pairs.items; pair < LIST_END(pairs->pairs); pair++) {
        int ticks = pairs->art_ticks[pair->arts[0]];
        if (together[pair->arts[0]] < LEAST_TOGETHER * ticks ||
            pair->ticks < LEAST_TOGETHER * min_int(ticks, plan->problem->ticks))
            pair->tier = LAST_TIER;
    }
}

MergePairs *merge_pairs_find(Arena *arena, const Plan *plan, int most_parts, bool has_tiers) {
    MergePairs *pairs = NEW(arena, MergePairs);
    pairs->problem = plan->problem;
    pairs->keys.arena = arena;
    if (!plan->policy->effort.merges) return pairs;
    pairs->art_ticks = NEW_ARRAY(arena, int, plan->problem->scene->arts.count);
    visit_pairs(pairs, plan, false);
    visit_pairs(pairs, plan, true);
    find_rigid(pairs, plan);
    fill_tiers(pairs, plan->problem, most_parts, has_tiers);
    return pairs;
}
