#include "convert/convert.h"

#include "convert/oversize.h"
#include "convert/refusal.h"
#include "tiles/palette.h"

/* A modelled error at which limbs are, on average, about a pixel and a half from their places. */
#define VISIBLY_WRONG 1.0
#define FAR_ASTRAY 3.0F /* pixels, for one limb on one tick */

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

static void report_concessions(const Scene *scene, const Options *options, const Target *target,
                               const Attempt *attempt, Report *report) {
    const Place place = {.file = scene->path};
    const Concessions *concessions = &attempt->concessions;
    if (attempt->packed.streamed && options->stream == CHOICE_AUTO)
        report_note(report, &place,
                    "too few of the pictures fit %d KB of VRAM, so they are streamed (--no-stream "
                    "forbids that)",
                    attempt->budget.vram_bytes / KB);
    int usual_upload = budget_resolve(options, true).upload_bytes;
    if (attempt->budget.upload_bytes > usual_upload)
        report_warning(
            report, &place,
            "one tick needs more tiles than the usual --upload of %d KB, so %d KB is allowed",
            usual_upload / KB, attempt->budget.upload_bytes / KB);
    if (concessions->no_soft_areas)
        report_warning(report, &place,
                       "to fit the budget, soft areas are hidden or solid instead of blended");
    if (concessions->hold > target->shortest_hold)
        report_warning(report, &place, "to fit --size, each pose is held for %d ticks",
                       concessions->hold);
    if (concessions->shrink < 1)
        report_warning(report, &place,
                       "to fit the budget, pictures are stored at %d%% of their size and magnified",
                       round_int(concessions->shrink * 100));
}

static void report_misplacement(const Scene *scene, const Target *target, const Attempt *attempt,
                                Report *report) {
    const char *cure = target->has_own_limits ? "" : ", or a larger budget";
    const Stray *stray = &attempt->stray;
    const Place place = {scene->path, 0, scene->vocabulary.entity,
                         scene->animations.items[stray->animation].track.name,
                         arena_printf(attempt->arena, "tick %d", stray->tick)};
    if (attempt->error > VISIBLY_WRONG)
        report_warning(
            report, &(Place){.file = scene->path},
            "too few pictures fit the budget to follow the motion closely (limbs are about %d px "
            "from their places); choose fewer animations or a smaller --scale%s",
            (int)ceil(sqrt(2 * attempt->error)), cure);
    else if (stray->pixels > FAR_ASTRAY)
        report_warning(report, &place,
                       "too few pictures fit the budget to keep limb \"%s\" in place (it is about "
                       "%d px away); choose fewer animations or a smaller --scale%s",
                       scene->limbs.items[stray->limb].name, round_int(stray->pixels), cure);
}

static void report_tearing(const Scene *scene, const Conversion *conversion, Report *report) {
    int upload = conversion->cost.worst.upload_bytes;
    if (upload > VBLANK_UPLOAD_BYTES)
        report_warning(report, &(Place){.file = scene->path},
                       "one tick can copy %d KB of tiles, but the console has time for only about "
                       "%d KB between two frames, so the picture may tear; lower --upload",
                       (upload + KB - 1) / KB, VBLANK_UPLOAD_BYTES / KB);
}

/* The first limit that the file breaks when it is played. */
static Violation first_violation(const Measurement *cost, const Budget *budget) {
    for (int a = 0; a < cost->animation_count; a++) {
        const AnimationCost *own = &cost->animations[a];
        if (own->objs > budget->objs) return (Violation){LIMIT_OBJS, own->objs, a, -1, true};
        if (own->matrices > budget->matrices)
            return (Violation){LIMIT_MATRICES, own->matrices, a, -1, true};
        if (own->line_cycles > budget->line_cycles)
            return (Violation){LIMIT_LINE_CYCLES, own->line_cycles, a, -1, true};
        if (own->upload_bytes > budget->upload_bytes)
            return (Violation){LIMIT_UPLOAD, own->upload_bytes, a, -1, true};
    }
    if (cost->vram_bytes > budget->vram_bytes)
        return (Violation){LIMIT_VRAM, cost->vram_bytes, -1, -1, true};
    if (budget->file_bytes && cost->file_bytes > budget->file_bytes)
        return (Violation){LIMIT_SIZE, cost->file_bytes, -1, -1, true};
    return (Violation){0};
}

bool convert_scene(Arena *arena, const Scene *scene, const Options *options, const Target *target,
                   Conversion *conversion, Report *report) {
    Scene shown = *scene;
    Options asked = *options;
    shown.pixel_art = convert_is_pixel_art(arena, scene, options);
    asked.blend = options->blend && target->blends;
    Search search = search_prepare(arena_child(arena), &shown, &asked, target);
    if (!oversize_check(&search, report)) return false;
    Attempt attempt = target->search(&search);
    problem_progress(&search.problem, 1);
    if (attempt.violation.limit) return refusal_report(&search, &attempt, report);
    if (!attempt.spr.size && !target->encode(arena, &attempt.packed, &attempt.spr, report))
        return false;
    Playback *playback = playback_open(arena, attempt.spr, scene->path, report);
    if (!playback) return false;
    Measurement cost = playback_measure(arena, playback);
    attempt.violation = first_violation(&cost, &attempt.budget);
    if (attempt.violation.limit) return refusal_report(&search, &attempt, report);
    *conversion = (Conversion){attempt.packed, attempt.budget, attempt.spr, playback, cost};
    report_concessions(scene, options, target, &attempt, report);
    report_misplacement(scene, target, &attempt, report);
    report_tearing(scene, conversion, report);
    return true;
}
