/* Searching for concessions under which a scene fits our player: degrading before refusing. */
#include "exporters/spr/spr.h"
#include "plan/tuning.h"
#include "targets/targets.h"

enum { LONGEST_HOLD = 12, MOST_ATTEMPTS = 16, MOST_IMPROVEMENTS = 5, UPLOAD_STEP = 4 * KB };
#define SMALLEST_SHRINK 0.55F
#define SHRINK_STEP 0.16F
/* Modelled errors. Plain affine has about 0.2, so above these something better is worth a try. */
#define POOR 0.4
#define POOR_PIXEL_ART 0.25
/* A modelled error at which limbs are, on average, four pixels from their places. Such a plan keeps
 * its budgets only by showing the wrong poses. */
#define UNRECOGNISABLE 8.0

typedef struct {
    Search *search;
    Budget budget;
    bool may_shrink;
} Ladder;

static bool shrink(Concessions *concessions, const Ladder *ladder) {
    if (!ladder->may_shrink || concessions->shrink <= SMALLEST_SHRINK || !ladder->budget.matrices ||
        ladder->search->problem.scene->pixel_art)
        return false;
    concessions->shrink = max_float(concessions->shrink - SHRINK_STEP, SMALLEST_SHRINK);
    concessions->bake_all = false;
    return true;
}

static bool merge_more(Concessions *concessions) {
    if (concessions->bake_all || concessions->shrink < 1) return false;
    concessions->bake_all = concessions->parts <= 8;
    concessions->parts = min_int(concessions->parts, 32) / 2 + 1;
    return true;
}

static bool hold_longer(Concessions *concessions) {
    if (concessions->hold >= LONGEST_HOLD) return false;
    concessions->hold += (concessions->hold + 1) / 2;
    return true;
}

static bool set_obj_cost(Concessions *concessions, int cost) {
    bool changes = concessions->obj_cost != cost && !concessions->obj_cost_is_final;
    if (changes) concessions->obj_cost = cost;
    concessions->obj_cost_is_final = true;
    return changes;
}

static bool cut_tighter(Concessions *concessions) {
    return set_obj_cost(concessions, concessions->obj_cost / 4);
}

static bool drop_soft_areas(Concessions *concessions, Search *search) {
    bool has_any = false;
    for (int i = 0; i < search->problem.scene->arts.count; i++)
        has_any |= search->problem.models[i].has_soft_area;
    if (concessions->no_soft_areas || !has_any || !search->problem.options->blend) return false;
    return concessions->no_soft_areas = true;
}

/* Gives up the least that could mend `over`. Returns false when there is nothing left to give. */
static bool tighten(Concessions *concessions, const Ladder *ladder, Violation violation) {
    if (concessions->is_draft) {
        concessions->is_draft = false;
        return true;
    }
    if (violation.limit == LIMIT_SIZE)
        return hold_longer(concessions) || merge_more(concessions) || shrink(concessions, ladder);
    if (violation.animation < 0)
        return ladder->may_shrink && (cut_tighter(concessions) || shrink(concessions, ladder));
    if (!violation.is_merged && merge_more(concessions)) return true;
    bool is_about_area = violation.limit != LIMIT_LINE_CYCLES && violation.limit != LIMIT_MATRICES;
    return (violation.limit == LIMIT_OBJS ? set_obj_cost(concessions, HIGHEST_OBJ_COST)
                                          : cut_tighter(concessions)) ||
           drop_soft_areas(concessions, ladder->search) ||
           (is_about_area && shrink(concessions, ladder));
}

/* A failure is put down to the limit that was broken before desperate concessions broke others. */
static Attempt climb(const Ladder *ladder, Concessions concessions) {
    Violation cause = {0};
    for (int tries = 1;; tries++) {
        Attempt attempt = attempt_plan(ladder->search, ladder->budget, concessions);
        if (attempt.error > UNRECOGNISABLE) attempt.violation = attempt.starved;
        bool was_planned = !attempt.violation.limit;
        if (was_planned && attempt_encode(&attempt)) return attempt;
        concessions = attempt.concessions;
        if (!cause.is_merged && concessions.shrink == 1) cause = attempt.violation;
        if (!was_planned) concessions.picture_bytes = 0;
        if (tries == MOST_ATTEMPTS ||
            (!was_planned && !tighten(&concessions, ladder, attempt.violation))) {
            if (cause.limit) attempt.violation = cause;
            return attempt;
        }
        arena_destroy(attempt.arena);
    }
}

