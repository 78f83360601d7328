#include "convert/convert.h"

#include "base/parallel.h"
#include "convert/depth.h"
#include "convert/oversize.h"
#include "convert/refusal.h"
#include "convert/warnings.h"
#include "tiles/palette.h"

bool convert_is_pixel_art(Arena *arena, const Scene *scene, const Options *options) {
    if (scene->pixel_art) return true;
    if (scene->scale != 1 || options->pixel_art == CHOICE_NO) return false;
    Arena *scratch = arena_child(arena);
    Tally tally = tally_create(scratch);
    int most = options->colors ? options->colors : PALETTE_ENTRIES - 1;
    for (int i = 0; i < scene->images.count && tally.histogram.count <= most; i++) {
        const Image *image = &scene->images.items[i].image;
        for (size_t at = 0; at < (size_t)image->width * image->height; at++)
            if (image->pixels[at].a >= 128)
                tally_add(&tally, rgb555_from_rgba(image->pixels[at]), 1);
    }
    arena_destroy(scratch);
    return tally.histogram.count <= most;
}

/* The first limit that the file breaks when it is played. */
static Violation first_violation(const Measurement *cost, const Budget *budget) {
    for (int a = 0; a < cost->animation_count; a++) {
        const AnimationCost *own = &cost->animations[a];
        if (own->objs > budget->objs) return (Violation){LIMIT_OBJS, own->objs, a, -1};
        if (own->matrices > budget->matrices)
            return (Violation){LIMIT_MATRICES, own->matrices, a, -1};
        if (own->line_cycles > budget->line_cycles)
            return (Violation){LIMIT_LINE_CYCLES, own->line_cycles, a, -1};
        if (own->upload_bytes > budget->upload_bytes)
            return (Violation){LIMIT_UPLOAD, own->upload_bytes, a, -1};
    }
    if (cost->vram_bytes > budget->vram_bytes)
        return (Violation){LIMIT_VRAM, cost->vram_bytes, -1, -1};
    if (budget->file_bytes && cost->file_bytes > budget->file_bytes + budget->padding_bytes)
        return (Violation){LIMIT_SIZE, cost->file_bytes, -1, -1};
    return (Violation){0};
}

bool convert_scene(Arena *arena, const Scene *scene, const Options *options, const Target *target,
                   Conversion *conversion, Report *report) {
    Scene shown = *scene;
    Options asked = *options;
    shown.pixel_art = convert_is_pixel_art(arena, scene, options);
    if (options->blend == BLEND_ON && !target->blends) asked.blend = BLEND_OFF;
    Search search = search_prepare(arena_child(arena), &shown, &asked, target);
    search.is_trial = options->is_trial;
    if (!oversize_check(&search, report)) return false;
    Attempt attempt = depth_search(&search, &asked);
    if (attempt.violation.limit) return refusal_report(&search, &attempt, report);
    if (!attempt.spr.size && !target->encode(arena, &attempt.packed, &attempt.spr, report))
        return false;
    Playback *playback = playback_open(arena, attempt.spr, scene->path, report);
    if (!playback) return false;
    Measurement cost =
        playback_measure_on_threads(arena, playback, parallel_threads(options->threads));
    attempt.violation = first_violation(&cost, &attempt.budget);
    if (attempt.violation.limit) return refusal_report(&search, &attempt, report);
    *conversion = (Conversion){attempt.packed, attempt.budget, attempt.spr,
                               playback,       cost,           attempt.treatments};
    warnings_report(&search, &attempt, &cost, report);
    return true;
}
