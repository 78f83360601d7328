#include "convert/ladder.h"

enum { LONGEST_HOLD = 12, MOST_ATTEMPTS = 16, MOST_IMPROVEMENTS = 5, UPLOAD_STEP = 4 * 1024 };
#define SMALLEST_SHRINK 0.55F
#define SHRINK_STEP 0.16F
/* Modelled errors. Plain affine has about 0.2, so above these something better is worth a try. */
#define POOR 0.4
#define POOR_PIXEL_ART 0.25

typedef struct {
    const Plan *base;
    Budget budget;
    bool may_shrink;
} Ladder;

static bool shrink(Tactics *tactics, const Ladder *ladder) {
    if (!ladder->may_shrink || tactics->shrink <= SMALLEST_SHRINK || !ladder->budget.matrices ||
        ladder->base->scene->pixel_art)
        return false;
    tactics->shrink = max_float(tactics->shrink - SHRINK_STEP, SMALLEST_SHRINK);
    tactics->bake_all = false;
    return true;
}

static bool merge_more(Tactics *tactics) {
    if (tactics->bake_all || tactics->shrink < 1) return false;
    tactics->bake_all = tactics->parts <= 8;
    tactics->parts = min_int(tactics->parts, 32) / 2 + 1;
    return true;
}

static bool hold_longer(Tactics *tactics) {
    if (tactics->hold >= LONGEST_HOLD) return false;
    tactics->hold += (tactics->hold + 1) / 2;
    return true;
}

static bool set_obj_cost(Tactics *tactics, int cost) {
    bool changes = tactics->obj_cost != cost && !tactics->obj_cost_is_final;
    if (changes) tactics->obj_cost = cost;
    tactics->obj_cost_is_final = true;
    return changes;
}

static bool cut_tighter(Tactics *tactics) {
    return set_obj_cost(tactics, tactics->obj_cost / 4);
}

static bool drop_soft_areas(Tactics *tactics, const Plan *base) {
    bool has_any = false;
    for (int i = 0; i < base->scene->arts.count; i++) has_any |= base->arts[i].has_soft_area;
    if (tactics->no_soft_areas || !has_any || !base->options->blend) return false;
    return tactics->no_soft_areas = true;
}

/* Gives up the least that could mend `over`. Returns false when there is nothing left to give. */
static bool tighten(Tactics *tactics, const Ladder *ladder, Overrun over) {
    if (tactics->simple) {
        tactics->simple = false;
        return true;
    }
    if (over.limit == LIMIT_SIZE)
        return hold_longer(tactics) || merge_more(tactics) || shrink(tactics, ladder);
    if (over.animation < 0)
        return ladder->may_shrink && (cut_tighter(tactics) || shrink(tactics, ladder));
    if (!over.is_merged && merge_more(tactics)) return true;
    bool is_about_area = over.limit != LIMIT_LINE_CYCLES && over.limit != LIMIT_MATRICES;
    return (over.limit == LIMIT_OBJS ? set_obj_cost(tactics, DEAREST_OBJ) : cut_tighter(tactics)) ||
           drop_soft_areas(tactics, ladder->base) || (is_about_area && shrink(tactics, ladder));
}

/* A failure is put down to the limit that was broken before desperate tactics broke others. */
static Attempt climb(const Ladder *ladder, Tactics tactics) {
    Overrun cause = {0};
    for (int tries = 1;; tries++) {
        Attempt attempt = attempt_plan(ladder->base, ladder->budget, tactics);
        bool was_planned = !attempt.over.limit;
        if (was_planned && attempt_encode(&attempt)) return attempt;
        tactics = attempt.tactics;
        if (!cause.is_merged && tactics.shrink == 1) cause = attempt.over;
        if (!was_planned) tactics.picture_bytes = 0;
        if (tries == MOST_ATTEMPTS || (!was_planned && !tighten(&tactics, ladder, attempt.over))) {
            if (cause.limit) attempt.over = cause;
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
    bool second_wins =
        !second.over.limit && (first.over.limit || badness(&second) < badness(&first) * advantage);
    arena_destroy(second_wins ? first.arena : second.arena);
    return second_wins ? second : first;
}

/* A plan can fit and still be poor, if commands left no room for pictures or shots were baked for
 * want of anything smaller. Giving up something else may then do better. */
static Attempt attempt_within(const Plan *base, Budget budget, bool may_shrink) {
    Ladder ladder = {base, budget, may_shrink};
    Attempt best = climb(&ladder, attempt_first_tactics(base, budget));
    Tactics tactics = best.tactics;
    tactics.picture_bytes = 0;
    ladder.may_shrink = false;
    for (int step = 0;
         step < MOST_IMPROVEMENTS && !best.over.limit && best.error > POOR && !tactics.simple;
         step++) {
        bool is_starved = budget.file_bytes && best.spr.size > budget.file_bytes * 0.8;
        if (!(is_starved ? hold_longer(&tactics)
                         : best.forced > 0 && step < 2 && merge_more(&tactics)))
            break;
        double before = badness(&best);
        Attempt other = climb(&ladder, tactics);
        bool is_overdone = !other.over.limit && badness(&other) - other.error > before;
        best = better_of(best, other, 0.8);
        if (is_overdone) break;
    }
    return best;
}

/* Streaming that nobody asked for comes with no promise about its upload. Unless the user has set
 * that, it grows while a tick does not fit it or the plan is poor. */
static Attempt attempt_streaming_unasked(const Plan *base) {
    Budget budget = budget_resolve(base->options, true);
    Attempt best = attempt_within(base, budget, false);
    int most = min_int(budget.vram_bytes, VBLANK_UPLOAD_BYTES);
    while (base->options->budget.upload_kb == UNSET && budget.upload_bytes < most) {
        bool is_too_small = best.over.limit == LIMIT_UPLOAD;
        if (!is_too_small && (best.over.limit || best.forced == 0 || badness(&best) < POOR)) break;
        int wanted = is_too_small ? max_int(best.over.needed, budget.upload_bytes + 1)
                                  : budget.upload_bytes * 3 / 2;
        budget.upload_bytes = min_int(round_up(wanted, UPLOAD_STEP), most);
        Attempt roomier = attempt_within(base, budget, false);
        best = is_too_small ? better_of(roomier, best, 1) : better_of(best, roomier, 0.8);
    }
    return best;
}

Attempt attempt_for_player(const Plan *base) {
    Choice stream = base->options->stream;
    Budget budget = budget_resolve(base->options, stream == CHOICE_YES);
    Attempt first = attempt_within(base, budget, stream != CHOICE_AUTO);
    double poor = base->scene->pixel_art ? POOR_PIXEL_ART : POOR;
    if (stream != CHOICE_AUTO ||
        (!first.over.limit && (first.error < poor || first.tactics.simple)))
        return first;
    Attempt streamed = attempt_streaming_unasked(base);
    Attempt best =
        first.over.limit ? better_of(streamed, first, 1) : better_of(first, streamed, 0.5);
    return best.over.limit ? better_of(best, attempt_within(base, budget, true), 1) : best;
}
