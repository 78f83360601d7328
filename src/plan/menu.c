#include "plan/menu.h"

#include "base/parallel.h"
#include "plan/error.h"
#include "plan/picture.h"
#include "plan/turnables.h"

#include <float.h>
#include <limits.h>

/* The most errors that all the menus hold together, which bounds time and memory. */
#define MOST_ERRORS 16e6F
enum { FEWEST_POSES = 6, SMALLEST_SAMPLE = 100, SAMPLE_PER_PICTURE = 16 };

typedef struct {
    Plan *plan;
    Menu *menus;
    float copies;     /* how many times over the budget holds one picture of each kind of part */
    float most_poses; /* for any one kind */
} Kitchen;

float error_at_best(const Plan *plan, const Sighting *sighting, Picture *picture, float limit) {
    float direct = error_direct(plan, sighting, picture, limit).error;
    if (!picture->turnable) return direct;
    return min_float(direct, error_turned(plan, sighting, picture, min_float(direct, limit)));
}

static float error_on_menu(const Plan *plan, const Sighting *sighting, Picture *picture) {
    bool optional = sighting->kind->whole && !sighting->forced;
    return error_at_best(plan, sighting, picture, optional ? HOPELESS * sighting->weight : FLT_MAX);
}

Offer *menu_offer(const Plan *plan, Menu *menu, Picture *picture) {
    const Kind *kind = menu->kind;
    Offer *offer = PUSH(menu->arena, &menu->offers);
    *offer = (Offer){picture, .errors = NEW_ARRAY(menu->arena, float, menu->stride)};
    for (int i = 0; i < kind->sample.count; i++)
        offer->errors[i] = error_on_menu(plan, kind->sample.items[i], picture);
    return offer;
}

static const Sighting *heaviest_sighting(const Kind *kind) {
    const Sighting *heaviest = kind->sightings.items[0];
    for (int i = 1; i < kind->sightings.count; i++)
        if (kind->sightings.items[i]->weight > heaviest->weight)
            heaviest = kind->sightings.items[i];
    return heaviest;
}

static void draw_typical(void *context, int index, const Worker *worker) {
    Kitchen *kitchen = context;
    Menu *menu = &kitchen->menus[index];
    menu->typical =
        picture_propose(worker->arena, menu->kind, heaviest_sighting(menu->kind)->members, 1);
    if (!kitchen->plan->tactics.simple)
        picture_draw(worker->arena, kitchen->plan, menu->typical, NULL);
}

Menu *menus_create(Plan *plan) {
    Menu *menus = NEW_ARRAY(plan->arena, Menu, plan->kinds.count);
    for (int k = 0; k < plan->kinds.count; k++) {
        menus[k].kind = plan->kinds.items[k];
    }
    Kitchen kitchen = {plan, .menus = menus};
    parallel_for(plan->arena, plan->tactics.simple ? 1 : plan->threads, plan->kinds.count,
                 draw_typical, &kitchen);
    return menus;
}

static int estimate_cost(const Menu *menu, const Member *pose) {
    int lead = menu->kind->lead;
    float growth = menu->typical->pose[lead].norm / pose[lead].norm;
    return max_int(1, (int)((float)menu->typical->cost * min_float(growth * sqrtf(growth), 1e3F)));
}

/* Picks a sighting with a chance in proportion to how badly it is served so far. Returns -1 when
 * all are served exactly. The sequence is the golden ratio's, so it is even and repeatable. */
static int neediest(const Kind *kind, const float *unserved, int turn) {
    double total = 0;
    for (int i = 0; i < kind->sample.count; i++) total += unserved[i];
    double mark = fmod(turn * 0.6180339887498949, 1) * total;
    for (int i = 0; i < kind->sample.count; i++)
        if ((mark -= unserved[i]) < 0) return i;
    return -1;
}

/* Adds poses for what the first `earlier` offers serve worst. */
static void offer_poses(const Plan *plan, Menu *menu, int count, int earlier) {
    Kind *kind = menu->kind;
    float *unserved = NEW_ARRAY(menu->arena, float, kind->sample.count);
    for (int i = 0; i < kind->sample.count; i++) {
        const Sighting *sighting = kind->sample.items[i];
        bool is_needy = sighting->no_matrix || sighting->forced || sighting->toll_rises;
        unserved[i] = sighting->weight * (is_needy ? 1e3F : 0.25F);
        for (int k = 0; k < earlier; k++)
            unserved[i] = min_float(unserved[i], menu->offers.items[k].errors[i]);
    }
    for (int turn = 0; turn < count; turn++) {
        int next =
            turn || earlier ? neediest(kind, unserved, turn) : heaviest_sighting(kind)->column;
        if (next < 0) break;
        const Member *pose = kind->sample.items[next]->members;
        Picture *picture = picture_propose(menu->arena, kind, pose, 1);
        picture->cost = estimate_cost(menu, pose);
        const float *errors = menu_offer(plan, menu, picture)->errors;
        for (int i = 0; i < kind->sample.count; i++) {
            bool exact = errors[i] < 1e-6F * kind->sample.items[i]->weight;
            unserved[i] = exact ? 0 : min_float(unserved[i], errors[i]);
        }
    }
}

