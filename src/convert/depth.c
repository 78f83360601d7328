/* The likelier depth goes first, and the other is tried only if it could win. */
#include "convert/depth.h"

#include "convert/oversize.h"
#include "convert/target.h"
#include "playback/scorecard.h"
#include "tiles/quantise.h"

enum { SCORED_TICKS = 64 };
/* 8bpp takes twice the VRAM and the time, which a gain of fewer dB than this does not repay. */
#define LEAST_GAIN 0.05
/* And it takes this many times as long to decode; less with as many raw blocks as can pay. */
#define SLOWER 1.8
#define SLOWER_IF_PARTLY_RAW 1.25
/* The squared error of a pixel's colour from which 8bpp may win even so. At 4bpp, it is about 110
 * for art of a few hues and 250 for art of many. */
#define POOR_COLOURS 150
/* About the least that a compressed 8bpp bake takes, for each solid pixel of each tick. */
#define BYTES_A_PIXEL 0.25
/* Of a plan's error. More pictures could gain less than 4bpp loses in colour. */
#define NEARLY_BAKED 0.01

/* Pixel art is often exact at 4bpp, which is then the better for being smaller. */
static bool could_bake_deep(const Search *search) {
    const Scene *scene = search->problem.scene;
    const Options *options = search->problem.options;
    if (scene->pixel_art || options->stream == CHOICE_NO || !options_may_compress(options))
        return false;
    double ticks = 0;
    for (int a = 0; a < scene->animations.count; a++)
        ticks += scene->animations.items[a].track.tick_count;
    return BYTES_A_PIXEL * ticks * oversize_usual_pixels(search) <=
           budget_resolve(options, true).file_bytes;
}

typedef struct {
    Search *search;
    Options *options;
    Attempt shallow, deep;
    bool is_deep;
} Choosing;

static Attempt search_at(Choosing *choosing, int bpp) {
    choosing->options->bpp = bpp;
    return choosing->search->target->search(choosing->search);
}

/* NULL for an attempt that failed. */
static Playback *open_attempt(const Attempt *attempt, Report *report) {
    return attempt->violation.limit ? NULL
                                    : playback_open(attempt->arena, attempt->spr, NULL, report);
}

/* Pixel art has no source to measure against, and counts as poor. */
static bool has_poor_colours(const Packed *packed) {
    double error = 0, weight = 0;
    for (const Block *block = packed->blocks.items; block < LIST_END(packed->blocks); block++)
        for (int i = 0; block->source.colours && i < block->width * block->height; i++) {
            if (!block->pixels[i]) continue;
            Rgba shown =
                rgba_from_rgb555(packed->colors[block->source.first_entry - 1 + block->pixels[i]]);
            error +=
                (double)block->source.weights[i] * rgba_distance(shown, block->source.colours[i]);
            weight += block->source.weights[i];
        }
    return error >= POOR_COLOURS * weight;
}

/* When its slowest tick could not be decoded in time at 8bpp, a file would need raw blocks, of
 * twice the size. One that is short of room already gains by that only if its colours are poor, and
 * the raw blocks few. */
static bool deep_could_win(const Attempt *shallow, Report *report) {
    if (!shallow->packed.code || (int)shallow->spr.size <= shallow->budget.file_bytes * 3 / 4)
        return true;
    Playback *playback = open_attempt(shallow, report);
    double slower = has_poor_colours(&shallow->packed) ? SLOWER_IF_PARTLY_RAW : SLOWER;
    return !playback || slower * playback_measure(shallow->arena, playback).worst.decode_time <=
                            frame_percent_ticks(shallow->budget.decode_percent);
}

static bool deep_is_better(const Choosing *choosing, Report *report) {
    Playback *deep = open_attempt(&choosing->deep, report),
             *shallow = open_attempt(&choosing->shallow, report);
    if (!deep || !shallow) return deep;
    const Scene *scene = choosing->search->problem.scene;
    Arena *scratch = arena_child(choosing->search->arena);
    const Reference *reference = reference_create(scratch, scene, SCORED_TICKS);
    Score deep_score = scorecard_play(scratch, reference, deep).score,
          shallow_score = scorecard_play(scratch, reference, shallow).score;
    arena_destroy(scratch);
    /* Pixel art has the artist's own colours to lose. */
    return score_psnr(&deep_score) >
           score_psnr(&shallow_score) + (scene->pixel_art ? 0 : LEAST_GAIN);
}

/* What opening a file says is not heard, since it is said again of the one that is kept. */
static bool choose(void *context, Report *unheard) {
    Choosing *choosing = context;
    if (could_bake_deep(choosing->search)) {
        choosing->deep = search_at(choosing, 8);
        choosing->is_deep = !choosing->deep.violation.limit && choosing->deep.error < NEARLY_BAKED;
        if (choosing->is_deep) return true;
        choosing->shallow = search_at(choosing, 4);
    } else {
        choosing->shallow = search_at(choosing, 4);
        /* What does not fit at 4bpp will not at twice the size. */
        if (choosing->shallow.violation.limit || !search_has_time(choosing->search) ||
            !deep_could_win(&choosing->shallow, unheard))
            return true;
        choosing->deep = search_at(choosing, 8);
    }
    choosing->is_deep = deep_is_better(choosing, unheard);
    return true;
}

Attempt depth_search(Search *search, Options *options) {
    /* A given palette is laid out for 8bpp unless the user says otherwise. libgeds has no other. */
    if (options->bpp == BPP_AUTO && (options->palette || options->target == TARGET_GEDS))
        options->bpp = 8;
    if (options->bpp != BPP_AUTO) return search->target->search(search);
    Choosing choosing = {search, .options = options};
    attempt_quietly(choose, &choosing);
    options->bpp = choosing.is_deep ? 8 : 4;
    arena_destroy(choosing.is_deep ? choosing.shallow.arena : choosing.deep.arena);
    return choosing.is_deep ? choosing.deep : choosing.shallow;
}