/* The eye forgives a right pose that comes late more than a wrong one. */
static double badness(const Attempt *attempt) {
    return attempt->error + attempt->judder / 8;
}

/* The second must beat the first by `advantage`. If neither fits, the first says why. */
static Attempt better_of(Attempt first, Attempt second, double advantage) {
    bool second_wins = !second.violation.limit &&
                       (first.violation.limit || badness(&second) < badness(&first) * advantage);
    arena_destroy(second_wins ? first.arena : second.arena);
    return second_wins ? second : first;
}

/* A plan can fit and still be poor, if commands left no room for pictures or frames were baked for
 * want of anything smaller. Giving up something else may then do better. */
static Attempt attempt_within(Search *search, Budget budget, bool may_shrink) {
    Ladder ladder = {search, budget, may_shrink};
    Attempt best = climb(&ladder, attempt_first_concessions(search, budget));
    Concessions concessions = best.concessions;
    concessions.picture_bytes = 0;
    ladder.may_shrink = false;
    for (int step = 0; step < MOST_IMPROVEMENTS && !best.violation.limit && best.error > POOR &&
                       !concessions.is_draft;
         step++) {
        bool is_starved = budget.file_bytes && best.spr.size > budget.file_bytes * 0.8;
        if (!(is_starved ? hold_longer(&concessions)
                         : best.forced > 0 && step < 2 && merge_more(&concessions)))
            break;
        double before = badness(&best);
        Attempt other = climb(&ladder, concessions);
        bool is_overdone = !other.violation.limit && badness(&other) - other.error > before;
        best = better_of(best, other, 0.8);
        if (is_overdone) break;
    }
    return best;
}

/* Streaming that nobody asked for comes with no promise about its upload. Unless the user has set
 * that, it grows while a tick does not fit it or the plan is poor. */
static Attempt attempt_streaming_unasked(Search *search) {
    Budget budget = budget_resolve(search->problem.options, true);
    Attempt best = attempt_within(search, budget, false);
    int most = min_int(budget.vram_bytes, VBLANK_UPLOAD_BYTES);
    while (search->problem.options->budget.upload_kb == UNSET && budget.upload_bytes < most) {
        bool is_too_small = best.violation.limit == LIMIT_UPLOAD;
        if (!is_too_small && (best.violation.limit || best.forced == 0 || badness(&best) < POOR))
            break;
        int wanted = is_too_small ? max_int(best.violation.needed, budget.upload_bytes + 1)
                                  : budget.upload_bytes * 3 / 2;
        budget.upload_bytes = min_int(round_up(wanted, UPLOAD_STEP), most);
        Attempt roomier = attempt_within(search, budget, false);
        best = is_too_small ? better_of(roomier, best, 1) : better_of(best, roomier, 0.8);
    }
    return best;
}

static Attempt search_for_player(Search *search) {
    Choice stream = search->problem.options->stream;
    Budget budget = budget_resolve(search->problem.options, stream == CHOICE_YES);
    Attempt first = attempt_within(search, budget, stream != CHOICE_AUTO);
    double poor = search->problem.scene->pixel_art ? POOR_PIXEL_ART : POOR;
    if (stream != CHOICE_AUTO ||
        (!first.violation.limit && (first.error < poor || first.concessions.is_draft)))
        return first;
    Attempt streamed = attempt_streaming_unasked(search);
    Attempt best =
        first.violation.limit ? better_of(streamed, first, 1) : better_of(first, streamed, 0.5);
    return best.violation.limit ? better_of(best, attempt_within(search, budget, true), 1) : best;
}

const Target ds_target = {
    .blends = true, .shortest_hold = 1, .search = search_for_player, .encode = encode_spr};
