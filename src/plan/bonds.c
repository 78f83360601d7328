#include "plan/bonds.h"

#include "base/intern.h"
#include "plan/error.h"

#include <stdlib.h>

/* Limbs bond when sharing a picture costs the lighter one less than this per unit of weight, which
 * is a good deal less than rounding the two apart would. */
#define RIGID 0.03F
#define RIGID_PIXEL_ART 1e-4F
/* An Art that often appears without its partner would have to be stored twice. */
#define FAITHFUL 0.9F

typedef struct {
    int arts[2]; /* the heavier one first */
    bool front_leads, bonded;
    int ticks;
    double relative[FORM_SIZE],
        fade; /* sums of the lighter's place and alpha against the heavier's */
    double strain, weight;
} Pair;

struct Bonds {
    Interner keys;
    LIST(Pair) pairs;
    int *art_ticks; /* for each Art, the ticks of all of its instances */
};

bool stamps_may_merge(const Plan *plan, const LimbInstance *back, const LimbInstance *front) {
    const Limb *limbs = plan->scene->limbs.items;
    const ArtModel *a = &plan->arts[back->art], *b = &plan->arts[front->art];
    return limbs[back->limb].kept < 0 && limbs[front->limb].kept < 0 && a->skins == b->skins &&
           a->recolours == b->recolours;
}

Member member_from_stamp(const Plan *plan, const LimbInstance *instance) {
    const ArtModel *art = &plan->arts[instance->art];
    Point centre = affine_apply(instance->place, art->centre);
    float area = max_float(fabsf(affine_determinant(instance->place)), 1e-12F);
    Member member = {instance->place, instance->alpha, .mass = art->area_energy * area,
                     .norm = 1 / sqrtf(area)};
    member.place.x = centre.x;
    member.place.y = centre.y;
    return member;
}

static int find_pair(const Bonds *bonds, const LimbInstance *back, const LimbInstance *front) {
    const int key[] = {back->limb, back->art, front->limb, front->art};
    return intern_find(&bonds->keys, key, sizeof key);
}

bool bonds_join(const Bonds *bonds, const LimbInstance *back, const LimbInstance *front) {
    int found = find_pair(bonds, back, front);
    return found >= 0 && bonds->pairs.items[found].bonded;
}

static Pair *pair_for(Bonds *bonds, const Plan *plan, const LimbInstance *back,
                      const LimbInstance *front) {
    const int key[] = {back->limb, back->art, front->limb, front->art};
    int number = intern_add(&bonds->keys, key, sizeof key);
    if (number == bonds->pairs.count) {
        bool front_leads = plan->arts[front->art].area_energy > plan->arts[back->art].area_energy;
        *PUSH(bonds->keys.arena, &bonds->pairs) =
            (Pair){{front_leads ? front->art : back->art, front_leads ? back->art : front->art},
                   .front_leads = front_leads};
    }
    return &bonds->pairs.items[number];
}

static void add_relative(Pair *pair, const Member *heavy, const Member *light, int ticks) {
    Affine r = affine_compose(affine_inverse(heavy->place), light->place);
    const float terms[FORM_SIZE] = {r.a, r.b, r.c, r.d, r.x, r.y};
    for (int i = 0; i < FORM_SIZE; i++) pair->relative[i] += (double)terms[i] * ticks;
    pair->fade += (double)(light->alpha - heavy->alpha) * ticks;
    pair->ticks += ticks;
}

static void add_strain(Pair *pair, const Plan *plan, const Member *heavy, const Member *light,
                       int ticks) {
    float mean[FORM_SIZE];
    for (int i = 0; i < FORM_SIZE; i++) mean[i] = (float)(pair->relative[i] / pair->ticks);
    Affine shown = affine_compose(heavy->place,
                                  (Affine){mean[0], mean[1], mean[2], mean[3], mean[4], mean[5]});
    float fade = light->alpha - heavy->alpha - (float)(pair->fade / pair->ticks);
    float error = light->weight * error_of_place(&plan->arts[pair->arts[1]], light, shown);
    pair->strain += (double)(error + light->mass * fade * fade) * ticks;
    pair->weight += (double)light->weight * ticks;
}

