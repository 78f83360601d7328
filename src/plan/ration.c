#include "plan/ration.h"

#include "plan/error.h"

#include <float.h>

typedef struct {
    Picture *picture;
    double loss; /* of doing without it */
} Portion;

typedef struct {
    const Plan *plan;
    LIST(Portion) portions;
    LIST(Placement *) placements;
} Ration;

static Portion *portion_of(const Ration *ration, const Picture *picture) {
    for (int i = 0; i < ration->portions.count; i++)
        if (ration->portions.items[i].picture == picture) return &ration->portions.items[i];
    return NULL;
}

static Showing next_best(const Ration *ration, const Placement *placement) {
    Showing best = {.error = FLT_MAX};
    for (int i = 0; i < ration->portions.count; i++) {
        Picture *picture = ration->portions.items[i].picture;
        if (picture == placement->showing.picture || picture->kind != placement->sighting->kind)
            continue;
        Showing showing = error_direct(ration->plan, placement->sighting, picture, best.error);
        if (showing.error < best.error) best = showing;
    }
    return best;
}

static bool withdraw_one(Ration *ration) {
    for (int i = 0; i < ration->portions.count; i++) ration->portions.items[i].loss = 0;
    for (int i = 0; i < ration->placements.count; i++) {
        const Placement *placement = ration->placements.items[i];
        double harm = (double)next_best(ration, placement).error - placement->showing.error;
        portion_of(ration, placement->showing.picture)->loss += harm / placement->sighting->ticks;
    }
    Portion *least = ration->portions.items;
    for (int i = 1; i < ration->portions.count; i++)
        if (ration->portions.items[i].loss < least->loss) least = &ration->portions.items[i];
    for (int i = 0; i < ration->placements.count; i++) {
        Placement *placement = ration->placements.items[i];
        if (placement->showing.picture != least->picture) continue;
        Showing other = next_best(ration, placement);
        if (!other.picture) return false;
        placement->showing = other;
    }
    *least = ration->portions.items[--ration->portions.count];
    return true;
}

void ration_pictures(Arena *arena, const Plan *plan, int animation, int most) {
    Ration ration = {.plan = plan};
    for (int s = plan->first_shots[animation]; s < plan->first_shots[animation + 1]; s++)
        for (int i = 0; i < plan->shots.items[s].shown_count; i++) {
            Placement *placement = plan->shots.items[s].shown[i];
            *PUSH(arena, &ration.placements) = placement;
            if (!portion_of(&ration, placement->showing.picture))
                PUSH(arena, &ration.portions)->picture = placement->showing.picture;
        }
    bool can_go_on = true;
    while (can_go_on && ration.portions.count > max_int(most, 1)) can_go_on = withdraw_one(&ration);
}