/* Several times as many poses as the budget could buy, so that selection has a choice. */
static int poses_wanted(const Kitchen *kitchen, const Menu *menu) {
    const Plan *plan = kitchen->plan;
    const Kind *kind = menu->kind;
    float choice = plan->options->effort == 2 ? 24 : plan->options->effort == 1 ? 5 : 3;
    float affordable = kitchen->copies;
    bool forced = false;
    if (kind->whole) {
        int ticks = 0;
        for (int i = 0; i < kind->sightings.count; i++) {
            ticks += kind->sightings.items[i]->ticks;
            forced |= kind->sightings.items[i]->forced;
        }
        affordable = (float)plan->picture_bytes / (float)menu->typical->cost;
        if (!forced) affordable *= (float)ticks / (float)plan->ticks;
        /* With room for few whole frames, only a pose that is long held can repay one. */
        if (!forced && affordable * 8 < (float)kind->sightings.count) choice /= 4;
    }
    float wanted = min_float(choice * affordable, kitchen->most_poses) + FEWEST_POSES;
    return (int)min_float(wanted, (float)kind->sample.count);
}

static int sample_wanted(const Kitchen *kitchen, const Kind *kind) {
    const Plan *plan = kitchen->plan;
    if (kind->whole || plan->scene->pixel_art || plan->options->effort == 2) return INT_MAX;
    return plan->tactics.simple
               ? 1
               : (int)min_float(SMALLEST_SAMPLE + SAMPLE_PER_PICTURE * kitchen->copies, 1e6F);
}

/* Samples again, keeping the errors that still hold. Returns how many sightings had changed. */
static int revise_menu(const Kitchen *kitchen, Menu *menu) {
    Kind *kind = menu->kind;
    int changed = 0;
    for (int i = 0; i < kind->sightings.count; i++) changed += kind->sightings.items[i]->changed;
    if (!changed && kind->sample.count) return 0;
    int *old_columns = NEW_ARRAY(menu->arena, int, kind->sightings.count); /* counted from 1 */
    for (int i = 0; i < kind->sample.count; i++) old_columns[kind->sample.items[i]->index] = i + 1;
    sample_sightings(menu->arena, kind, sample_wanted(kitchen, kind));
    menu->stride = sample_stride(kind);
    for (Offer *offer = menu->offers.items; offer < LIST_END(menu->offers); offer++) {
        float *errors = NEW_ARRAY(menu->arena, float, menu->stride);
        for (int i = 0; i < kind->sample.count; i++) {
            const Sighting *sighting = kind->sample.items[i];
            int old = old_columns[sighting->index];
            bool holds =
                old && !(sighting->changed && (offer->picture->turnable || sighting->forced));
            errors[i] = holds ? offer->errors[old - 1]
                              : error_on_menu(kitchen->plan, sighting, offer->picture);
        }
        offer->errors = errors;
    }
    for (int i = 0; i < kind->sightings.count; i++) kind->sightings.items[i]->changed = false;
    return changed;
}

static void fill_menu(void *context, int index, const Worker *worker) {
    Kitchen *kitchen = context;
    const Plan *plan = kitchen->plan;
    Menu *menu = &kitchen->menus[index];
    bool is_new = !menu->arena;
    if (is_new) {
        menu->arena = arena_child(worker->arena);
        menu->kind->sample.count = 0;
    }
    int changed = revise_menu(kitchen, menu), earlier = menu->offers.count;
    if (!is_new && !changed) return;
    turnables_offer(plan, menu, kitchen->copies);
    if ((plan->tactics.simple || plan->tactics.shrink < 1) && menu->offers.count) return;
    int poses = poses_wanted(kitchen, menu);
    offer_poses(plan, menu,
                is_new ? poses : min_int(menu->kind->whole ? poses : poses / 4 + 1, changed),
                earlier);
}

void menus_fill(Plan *plan, Menu *menus) {
    float one_of_each = 1, sightings = 1;
    for (int k = 0; k < plan->kinds.count; k++) {
        if (!menus[k].kind->whole) one_of_each += (float)menus[k].typical->cost;
        sightings += (float)menus[k].kind->sightings.count;
    }
    Kitchen kitchen = {plan, menus, (float)plan->picture_bytes / one_of_each,
                       MOST_ERRORS / sightings};
    parallel_for(plan->arena, plan->threads, plan->kinds.count, fill_menu, &kitchen);
}
