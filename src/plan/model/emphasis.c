#include "plan/model/emphasis.h"

#include <float.h>

static float or_one(float weight) {
    return weight > 0 ? weight : 1;
}

static float weight_of(const Scene *scene, const HeldFrame *frame, int instance) {
    return or_one(scene->animations.items[frame->animation].weight) *
           or_one(scene->limbs.items[frame->pose.instances[instance].limb].weight);
}

/* A seam belongs to no one limb, so it counts as the frame's edges do on average. */
static void emphasise_frame(Arena *arena, const Scene *scene, HeldFrame *frame, float least) {
    float plain = 0, emphasised = 0;
    frame->emphases = NEW_ARRAY(arena, float, frame->pose.count);
    for (int i = 0; i < frame->pose.count; i++) {
        frame->emphases[i] = weight_of(scene, frame, i) / least;
        if (frame->energies[i] < 0) continue;
        plain += frame->energies[i];
        frame->energies[i] *= frame->emphases[i];
        emphasised += frame->energies[i];
    }
    if (plain > 0) frame->seam_energy *= emphasised / plain;
}

void emphasis_apply(Arena *arena, Problem *problem) {
    float least = FLT_MAX;
    for (const HeldFrame *frame = problem->frames.items; frame < LIST_END(problem->frames); frame++)
        for (int i = 0; i < frame->pose.count; i++)
            least = min_float(least, weight_of(problem->scene, frame, i));
    for (HeldFrame *frame = problem->frames.items; frame < LIST_END(problem->frames); frame++)
        emphasise_frame(arena, problem->scene, frame, least);
}
