#include "plan/assign/cap.h"

#include "plan/model/error.h"

#include <float.h>

typedef struct {
    Picture *picture;
    double loss; /* of doing without it */
} PictureLoss;

typedef struct {
    const Plan *plan;
    LIST(PictureLoss) losses;
    LIST(Placement *) parts;
} Cap;

static PictureLoss *loss_of(const Cap *cap, const Picture *picture) {
    for (int i = 0; i < cap->losses.count; i++)
        if (cap->losses.items[i].picture == picture) return &cap->losses.items[i];
    return NULL;
}

static Assignment next_best(const Cap *cap, const Placement *part) {
    Assignment best = {.error = FLT_MAX};
    for (int i = 0; i < cap->losses.count; i++) {
        Picture *picture = cap->losses.items[i].picture;
        if (picture == part->assignment.picture || picture->cls != part->pose->cls) continue;
        Assignment assignment = error_direct(cap->plan, part->pose, picture, best.error);
        if (assignment.error < best.error) best = assignment;
    }
    return best;
}

static bool withdraw_one(Cap *cap) {
    for (int i = 0; i < cap->losses.count; i++) cap->losses.items[i].loss = 0;
    for (int i = 0; i < cap->parts.count; i++) {
        const Placement *part = cap->parts.items[i];
        double harm = (double)next_best(cap, part).error - part->assignment.error;
        loss_of(cap, part->assignment.picture)->loss += harm / part->pose->ticks;
    }
    PictureLoss *least = cap->losses.items;
    for (int i = 1; i < cap->losses.count; i++)
        if (cap->losses.items[i].loss < least->loss) least = &cap->losses.items[i];
    for (int i = 0; i < cap->parts.count; i++) {
        Placement *part = cap->parts.items[i];
        if (part->assignment.picture != least->picture) continue;
        Assignment other = next_best(cap, part);
        if (!other.picture) return false;
        part->assignment = other;
    }
    *least = cap->losses.items[--cap->losses.count];
    return true;
}

void cap_pictures(Arena *arena, Plan *plan, int animation, int most) {
    Cap cap = {.plan = plan};
    for (int s = plan->first_frames[animation]; s < plan->first_frames[animation + 1]; s++)
        for (int i = 0; i < plan->frames.items[s].shown_count; i++) {
            Placement *part = &plan->frames.items[s].shown[i];
            *PUSH(arena, &cap.parts) = part;
            if (!loss_of(&cap, part->assignment.picture))
                PUSH(arena, &cap.losses)->picture = part->assignment.picture;
        }
    bool can_go_on = true;
    while (can_go_on && cap.losses.count > max_int(most, 1)) can_go_on = withdraw_one(&cap);
}
