#include "convert/convert.h"

#include "convert/bulk.h"
#include "convert/ladder.h"
#include "convert/refusal.h"
#include "exporters/geds.h"
#include "pack/palette.h"

/* A modelled error at which limbs are, on average, about a pixel and a half from their places. */
#define VISIBLY_WRONG 1.0

bool convert_is_pixel_art(Arena *arena, const Scene *scene, const Options *options) {
    if (scene->pixel_art) return true;
    if (scene->scale != 1 || options->pixel_art == CHOICE_NO) return false;
    Arena *scratch = arena_child(arena);
    Tally tally = tally_create(scratch);
    int most = options->colors ? options->colors : MOST_ENTRIES - 1;
    for (int i = 0; i < scene->images.count && tally.histogram.count <= most; i++) {
        const Image *image = &scene->images.items[i].image;
        for (size_t at = 0; at < (size_t)image->width * image->height; at++)
            if (image->pixels[at].a >= 128)
                tally_add(&tally, rgb555_from_rgba(image->pixels[at]), 1);
    }
    arena_destroy(scratch);
    return tally.histogram.count <= most;
}

static void report_concessions(const Scene *scene, const Options *options, const Attempt *attempt,
                               Report *report) {
    const Place place = {.file = scene->path};
    const Tactics *tactics = &attempt->tactics;
    bool is_stock = options->target == TARGET_GEDS;
    if (attempt->packed.streamed && options->stream == CHOICE_AUTO)
        report_note(report, &place,
                    "too few of the pictures fit %d KB of VRAM, so they are streamed (--no-stream "
                    "forbids that)",
                    attempt->budget.vram_bytes / 1024);
    int usual_upload = budget_resolve(options, true).upload_bytes;
    if (attempt->budget.upload_bytes > usual_upload)
        report_warning(
            report, &place,
            "one tick needs more tiles than the usual --upload of %d KB, so %d KB is allowed",
            usual_upload / 1024, attempt->budget.upload_bytes / 1024);
    if (tactics->no_soft_areas)
        report_warning(report, &place,
                       "to fit the budget, soft areas are hidden or solid instead of blended");
    if (tactics->hold > 1 && !is_stock)
        report_warning(report, &place, "to fit --size, each pose is held for %d ticks",
                       tactics->hold);
    if (tactics->shrink < 1)
        report_warning(report, &place,
                       "to fit the budget, pictures are stored at %d%% of their size and magnified",
                       round_int(tactics->shrink * 100));
    if (attempt->error > VISIBLY_WRONG)
        report_warning(
            report, &place,
            "too few pictures fit the budget to follow the motion closely (limbs are about %d px "
            "from their places); choose fewer animations or a smaller --scale%s",
            (int)ceil(sqrt(2 * attempt->error)), is_stock ? "" : ", or a larger budget");
}

bool convert_scene(Arena *arena, const Scene *scene, const Options *options, Conversion *conversion,
                   Report *report) {
    Scene shown = *scene;
    Options asked = *options;
    bool is_stock = options->target == TARGET_GEDS;
    shown.pixel_art = convert_is_pixel_art(arena, scene, options);
    asked.blend = options->blend && !is_stock;
    Plan base = attempt_prepare(arena_child(arena), &shown, &asked);
    if (!bulk_is_drawable(&base, report)) return false;
    StockFailure stock = {0};
    Attempt attempt = is_stock ? attempt_for_stock(&base, &stock) : attempt_for_player(&base);
    plan_progress(&base, 1);
    if (attempt.over.limit) return refusal_report(&base, &attempt, &stock, report);
    report_concessions(scene, options, &attempt, report);
    *conversion = (Conversion){attempt.packed, attempt.budget, attempt.spr};
    return !is_stock || encode_geds(arena, &attempt.packed, &conversion->spr, report);
}
