#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MARGIN = 8 }; /* round the ideal, for limbs that stray from it */

typedef struct {
    const char *framing; /* the flags for its canvas and origin */
    Image *ideals;
    int ticks;
} Reel;

struct Subject {
    const char *path, *flags;
    Reel *reels; /* one for each animation */
    int reel_count;
};

static void insist(bool holds, const char *doing, const s2s_report *report) {
    if (holds) return;
    fprintf(stderr, "failed: %s\n", doing);
    for (size_t i = 0; i < s2s_report_count(report); i++)
        fprintf(stderr, "%s\n", s2s_report_message(report, i)->text);
    exit(EXIT_FAILURE);
}

s2s_options *parse_flags(Arena *arena, const char *flags, s2s_report *report) {
    s2s_options *options = s2s_options_create();
    char *rest = NULL, *word = strtok_r(arena_printf(arena, "%s", flags), " ", &rest);
    while (word) {
        const char *name = word + strlen("--"), *value = NULL;
        word = strtok_r(NULL, " ", &rest);
        if (word && strncmp(word, "--", 2) != 0) {
            value = word;
            word = strtok_r(NULL, " ", &rest);
        }
        insist(s2s_options_set(options, name, value, report), flags, report);
    }
    return options;
}

s2s_sprite *try_convert(Arena *arena, const char *path, const char *flags, s2s_report *report) {
    s2s_options *options = parse_flags(arena, flags, report);
    s2s_project *project = s2s_project_load(path, options, report);
    s2s_sprite *sprite = project ? s2s_convert(project, options, report) : NULL;
    s2s_project_destroy(project);
    s2s_options_destroy(options);
    return sprite;
}

static s2s_sprite *convert(Arena *arena, const char *path, const char *flags) {
    s2s_report *report = s2s_report_create();
    s2s_sprite *sprite = try_convert(arena, path, flags, report);
    insist(sprite, arena_printf(arena, "convert %s %s", path, flags), report);
    s2s_report_destroy(report);
    return sprite;
}

static s2s_image *render(Arena *arena, s2s_sprite *sprite, int animation, int tick,
                         const char *flags) {
    s2s_report *report = s2s_report_create();
    s2s_options *options = parse_flags(arena, flags, report);
    s2s_image *image = s2s_sprite_render(sprite, animation, tick, options, report);
    insist(image, "render", report);
    s2s_options_destroy(options);
    s2s_report_destroy(report);
    return image;
}

static Image *render_ticks(Arena *arena, s2s_sprite *sprite, int animation, int ticks,
                           const char *flags) {
    Image *frames = NEW_ARRAY(arena, Image, ticks);
    for (int tick = 0; tick < ticks; tick++) {
        s2s_image *image = render(arena, sprite, animation, tick, flags);
        frames[tick] = image_create(arena, image->width, image->height);
        memcpy(frames[tick].pixels, image->pixels, sizeof(Rgba) * image->width * image->height);
        s2s_image_destroy(image);
    }
    return frames;
}

static Reel draw_reel(Arena *arena, s2s_sprite *sprite, int animation) {
    s2s_image *fitted = render(arena, sprite, animation, 0, "--ideal");
    Reel reel = {.ticks = (int)s2s_sprite_figure(sprite, animation, S2S_FIGURE_TICKS)};
    reel.framing = arena_printf(arena, "--canvas %dx%d --origin %d,%d", fitted->width + 2 * MARGIN,
                                fitted->height + 2 * MARGIN, fitted->origin_x + MARGIN,
                                fitted->origin_y + MARGIN);
    s2s_image_destroy(fitted);
    reel.ideals = render_ticks(arena, sprite, animation, reel.ticks,
                               arena_printf(arena, "%s --ideal", reel.framing));
    return reel;
}

Subject *subject_create(Arena *arena, const char *path, const char *flags) {
    s2s_sprite *sprite = convert(arena, path, arena_printf(arena, "%s --effort 0", flags));
    int count = s2s_sprite_animation_count(sprite);
    Subject *subject = NEW(arena, Subject);
    *subject = (Subject){path, flags, NEW_ARRAY(arena, Reel, count), count};
    for (int i = 0; i < count; i++) subject->reels[i] = draw_reel(arena, sprite, i);
    s2s_sprite_destroy(sprite);
    return subject;
}

Score subject_score(Arena *arena, const Subject *subject, const char *flags) {
    s2s_sprite *sprite =
        convert(arena, subject->path, arena_printf(arena, "%s %s", subject->flags, flags));
    Score score = {0};
    for (int i = 0; i < subject->reel_count; i++) {
        const Reel *reel = &subject->reels[i];
        Arena *scratch = arena_child(arena);
        const Image *shown = render_ticks(scratch, sprite, i, reel->ticks, reel->framing);
        for (int tick = 0; tick < reel->ticks; tick++) {
            score_add(&score, shown[tick], reel->ideals[tick]);
            if (tick + 1 < reel->ticks) score_add_step(&score, shown + tick, reel->ideals + tick);
        }
        arena_destroy(scratch);
    }
    s2s_sprite_destroy(sprite);
    return score;
}

uint64_t conversion_hash(Arena *arena, const char *path, const char *flags) {
    s2s_sprite *sprite = convert(arena, path, flags);
    size_t size = 0;
    const void *bytes = s2s_sprite_bytes(sprite, &size);
    uint64_t hash = XXH3_64bits(bytes, size);
    s2s_sprite_destroy(sprite);
    return hash;
}
