#include "plan/assign/patch.h"

#include "plan/assign/constraints.h"
#include "plan/model/error.h"
#include "plan/picture/picture.h"
#include "plan/tuning.h"

#include <float.h>

enum { BUDGET_SHARE = 8 }; /* patches may take one part in this many of the pictures' bytes */

typedef LIST(Picture *) Pictures;

static bool is_served(const Plan *plan, const PartPose *pose, Picture *const *pictures, int count) {
    float limit = NEAR_ENOUGH * pose->weight;
    for (int p = 0; p < count; p++)
        if (pictures[p]->cls == pose->cls &&
            error_direct(plan, pose, pictures[p], limit).error < limit)
            return true;
    return false;
}

/* Returns false as soon as they would cost too much. */
static bool propose_patches(Solver *solver, const PartPoses *unturned, Pictures *patches) {
    Plan *plan = solver->plan;
    int64_t bytes = 0;
    for (int i = 0; i < unturned->count; i++) {
        const PartPose *pose = unturned->items[i];
        PartClass *cls = pose->cls;
        if (is_served(plan, pose, cls->pictures.items, cls->pictures.count) ||
            is_served(plan, pose, patches->items, patches->count))
            continue;
        bytes += max_int(solver->sets[cls->number].typical->cost, pose->plain->vram / 4);
        if (bytes > solver->picture_bytes / BUDGET_SHARE) return false;
        *PUSH(plan->arena, patches) = picture_propose(plan->arena, cls, pose->limbs, 1);
    }
    return true;
}

static void protect_picture(const Plan *plan, PartPose *pose) {
    float least = FLT_MAX;
    for (int p = 0; p < pose->cls->pictures.count; p++) {
        float error = error_direct(plan, pose, pose->cls->pictures.items[p], least).error;
        if (error < least) pose->plain = pose->cls->pictures.items[p];
        least = min_float(least, error);
    }
    pose->plain->is_needed = true;
}

bool patch_frames(Solver *solver, CandidateSet *chosen) {
    Plan *plan = solver->plan;
    PartPoses unturned = {0};
    Pictures patches = {0};
    bool can_patch = plan->policy->concessions.shrink == 1;
    for (Frame *frame = plan->frames.items; frame < LIST_END(plan->frames) && can_patch; frame++)
        if (frame->violation.limit) can_patch = constraints_forbid_matrices(plan, frame, &unturned);
    can_patch = can_patch && propose_patches(solver, &unturned, &patches);
    for (int i = 0; i < unturned.count; i++) {
        unturned.items[i]->no_matrix = can_patch;
        if (can_patch) unturned.items[i]->changed = true;
        if (can_patch) unturned.items[i]->assignment.picture = NULL;
    }
    if (!can_patch) return false;
    for (int p = 0; p < patches.count; p++) {
        Picture *picture = patches.items[p];
        picture_draw(plan->arena, plan, picture, NULL);
        *PUSH(plan->arena, &picture->cls->pictures) = picture;
        candidates_add(plan, &chosen[picture->cls->number], picture);
    }
    for (int i = 0; i < unturned.count; i++) protect_picture(plan, unturned.items[i]);
    return true;
}
