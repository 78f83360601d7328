#include "plan/planner.h"

#include "plan/assign.h"
#include "plan/demand.h"
#include "plan/group.h"
#include "plan/measure.h"
#include "plan/patch.h"
#include "plan/select.h"
#include "plan/settle.h"
#include "plan/shots.h"
#include "plan/survey.h"

enum { PATIENT_ROUNDS = 3, MOST_ROUNDS = 8, MOST_TRIMS = 4, MOST_PATCHES = 5 };

static void force_every_run(Plan *plan) {
    for (int k = 0; k < plan->kinds.count; k++) {
        const Kind *kind = plan->kinds.items[k];
        for (int i = 0; i < kind->sightings.count && kind->whole; i++)
            kind->sightings.items[i]->forced = true;
    }
}

/* Whether more than a few shots would need too many OBJs, judging by typical pictures. */
static bool is_short_of_objs(const Plan *plan, const Menu *menus) {
    int crowded = 0;
    for (const HeldFrame *shot = plan->shots.items; shot < LIST_END(plan->shots); shot++) {
        int objs = 0, parts = 0;
        for (const Run *run = shot->runs; run < shot->runs + shot->run_count; run++) {
            bool baked = run->whole.sighting && run->whole.sighting->forced;
            for (int i = 0; i < (baked ? 1 : run->part_count); i++) {
                const Sighting *sighting = baked ? run->whole.sighting : run->parts[i].sighting;
                objs += sighting ? menus[sighting->kind->number].typical->objs : 0;
                parts += sighting != NULL;
            }
        }
        /* Pictures that turn overlap their cuts, and so need more of them. */
        crowded += objs > parts && objs + (objs - parts) / 2 > plan->budget.objs;
    }
    return crowded > plan->shots.count / 16;
}

static Overrun too_many_bytes(const Plan *plan, int64_t picture_bytes) {
    int64_t excess = picture_bytes - plan->picture_bytes;
    if (!plan->budget.file_bytes || (!plan->streamed && picture_bytes > plan->budget.vram_bytes))
        return (Overrun){LIMIT_VRAM, (int)picture_bytes, -1, -1, false};
    return (Overrun){LIMIT_SIZE, (int)(plan->budget.file_bytes + excess), -1, -1, false};
}

/* Trims and assigns until everything fits. The commands' size is known only once the pictures are
 * assigned, and changes when some go; patches take room from the other pictures. */
static Overrun fit_pictures(Plan *plan, Menu *bought, const Menu *menus) {
    for (int trims = 0, patches = 0;;) {
        int64_t bytes = settle_trim(plan, bought, plan->picture_bytes);
        if (bytes > plan->picture_bytes) return too_many_bytes(plan, bytes);
        Overrun over = assign_showings(plan, !trims && !patches);
        if (over.limit && patches++ < MOST_PATCHES && patch_shots(plan, bought, menus)) continue;
        if (over.limit || !plan->budget.file_bytes) return over;
        int room = select_room(plan, measure_commands(plan));
        if (bytes <= room) return over;
        plan->picture_bytes = room - (int)(bytes - room) * (trims < MOST_TRIMS ? ++trims : 16) / 4;
    }
}

Overrun planner_run(Plan *plan) {
    shots_cut(plan);
    survey_shots(plan);
    plan_progress(plan, 0.1);
    group_shots(plan);
    if (plan->tactics.bake_all) force_every_run(plan);
    plan->picture_bytes = select_room(plan, 0);
    Menu *menus = menus_create(plan);
    while (!plan->tactics.simple && !plan->tactics.obj_cost_is_final &&
           plan->tactics.obj_cost < DEAREST_OBJ && is_short_of_objs(plan, menus)) {
        plan->tactics.obj_cost = 3 * plan->tactics.obj_cost + 64;
        menus = menus_create(plan);
    }
    if (!plan->tactics.simple) demand_foresee(plan, menus);
    Arena *round_arena = NULL;
    for (int round = 1;; round++) {
        arena_destroy(round_arena);
        round_arena = arena_child(plan->arena);
        plan->is_last_chance = round > PATIENT_ROUNDS;
        menus_fill(plan, menus);
        plan_progress(plan, 0.5 - 0.2 / round);
        select_pictures(plan, menus);
        Overrun over = fit_pictures(plan, settle_pictures(round_arena, plan), menus);
        if (over.animation < 0 || !over.limit || plan->tactics.simple || round == MOST_ROUNDS)
            return over;
        Overrun stuck = demand_more(plan);
        stuck.is_merged = true;
        if (stuck.limit) return stuck;
        plan->pinch = over;
    }
}
