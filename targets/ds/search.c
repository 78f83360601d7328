/* Planning for our player, with resident tiles or streamed ones. */
#include "exporters/spr/spr.h"
#include "plan/assign/measure.h"
#include "plan/planner.h"
#include "plan/tuning.h"
#include "targets/ds/encode.h"
#include "targets/targets.h"

enum { MOST_ENCODINGS = 5 };
/* A frame's OBJs have about this many texels for each one that shows. */
#define COVER_OVERHEAD 2.5
/* The share of the tiles' room that is worth about a tenth of a dB. */
#define WORTH_REPLANNING 0.12F

/* The second must have less than `share` of the first's error. If neither fits, the second says
 * why. */
static Attempt better_of(Attempt first, Attempt second, double share) {
    bool second_wins =
        first.violation.limit || (!second.violation.limit && second.error < first.error * share);
    arena_destroy(second_wins ? first.arena : second.arena);
    return second_wins ? second : first;
}

/* A plan that keeps its budget only by showing the wrong poses does not count. */
static Attempt plan_once(Search *search, Budget budget, PlanRequest request) {
    Attempt attempt = attempt_plan(search, budget, request);
    if (!attempt.violation.limit && !planner_is_recognisable(&attempt.plan))
        attempt.violation = (Violation){attempt.binding,
                                        2 * measure_budget(&attempt.plan, attempt.binding), -1, -1};
    return attempt;
}

/* A draft that keeps its limits badly is planned properly. */
static Attempt plan_for(Search *search, Budget budget, PlanRequest request) {
    Attempt attempt = plan_once(search, budget, request);
    bool is_poor =
        attempt.violation.limit || attempt.plan.harm > DRAFT_HARM || attempt.error > POOR;
    if (!request.is_draft || !is_poor) return attempt;
    request.is_draft = false;
    return better_of(attempt, plan_once(search, budget, request), 1);
}

static Attempt plan_within(Search *search, Budget budget) {
    return plan_for(search, budget, search_request(search, budget));
}

/* Streaming that nobody asked for comes with no promise about its upload. Unless the user has set
 * that, it is doubled where it would hold the picture back, and raised further only to fit at all.
 */
static Attempt plan_streamed(Search *search) {
    const Options *options = search->problem.options;
    Budget budget = budget_resolve(options, true);
    if (options->budget.upload_kb != UNSET) return plan_within(search, budget);
    int most = max_int(min_int(budget.vram_bytes, VBLANK_UPLOAD_BYTES), budget.upload_bytes),
        ample = min_int(most, REBASED_UPLOAD_BYTES);
    if (search->is_trial) {
        budget.upload_bytes = most;
        return plan_within(search, budget);
    }
    double frame_bytes = COVER_OVERHEAD * search_frame_texels(search) * options->bpp / 8;
    if (frame_bytes > budget.upload_bytes)
        budget.upload_bytes = max_int(ample, budget.upload_bytes);
    PlanRequest request = search_request(search, budget);
    request.may_upload_more = budget.upload_bytes < ample;
    Attempt best = plan_for(search, budget, request);
    best.request.may_upload_more = false;
    if (budget.upload_bytes < ample && (best.violation.limit || search_has_time(search)) &&
        (best.violation.limit ? best.violation.limit : best.binding) == LIMIT_UPLOAD) {
        budget.upload_bytes = ample;
        best = better_of(best, plan_within(search, budget), UPLOAD_GAIN);
    }
    if (best.violation.limit != LIMIT_UPLOAD || budget.upload_bytes == most) return best;
    budget.upload_bytes = most;
    return better_of(best, plan_within(search, budget), 1);
}

/* Streaming costs a game main RAM, vblank time, and VRAM for each copy. Whoever gives `--size`,
 * `--upload` or `--auto` has allowed for that, and gets the better picture. Otherwise it must be
 * much better.
 */
static Attempt plan_either(Search *search) {
    const Options *options = search->problem.options;
    Budget budget = budget_resolve(options, false);
    bool is_offered = options->budget.upload_kb != UNSET || budget.file_bytes > budget.vram_bytes ||
                      options->automatic;
    if (is_offered && options->effort && !search->is_trial) {
        Attempt streamed = plan_streamed(search);
        if (!streamed.violation.limit && streamed.binding != LIMIT_UPLOAD &&
            streamed.picture_bytes > 2 * budget.vram_bytes)
            return streamed;
        Attempt resident = plan_within(search, budget);
        return resident.violation.limit ? better_of(resident, streamed, 1)
                                        : better_of(resident, streamed, 0.97);
    }
    Attempt resident = plan_within(search, budget);
    bool has_no_more_room = budget.file_bytes && budget.file_bytes <= budget.vram_bytes &&
                            !options_may_compress(options);
    if (!resident.violation.limit && (resident.error < STREAM_POOR || resident.request.is_draft ||
                                      has_no_more_room || search->is_trial))
        return resident;
    return better_of(resident, plan_streamed(search), STREAM_GAIN);
}

static Attempt plan_as_asked(Search *search) {
    const Options *options = search->problem.options;
    if (options->stream != CHOICE_AUTO)
        return plan_within(search, budget_resolve(options, options->stream == CHOICE_YES));
    return options->compress == CHOICE_YES || search->is_advice ? plan_streamed(search)
                                                                : plan_either(search);
}

/* Plans again with fewer pictures, for as long as the file is too large. */
static Attempt encode_to_fit(Search *search, Attempt attempt) {
    for (int tries = 1;
         !attempt.violation.limit && !ds_encode(search, &attempt) && tries < MOST_ENCODINGS;
         tries++) {
        Violation too_large = attempt.violation;
        arena_destroy(attempt.arena);
        attempt = attempt_plan(search, attempt.budget, attempt.request);
        if (attempt.violation.limit) attempt.violation = too_large;
    }
    return attempt;
}

/* Some art compresses far better than the planner foretold. The room that this leaves is better
 * spent on more pictures than on more exact colours. */
static Attempt plan_and_encode(Search *search) {
    Attempt attempt = encode_to_fit(search, plan_as_asked(search));
    if (attempt.violation.limit || attempt.spare_share < WORTH_REPLANNING || search->is_trial ||
        !search->problem.options->effort || !search_has_time(search))
        return attempt;
    PlanRequest request = attempt.request;
    request.coded_discount = attempt.spare_share;
    request.picture_bytes = 0;
    return better_of(attempt, encode_to_fit(search, plan_once(search, attempt.budget, request)), 1);
}

/* What fails is planned again as a trial, so that whatever a trial has shown to fit does fit. */
static Attempt search_for_player(Search *search) {
    Attempt attempt = plan_and_encode(search);
    if (!attempt.violation.limit || search->is_trial) return attempt;
    arena_destroy(attempt.arena);
    search->is_trial = true;
    attempt = plan_and_encode(search);
    search->is_trial = false;
    return attempt;
}

const Target ds_target = {
    .blends = true, .shortest_hold = 1, .search = search_for_player, .encode = encode_spr};
