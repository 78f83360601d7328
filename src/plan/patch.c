#include "plan/patch.h"

#include "plan/demand.h"
#include "plan/error.h"
#include "plan/picture.h"

#include <float.h>

/* A picture will do for a sighting if it costs less than this, per unit of weight. */
#define NEAR_ENOUGH 0.6F
enum { BUDGET_SHARE = 8 }; /* patches may take one part in this many of the pictures' bytes */

typedef LIST(Picture *) Pictures;

static bool is_served(const Plan *plan, const Sighting *sighting, Picture *const *pictures,
                      int count) {
    float limit = NEAR_ENOUGH * sighting->weight;
    for (int p = 0; p < count; p++)
        if (pictures[p]->kind == sighting->kind &&
            error_direct(plan, sighting, pictures[p], limit).error < limit)
            return true;
    return false;
}

/* Returns false as soon as they would cost too much. */
static bool propose_patches(Plan *plan, const Menu *menus, const Sightings *stilled,
                            Pictures *patches) {
    int64_t bytes = 0;
    for (int i = 0; i < stilled->count; i++) {
        const Sighting *sighting = stilled->items[i];
        Kind *kind = sighting->kind;
        if (is_served(plan, sighting, kind->pictures.items, kind->pictures.count) ||
            is_served(plan, sighting, patches->items, patches->count))
            continue;
        bytes += max_int(menus[kind->number].typical->cost, sighting->plain->vram / 4);
        if (bytes > plan->picture_bytes / BUDGET_SHARE) return false;
        *PUSH(plan->arena, patches) = picture_propose(plan->arena, kind, sighting->members, 1);
    }
    return true;
}

static void protect_picture(const Plan *plan, Sighting *sighting) {
    float least = FLT_MAX;
    for (int p = 0; p < sighting->kind->pictures.count; p++) {
        float error = error_direct(plan, sighting, sighting->kind->pictures.items[p], least).error;
        if (error < least) sighting->plain = sighting->kind->pictures.items[p];
        least = min_float(least, error);
    }
    sighting->plain->is_needed = true;
}

bool patch_shots(Plan *plan, Menu *bought, const Menu *menus) {
    Sightings stilled = {0};
    Pictures patches = {0};
    bool can_patch = plan->tactics.shrink == 1;
    for (HeldFrame *shot = plan->shots.items; shot < LIST_END(plan->shots) && can_patch; shot++)
        if (shot->over.limit) can_patch = demand_stillness(plan, shot, &stilled);
    can_patch = can_patch && propose_patches(plan, menus, &stilled, &patches);
    for (int i = 0; i < stilled.count; i++) {
        stilled.items[i]->no_matrix = can_patch;
        if (can_patch) stilled.items[i]->changed = true;
        if (can_patch) stilled.items[i]->showing.picture = NULL;
    }
    if (!can_patch) return false;
    for (int p = 0; p < patches.count; p++) {
        Picture *picture = patches.items[p];
        picture_draw(plan->arena, plan, picture, NULL);
        *PUSH(plan->arena, &picture->kind->pictures) = picture;
        menu_offer(plan, &bought[picture->kind->number], picture);
    }
    for (int i = 0; i < stilled.count; i++) protect_picture(plan, stilled.items[i]);
    return true;
}
