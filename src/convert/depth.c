#include "convert/depth.h"

#include "convert/target.h"
#include "playback/scorecard.h"

enum { SCORED_TICKS = 64 };
/* 8bpp takes twice the VRAM and the time, which a gain of fewer dB than this does not repay. */
#define LEAST_GAIN 0.05
/* And it takes this many times as long to decode. */
#define SLOWER 1.8

/* A given palette is laid out for 8bpp unless the user says otherwise, and libgeds has no other. */
int depth_first(const Options *options) {
    if (options->bpp != BPP_AUTO) return options->bpp;
    return options->palette || options->target == TARGET_GEDS ? 8 : 4;
}

/* When its slowest tick could not be decoded in time at 8bpp, a file would need raw blocks, of
 * twice the size. One that is short of room already cannot gain by that. */
static bool could_gain(Arena *arena, const Attempt *attempt, Playback *playback) {
    bool is_full =
        attempt->binding == LIMIT_SIZE && attempt->picture_bytes > attempt->budget.file_bytes / 2;
    return !attempt->packed.code || !is_full ||
           SLOWER * playback_measure(arena, playback).worst.decode_time <=
               frame_percent_ticks(attempt->budget.decode_percent);
}

/* NULL for an attempt that failed. */
static Playback *open_attempt(Arena *arena, const Attempt *attempt, Report *report) {
    return attempt->violation.limit ? NULL : playback_open(arena, attempt->spr, NULL, report);
}

static bool is_better(Arena *arena, const Scene *scene, Playback *deep, Playback *shallow) {
    if (!deep || !shallow) return deep;
    const Reference *reference = reference_create(arena, scene, SCORED_TICKS);
    Score deep_score = scorecard_play(arena, reference, deep).score,
          shallow_score = scorecard_play(arena, reference, shallow).score;
    /* Pixel art has the artist's own colours to lose. */
    return score_psnr(&deep_score) >
           score_psnr(&shallow_score) + (scene->pixel_art ? 0 : LEAST_GAIN);
}

void depth_try_deeper(Arena *arena, Search *search, Attempt *attempt, Report *report) {
    Playback *shallow = open_attempt(search->arena, attempt, report);
    if (shallow && !could_gain(search->arena, attempt, shallow)) return;
    const Scene *scene = search->problem.scene;
    Options *options = arena_copy(arena, search->problem.options, 1, sizeof *options);
    options->bpp = 8;
    Search other = search_prepare(arena_child(arena), scene, options, search->target);
    Attempt deep = search->target->search(&other);
    if (!is_better(other.arena, scene, open_attempt(other.arena, &deep, report), shallow)) {
        arena_destroy(other.arena);
        return;
    }
    arena_destroy(search->arena);
    *search = other;
    *attempt = deep;
}
