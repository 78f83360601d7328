#include "convert/warnings.h"

#include "convert/limit_flags.h"

/* Beyond this mean distance, in pixels, it is the whole motion that suffers and not one limb. */
#define VISIBLY_WRONG 1.4F

typedef struct {
    const Search *search;
    const Attempt *attempt;
    Report *report;
} Warner;

/* The flags that would give more of what `limit` holds back. */
static const char *cure_for(const Warner *warner, Limit limit) {
    const Options *options = warner->search->problem.options;
    const Budget *budget = &warner->attempt->budget;
    const LimitFlag *flag = limit_flag(limit);
    const char *smaller = "a smaller --scale";
    if (limit == LIMIT_SIZE || (limit == LIMIT_VRAM && !budget->upload_bytes))
        smaller = "fewer animations or a smaller --scale";
    if (warner->search->target->has_own_limits) return smaller;
    if (options->is_share)
        return arena_printf(warner->attempt->arena,
                            "a larger \"weight\", more room in its group, or %s", smaller);
    bool may_stream = limit == LIMIT_VRAM && options->stream == CHOICE_NO;
    if (budget_for(budget, limit) / flag->step >= flag->most)
        return arena_printf(warner->attempt->arena, "%s%s", may_stream ? "--stream, " : "",
                            smaller);
    return arena_printf(warner->attempt->arena, "a larger %s, %sor %s", flag->name,
                        may_stream ? "--stream, " : "", smaller);
}

static void warn(const Warner *warner, const Shortcoming *where, Limit limit, const char *what) {
    const Scene *scene = warner->search->problem.scene;
    const Attempt *attempt = warner->attempt;
    Place place = {.file = scene->path, .entity = scene->vocabulary.entity};
    if (where) {
        place.animation = scene->animations.items[where->animation].track.name;
        place.detail = arena_printf(attempt->arena, "tick %d", where->tick);
    }
    limit = limit_as_flagged(&attempt->budget, limit);
    const char *cause =
        warner->search->target->has_own_limits
            ? "the engine's limits"
            : limit_text(attempt->arena, warner->search->problem.options, &attempt->budget, limit);
    report_warning(warner->report, &place, "to fit %s, %s; try %s", cause, what,
                   cure_for(warner, limit));
}

static const char *ticks_text(Arena *arena, int ticks) {
    return arena_printf(arena, "on %d tick%s", ticks, ticks == 1 ? "" : "s");
}

static void warn_of_shortcomings(const Warner *warner) {
    const Attempt *attempt = warner->attempt;
    const Shortcomings *found = &attempt->shortcomings;
    const Limb *limbs = warner->search->problem.scene->limbs.items;
    Arena *arena = attempt->arena;
    if (found->hardened.ticks)
        warn(
            warner, &found->hardened, found->hardened.limit,
            arena_printf(
                arena,
                "soft areas are hidden or solid instead of blended %s (here, those of limb \"%s\")",
                ticks_text(arena, found->hardened.ticks), limbs[found->hardened.limb].name));
    if (found->held.ticks)
        warn(warner, &found->held, found->held.limit,
             arena_printf(arena, "poses are held %s (here, for %d)",
                          ticks_text(arena, found->held.ticks), (int)found->held.worst));
    if (found->shrunk.ticks)
        warn(warner, &found->shrunk, found->shrunk.limit,
             arena_printf(arena,
                          "pictures are stored small and magnified %s (here, limb \"%s\" at %d%% "
                          "of its size)",
                          ticks_text(arena, found->shrunk.ticks), limbs[found->shrunk.limb].name,
                          round_int(100 / found->shrunk.worst)));
    if (found->mean_distance > VISIBLY_WRONG)
        warn(warner, NULL, attempt->binding,
             arena_printf(arena,
                          "too few pictures are stored to follow the motion closely (limbs are "
                          "about %d px from their places)",
                          round_int(found->mean_distance + 0.25F)));
    else if (found->stray.ticks)
        warn(warner, &found->stray, found->stray.limit,
             arena_printf(arena, "limbs are out of place %s (here, limb \"%s\" by about %d px)",
                          ticks_text(arena, found->stray.ticks), limbs[found->stray.limb].name,
                          round_int(found->stray.worst)));
}

static void warn_of_streaming(const Warner *warner, int upload) {
    const Options *options = warner->search->problem.options;
    const Attempt *attempt = warner->attempt;
    const Place place = {.file = warner->search->problem.scene->path};
    int usual = budget_resolve(options, true).upload_bytes;
    if (attempt->packed.streamed && options->stream == CHOICE_AUTO && !options->automatic &&
        options->compress != CHOICE_YES)
        report_note(warner->report, &place,
                    "too few of the pictures fit %d KB of VRAM, so they are streamed (--no-stream "
                    "forbids that)",
                    attempt->budget.vram_bytes / KB);
    if (upload > usual)
        report_warning(warner->report, &place,
                       "one tick can copy %d KB of tiles, which is more than the default --upload "
                       "%d; give --upload to set a limit",
                       (upload + KB - 1) / KB, usual / KB);
    if (upload > VBLANK_UPLOAD_BYTES)
        report_warning(warner->report, &place,
                       "one tick can copy %d KB of tiles, but the console has time for only about "
                       "%d KB between two frames, so the picture may tear; lower --upload",
                       (upload + KB - 1) / KB, VBLANK_UPLOAD_BYTES / KB);
}

static bool gave_something_up(const Search *search, const Attempt *attempt) {
    const Shortcomings *found = &attempt->shortcomings;
    return found->hardened.ticks || found->held.ticks || found->shrunk.ticks ||
           found->stray.ticks || found->mean_distance > VISIBLY_WRONG ||
           (attempt->packed.streamed && search->problem.options->stream == CHOICE_AUTO);
}

static void note_choices(const Warner *warner) {
    const Options *options = warner->search->problem.options;
    const Attempt *attempt = warner->attempt;
    const Place place = {.file = warner->search->problem.scene->path};
    if (attempt->packed.code && options->compress != CHOICE_YES)
        report_note(warner->report, &place,
                    "the tiles are compressed, so the game must call spr_enable_decoding "
                    "(--no-compress forbids that)");
    if (!attempt->packed.code && options->compress == CHOICE_YES)
        report_warning(
            warner->report, &place,
            "the tiles are not compressed, since they could not be decoded within --decode %d",
            attempt->budget.decode_percent);
    bool has_choices_left = !options->automatic && options->compress == CHOICE_AUTO &&
                            options->stream != CHOICE_NO && !warner->search->target->has_own_limits;
    if (has_choices_left && gave_something_up(warner->search, attempt))
        report_note(warner->report, &place, "--auto may give a better picture in the same budget");
}

void warnings_report(const Search *search, const Attempt *attempt, const Measurement *cost,
                     Report *report) {
    const Warner warner = {search, attempt, report};
    warn_of_streaming(&warner, cost->worst.upload_bytes);
    warn_of_shortcomings(&warner);
    note_choices(&warner);
}
