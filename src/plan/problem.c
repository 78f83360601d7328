#include "plan/problem.h"

#include "plan/model/emphasis.h"
#include "plan/model/frames.h"
#include "plan/model/image_model.h"
#include "plan/model/recolour.h"
#include "plan/model/survey.h"

Problem problem_measured(Arena *arena, const Scene *scene, const Options *options,
                         const Policy *policy) {
    Problem problem = {scene, options, .ideal = ideal_create(arena, scene),
                       .work = NEW(arena, Work)};
    ImageModel *models = image_models_measure(arena, &problem, policy);
    recolours_find(arena, &problem, policy, models);
    problem.models = models;
    return problem;
}

Problem problem_surveyed(Arena *arena, const Problem *measured, const Policy *policy) {
    Problem problem = *measured;
    frames_cut(arena, &problem, policy);
    if (policy->request.only.count) frames_keep(&problem, policy->request.only);
    survey_frames(arena, &problem, policy);
    emphasis_apply(arena, &problem);
    problem_progress(&problem);
    problem.weight = 1;
    for (const HeldFrame *frame = problem.frames.items; frame < LIST_END(problem.frames); frame++) {
        problem.most_limbs = max_int(problem.most_limbs, frame->pose.count);
        for (int i = 0; i < frame->pose.count; i++)
            problem.weight += (double)max_float(frame->energies[i], 0) * frame->ticks;
    }
    return problem;
}

Rect problem_pose_bounds(const Problem *problem, Pose pose) {
    Rect bounds = {0};
    for (const LimbInstance *limb = pose.instances; limb < pose.instances + pose.count; limb++) {
        Rect art = problem->models[limb->art].bounds;
        if (!rect_is_empty(art))
            bounds = rect_union(bounds, rect_placed(rect_grown(art, 1), limb->place));
    }
    return rect_is_empty(bounds) ? bounds : rect_grown(bounds, 2);
}
