#include "cast/trial.h"

#include "cast/usage.h"
#include "convert/limit_flags.h"
#include "convert/oversize.h"
#include "convert/target.h"
#include "playback/scorecard.h"
#include "targets/targets.h"
#include "tiles/palette.h"

enum { SCORED_TICKS = 192 };
/* The squared error at 30 dB. It is added to both sides, as a bake of pixel art has none. */
static const double unnoticed_error = 65;
/* A limb that strays on a few ticks, say, is seen more than a mean error tells. */
static const double flaw_penalty = 0.04;

struct Trials {
    Arena *arena;
    const Terms *terms;
    Options given, options; /* `search` reads the second */
    Scene scene;
    Search search;              /* with no arena until the first trial */
    int colour_classes;         /* that it was prepared for */
    const Reference *reference; /* NULL until it is needed */
    Score bake;
};

Trials *trials_create(Arena *arena, const Scene *scene, const Options *options,
                      const Terms *terms) {
    Trials *trials = NEW(arena, Trials);
    *trials = (Trials){arena_child(arena), terms, *options, .scene = *scene};
    const Target *target = target_for(options);
    trials->given.effort = options_default().effort;
    trials->given.progress = NULL;
    if (options->blend == BLEND_ON && !target->blends) trials->given.blend = BLEND_OFF;
    return trials;
}

static const Reference *reference_of(Trials *trials) {
    if (trials->reference) return trials->reference;
    trials->reference = reference_create(trials->arena, &trials->scene, SCORED_TICKS);
    trials->bake = scorecard_bake(trials->arena, trials->reference).score;
    return trials->reference;
}

double trials_bulk(Trials *trials) {
    int ticks = 0;
    for (int i = 0; i < trials->scene.animations.count; i++)
        ticks += trials->scene.animations.items[i].track.tick_count;
    reference_of(trials);
    return trials->bake.samples * ticks / min_int(ticks, SCORED_TICKS);
}

static double mean_error(const Score *score) {
    return unnoticed_error + (score->samples > 0 ? score->squared_error / score->samples : 0);
}

static Resource resource_of(Limit limit) {
    switch (limit) {
    case LIMIT_OBJS: return RESOURCE_OBJS;
    case LIMIT_MATRICES: return RESOURCE_MATRICES;
    case LIMIT_LINE_CYCLES: return RESOURCE_LINE_CYCLES;
    case LIMIT_UPLOAD: return RESOURCE_UPLOAD;
    case LIMIT_VRAM: return RESOURCE_VRAM;
    case LIMIT_SIZE: return RESOURCE_SIZE;
    default: return NO_RESOURCE;
    }
}

static void note_palette(Trial *trial, const Terms *terms, const PlaybackPalette *palette) {
    int first_bank = palette->first / BANK_SIZE;
    trial->used.of[RESOURCE_COLORS] =
        round_up(palette->first + palette->count, BANK_SIZE) - first_bank * BANK_SIZE;
    trial->share.recolouring_skins = palette->recolouring_skins;
    if (!terms->has_own_colors) return;
    trial->share.first_bank = first_bank;
    trial->share.amounts.of[RESOURCE_COLORS] = trial->used.of[RESOURCE_COLORS];
}

static void play(Trials *trials, Arena *arena, Playback *playback, Trial *trial) {
    Measurement cost = playback_measure(arena, playback);
    Usage usage = usage_of(playback, &cost);
    /* With too little time to decode, the target leaves a file uncompressed. */
    if ((trial->share.storage & STORAGE_COMPRESSED) && !usage.compressed) {
        trial->limit = RESOURCE_DECODE;
        return;
    }
    trial->fits = true;
    /* As at the last bank, since it may be given any. */
    if (trials->options.suits_any_bank)
        usage.amounts.of[RESOURCE_SIZE] += budget_padding(BANKS - 1 - trial->share.first_bank);
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++)
        trial->used.of[resource] = resource_steps(resource, usage.amounts.of[resource]);
    Resource over = share_first_excess(&trial->share, &usage.amounts);
    if (over != NO_RESOURCE) {
        *trial = (Trial){trial->share, .limit = over, .needed = trial->used.of[over]};
        return;
    }
    note_palette(trial, trials->terms, &usage.palette);
    Scorecard card = scorecard_play(arena, reference_of(trials), playback);
    trial->distortion = mean_error(&card.score) / mean_error(&trials->bake);
}

static int count_flaws(const Shortcomings *found) {
    return !!found->hardened.ticks + !!found->held.ticks + !!found->shrunk.ticks +
           !!found->stray.ticks;
}

typedef struct {
    Trials *trials;
    Trial trial;
} Run;

static bool attempt_share(void *context, Report *report) {
    Run *run = context;
    Search *search = &run->trials->search;
    if (!oversize_check(search, report)) return false;
    Attempt attempt = search->target->search(search);
    Violation violation = attempt.violation;
    run->trial.limit = resource_of(
        violation.limit ? limit_as_flagged(&attempt.budget, violation.limit) : attempt.binding);
    if (violation.limit && run->trial.limit != NO_RESOURCE)
        run->trial.needed = violation.needed / resource_table[run->trial.limit].step + 1;
    bool is_encoded = !violation.limit &&
                      (attempt.spr.size || search->target->encode(attempt.arena, &attempt.packed,
                                                                  &attempt.spr, report));
    Playback *playback =
        is_encoded ? playback_open(attempt.arena, attempt.spr, NULL, report) : NULL;
    if (playback) play(run->trials, attempt.arena, playback, &run->trial);
    run->trial.distortion *= 1 + flaw_penalty * count_flaws(&attempt.shortcomings);
    arena_destroy(attempt.arena);
    return true;
}

/* A trial must give the bytes that a conversion of its own would. One search serves for all shares,
 * except that the room for colours decides which skins can be mere palettes. */
static void prepare_search(Trials *trials) {
    int classes = trials->scene.vocabulary.skins.count ? palette_most_classes(&trials->options) : 0;
    if (trials->search.arena && classes == trials->colour_classes) return;
    if (trials->search.arena) arena_destroy(trials->search.arena);
    trials->colour_classes = classes;
    trials->search = search_prepare(arena_child(trials->arena), &trials->scene, &trials->options,
                                    target_for(&trials->options));
    trials->search.is_trial = true;
}

Trial trials_run(Trials *trials, const Share *share) {
    trials->options = trials->given;
    share_apply_as_trial(share, trials->terms, &trials->options);
    prepare_search(trials);
    Run run = {trials, {*share, .limit = NO_RESOURCE}};
    attempt_quietly(attempt_share, &run);
    return run.trial;
}

Share trial_taken(const Trial *trial) {
    Share taken = trial->share;
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++)
        if (storage_uses(taken.storage, resource))
            taken.amounts.of[resource] =
                max_int(trial->used.of[resource], resource_least_share(resource));
    return taken;
}