/* The first pass finds each pair's mean pose, and the second how far it strays from that. */
static void visit_pairs(Bonds *bonds, const Plan *plan, bool second_pass) {
    for (int s = 0; s < plan->shots.count; s++) {
        const HeldFrame *shot = &plan->shots.items[s];
        const LimbInstance *instances = shot->pose.instances;
        Member members[2];
        for (int i = 0; i < shot->pose.count; i++) {
            if (!second_pass) bonds->art_ticks[instances[i].art] += shot->ticks;
            members[i & 1] = member_from_stamp(plan, &instances[i]);
            members[i & 1].weight = max_float(shot->energies[i], 1);
            if (!i || !stamps_may_merge(plan, &instances[i - 1], &instances[i])) continue;
            Pair *pair = pair_for(bonds, plan, &instances[i - 1], &instances[i]);
            int heavy = (i & 1) == pair->front_leads;
            if (second_pass)
                add_strain(pair, plan, &members[heavy], &members[!heavy], shot->ticks);
            else
                add_relative(pair, &members[heavy], &members[!heavy], shot->ticks);
        }
    }
}

static int by_strain(const void *a, const void *b) {
    const Pair *p = *(Pair *const *)a, *q = *(Pair *const *)b;
    double difference = p->strain / p->ticks - q->strain / q->ticks;
    return difference != 0 ? (difference > 0) - (difference < 0) : (p > q) - (p < q);
}

static int most_parts(const Bonds *bonds, const Plan *plan) {
    int most = 0;
    for (int s = 0; s < plan->shots.count; s++) {
        const HeldFrame *shot = &plan->shots.items[s];
        int parts = 0;
        bool counted = false;
        for (int i = 0; i < shot->pose.count && shot->pose.count > most; i++) {
            if (i && !bonds_join(bonds, &shot->pose.instances[i - 1], &shot->pose.instances[i]))
                counted = false;
            parts += !counted && shot->energies[i] >= 0;
            counted |= shot->energies[i] >= 0;
        }
        most = max_int(most, parts);
    }
    return most;
}

/* Bonds the fewest more pairs that bring the fullest shot down to the limit. */
static void bond_under_pressure(Bonds *bonds, const Plan *plan) {
    if (most_parts(bonds, plan) <= plan->tactics.parts) return;
    Pair **loose = NEW_ARRAY(bonds->keys.arena, Pair *, bonds->pairs.count);
    int count = 0;
    for (int i = 0; i < bonds->pairs.count; i++)
        if (!bonds->pairs.items[i].bonded) loose[count++] = &bonds->pairs.items[i];
    qsort(loose, count, sizeof *loose, by_strain);
    int low = 0, high = count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        for (int i = 0; i < count; i++) loose[i]->bonded = i < middle;
        *(most_parts(bonds, plan) <= plan->tactics.parts ? &high : &low) = middle;
    }
    for (int i = 0; i < count; i++) loose[i]->bonded = i < high;
}

Bonds *bonds_find(Arena *arena, const Plan *plan) {
    Bonds *bonds = NEW(arena, Bonds);
    bonds->keys.arena = arena;
    if (plan->tactics.simple) return bonds;
    bonds->art_ticks = NEW_ARRAY(arena, int, plan->scene->arts.count);
    visit_pairs(bonds, plan, false);
    visit_pairs(bonds, plan, true);
    int *together = NEW_ARRAY(arena, int, plan->scene->arts.count);
    float rigid = plan->scene->pixel_art ? RIGID_PIXEL_ART : RIGID;
    for (Pair *pair = bonds->pairs.items; pair < LIST_END(bonds->pairs); pair++) {
        pair->bonded = pair->strain <= rigid * pair->weight;
        if (pair->bonded) together[pair->arts[0]] += pair->ticks;
    }
    for (Pair *pair = bonds->pairs.items; pair < LIST_END(bonds->pairs); pair++) {
        int heavy = pair->arts[0];
        pair->bonded &= together[heavy] >= FAITHFUL * bonds->art_ticks[heavy] &&
                        pair->ticks >= FAITHFUL * min_int(bonds->art_ticks[heavy], plan->ticks);
    }
    bond_under_pressure(bonds, plan);
    return bonds;
}
