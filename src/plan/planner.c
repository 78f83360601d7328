#include "plan/planner.h"

#include "plan/assign/assign.h"
#include "plan/assign/constraints.h"
#include "plan/assign/measure.h"
#include "plan/assign/patch.h"
#include "plan/model/frames.h"
#include "plan/model/survey.h"
#include "plan/parts/group.h"
#include "plan/rate/prune.h"
#include "plan/rate/select.h"

enum { PATIENT_ROUNDS = 3, MOST_ROUNDS = 8, MOST_TRIMS = 4, MOST_PATCHES = 5 };

static void force_every_run(Plan *plan) {
    for (int k = 0; k < plan->classes.count; k++) {
        const PartClass *cls = plan->classes.items[k];
        for (int i = 0; i < cls->poses.count && cls->whole; i++) cls->poses.items[i]->forced = true;
    }
}

/* Whether more than a few frames would need too many OBJs, judging by typical pictures. */
static bool is_short_of_objs(const Plan *plan, const CandidateSet *sets) {
    int crowded = 0;
    for (const HeldFrame *frame = plan->frames.items; frame < LIST_END(plan->frames); frame++) {
        int objs = 0, parts = 0;
        for (const Run *run = frame->runs; run < frame->runs + frame->run_count; run++) {
            bool baked = run->whole.pose && run->whole.pose->forced;
            for (int i = 0; i < (baked ? 1 : run->part_count); i++) {
                const PartPose *pose = baked ? run->whole.pose : run->parts[i].pose;
                objs += pose ? sets[pose->cls->number].typical->objs : 0;
                parts += pose != NULL;
            }
        }
        /* Pictures that turn overlap their pieces, and so need more of them. */
        crowded += objs > parts && objs + (objs - parts) / 2 > plan->budget.objs;
    }
    return crowded > plan->frames.count / 16;
}

static Violation too_many_bytes(const Plan *plan, int64_t picture_bytes) {
    int64_t excess = picture_bytes - plan->picture_bytes;
    if (!plan->budget.file_bytes || (!plan->streamed && picture_bytes > plan->budget.vram_bytes))
        return (Violation){LIMIT_VRAM, (int)picture_bytes, -1, -1, false};
    return (Violation){LIMIT_SIZE, (int)(plan->budget.file_bytes + excess), -1, -1, false};
}

/* Trims and assigns until everything fits. The commands' size is known only once the pictures are
 * assigned, and changes when some go; patches take room from the other pictures. */
static Violation fit_pictures(Plan *plan, CandidateSet *chosen, const CandidateSet *sets) {
    for (int trims = 0, patches = 0;;) {
        int64_t bytes = prune_pictures(plan, chosen, plan->picture_bytes);
        if (bytes > plan->picture_bytes) return too_many_bytes(plan, bytes);
        Violation violation = assign_parts(plan, !trims && !patches);
        if (violation.limit && patches++ < MOST_PATCHES && patch_frames(plan, chosen, sets))
            continue;
        if (violation.limit || !plan->budget.file_bytes) return violation;
        int room = select_room(plan, measure_commands(plan));
        if (bytes <= room) return violation;
        plan->picture_bytes = room - (int)(bytes - room) * (trims < MOST_TRIMS ? ++trims : 16) / 4;
    }
}

Violation planner_run(Plan *plan) {
    frames_cut(plan);
    survey_frames(plan);
    plan_progress(plan, 0.1);
    group_parts(plan);
    if (plan->concessions.bake_all) force_every_run(plan);
    plan->picture_bytes = select_room(plan, 0);
    CandidateSet *sets = candidates_create(plan);
    while (!plan->concessions.simple && !plan->concessions.obj_cost_is_final &&
           plan->concessions.obj_cost < HIGHEST_OBJ_COST && is_short_of_objs(plan, sets)) {
        plan->concessions.obj_cost = 3 * plan->concessions.obj_cost + 64;
        sets = candidates_create(plan);
    }
    if (!plan->concessions.simple) constraints_foresee(plan, sets);
    Arena *round_arena = NULL;
    for (int round = 1;; round++) {
        arena_destroy(round_arena);
        round_arena = arena_child(plan->arena);
        plan->is_last_chance = round > PATIENT_ROUNDS;
        candidates_fill(plan, sets);
        plan_progress(plan, 0.5 - 0.2 / round);
        select_pictures(plan, sets);
        Violation violation = fit_pictures(plan, prune_prepare(round_arena, plan), sets);
        if (violation.animation < 0 || !violation.limit || plan->concessions.simple ||
            round == MOST_ROUNDS)
            return violation;
        Violation stuck = constraints_tighten(plan);
        stuck.is_merged = true;
        if (stuck.limit) return stuck;
        plan->binding = violation;
    }
}
