#include "plan/assign.h"

#include "base/parallel.h"
#include "plan/error.h"
#include "plan/matrices.h"
#include "plan/ration.h"
#include "plan/relieve.h"
#include "plan/select.h"
#include "plan/steady.h"

#include <assert.h>
#include <float.h>

/* A matrix takes scanline time and makes edges crawl, so it must be this much better. */
#define TURNING_TOLL 1.05F
/* Taking the nearest texel costs more than this, per unit of weight, from the finest picture. */
#define NEVER_BEATEN 0.02F

static Showing choose_showing(const Plan *plan, Sighting *sighting) {
    const Kind *kind = sighting->kind;
    Showing plain = {.error = FLT_MAX};
    for (int p = 0; p < kind->pictures.count; p++) {
        Showing showing = error_direct(plan, sighting, kind->pictures.items[p], plain.error);
        if (showing.error < plain.error) plain = showing;
    }
    sighting->plain = plain.picture;
    if (plain.error < sighting->weight * NEVER_BEATEN) return plain;
    Picture *turnable = NULL;
    float least = plain.error / TURNING_TOLL;
    for (int p = 0; p < kind->pictures.count; p++) {
        Picture *picture = kind->pictures.items[p];
        if (!picture->turnable) continue;
        float error = kind->pictures.count > 1 ? error_turned(plan, sighting, picture, least) : 0;
        if (error < least) turnable = picture;
        least = min_float(least, error);
    }
    if (!turnable) return plain;
    Showing turned = matrices_turn(plan, sighting, turnable);
    return turned.error * TURNING_TOLL < plain.error ? turned : plain;
}

static bool has_pictures(const Placement *placement) {
    return !placement->sighting || placement->sighting->kind->pictures.count;
}

/* Sets the placement's showing, and returns its error on one tick. */
static float place(const Plan *plan, Placement *placement) {
    Sighting *sighting = placement->sighting;
    if (!sighting) return 0;
    placement->showing =
        sighting->showing.picture ? sighting->showing : choose_showing(plan, sighting);
    return placement->showing.error / (float)sighting->ticks;
}

/* Selection baked a run on the promise of a picture that may not have been kept. */
static bool parts_are_far_better(const Plan *plan, const HeldFrame *shot, Run *run) {
    float limit = place(plan, &run->whole) / 1.5F, parts = select_parting_error(plan, shot, run);
    for (int i = 0; i < run->part_count && parts < limit; i++) {
        if (!has_pictures(&run->parts[i])) return false;
        parts += place(plan, &run->parts[i]);
    }
    return parts < limit;
}

/* The only way into a shot's `shown`, so whatever is there has a picture. */
static void show(const Plan *plan, HeldFrame *shot, Placement *placement) {
    if (!placement->sighting) return;
    place(plan, placement);
    assert(placement->showing.picture);
    shot->shown[shot->shown_count++] = placement;
}

static void place_run(const Plan *plan, HeldFrame *shot, Run *run) {
    const Sighting *whole = run->whole.sighting;
    run->baked = whole && whole->baked && (whole->forced || !parts_are_far_better(plan, shot, run));
    if (run->baked) show(plan, shot, &run->whole);
    for (int i = 0; i < run->part_count && !run->baked; i++) show(plan, shot, &run->parts[i]);
}

/* A part that no picture can show is as good as a matrix too many: it needs one of its own. */
static Overrun keep_limits(const Plan *plan, HeldFrame *shot) {
    for (int i = 0; i < shot->shown_count; i++)
        if (!showing_is_possible(shot->shown[i]->sighting, shot->shown[i]->showing))
            return (Overrun){LIMIT_MATRICES, plan->budget.matrices + 1, shot->animation,
                             shot->first_tick, false};
    return relieve_shot(plan, shot);
}

static void remember(const HeldFrame *shot, Placement **before, bool present) {
    for (int i = 0; i < shot->shown_count; i++) {
        Placement *placement = shot->shown[i];
        before[shot->pose.instances[placement->first].limb] = present ? placement : NULL;
        if (present) placement->sighting->showing = placement->showing;
    }
}

static void assign_animation(void *context, int animation, const Worker *worker) {
    const Plan *plan = context;
    Placement **before = NEW_ARRAY(worker->arena, Placement *, plan->scene->limbs.count);
    for (int s = plan->first_shots[animation]; s < plan->first_shots[animation + 1]; s++) {
        HeldFrame *shot = &plan->shots.items[s];
        if (!shot->shown) shot->shown = NEW_ARRAY(worker->arena, Placement *, shot->pose.count);
        shot->shown_count = 0;
        for (int r = 0; r < shot->run_count; r++) place_run(plan, shot, &shot->runs[r]);
        steady_shot(plan, shot, before);
        shot->over = keep_limits(plan, shot);
        if (shot->first_tick) remember(shot - 1, before, false);
        remember(shot, before, true);
    }
    if (plan->tactics.rations)
        ration_pictures(worker->arena, plan, animation, plan->tactics.rations[animation]);
}

void assign_count_uses(Plan *plan) {
    for (int k = 0; k < plan->kinds.count; k++)
        for (int p = 0; p < plan->kinds.items[k]->pictures.count; p++) {
            Picture *picture = plan->kinds.items[k]->pictures.items[p];
            picture->uses = picture->turned_uses = 0;
        }
    for (const HeldFrame *shot = plan->shots.items; shot < LIST_END(plan->shots); shot++)
        for (int i = 0; i < shot->shown_count; i++) {
            const Showing *showing = &shot->shown[i]->showing;
            showing->picture->uses += shot->ticks;
            showing->picture->turned_uses += showing->turned ? shot->ticks : 0;
        }
}

Overrun assign_showings(Plan *plan, bool afresh) {
    for (int k = 0; k < plan->kinds.count; k++) {
        const Kind *kind = plan->kinds.items[k];
        for (int i = 0; i < kind->sightings.count; i++) {
            Sighting *sighting = kind->sightings.items[i];
            const Picture *last = sighting->showing.picture;
            if (afresh || (last && (last->is_dropped || sighting->plain->is_dropped)))
                sighting->showing.picture = NULL;
        }
    }
    parallel_for(plan->arena, plan->threads, plan->scene->animations.count, assign_animation, plan);
    assign_count_uses(plan);
    Overrun worst = {0};
    for (int s = 0; s < plan->shots.count; s++)
        worst = overrun_worse(worst, plan->shots.items[s].over);
    return worst;
}
