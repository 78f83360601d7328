#include "job/character.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "exporters/c/c_header.h"
#include "exporters/depfile/depfile.h"
#include "importers/palette/palette.h"
#include "scene/build.h"
#include "targets/geds/geds.h"
#include "targets/targets.h"

#include <string.h>

static bool pose(Arena *arena, Character *character, Report *report) {
    Scene *scene = scene_build(arena, character->project, &character->options, report);
    if (!scene) return false;
    /* So that the ideal preview is drawn as the conversion is. */
    scene->pixel_art = convert_is_pixel_art(arena, scene, &character->options);
    character->scene = scene;
    return true;
}

/* Games depend on the default scale, so another is chosen only where that one has been refused. */
static bool may_rescale(const Options *options, const Report *report) {
    s2s_kind refusal = s2s_report_message(report, s2s_report_count(report) - 1)->kind;
    return (refusal == S2S_KIND_BUDGET || refusal == S2S_KIND_LIMIT) &&
           (options->scale_is_default || (options->scale <= 0 && options->height <= 0));
}

static bool pose_to_fit(Arena *arena, Character *character, SceneSpread spread, Report *report) {
    character->options.scale = spread.fitting_scale;
    character->options.scale_is_default = false;
    return spread.fitting_scale > 0 && pose(arena, character, report);
}

static void report_rescaled(const Scene *scene, Report *report) {
    const Place place = {.file = scene->path, .entity = scene->vocabulary.entity};
    report_warning(report, &place,
                   "it is too large to convert at its default scale; using --scale %s, at which "
                   "every tick fits the screen",
                   text_from_number(scene->scale, SCALE_PLACES).text);
}

/* A rig that grows out of a Scene's reach is measured with its first pose one pixel tall. */
static bool pose_within_reach(Arena *arena, Character *character, Report *report) {
    size_t start = s2s_report_count(report);
    if (pose(arena, character, report)) return true;
    if (!may_rescale(&character->options, report)) return false;
    size_t refused = s2s_report_count(report);
    Options tiny = character->options;
    tiny.scale = 0;
    tiny.height = 1;
    const Scene *sketch = scene_build(arena, character->project, &tiny, report);
    report_withdraw(report, refused, SIZE_MAX);
    if (!sketch || !pose_to_fit(arena, character, scene_spread(arena, sketch, 1), report)) {
        report_withdraw(report, refused, SIZE_MAX);
        return false;
    }
    report_withdraw(report, start, refused);
    report_rescaled(character->scene, report);
    return true;
}

bool character_prepare(Arena *arena, const Project *project, const Options *options,
                       Character *character, Report *report) {
    *character = (Character){.options = *options, .project = project};
    if (options->palette_file) {
        PaletteFile *palette = NEW(arena, PaletteFile);
        if (!palette_load(arena, options->palette_file, palette, report)) return false;
        character->options.palette = palette->colors;
        character->options.palette_count = palette->count;
    }
    if (!pose_within_reach(arena, character, report)) return false;
    const Names *read = &character->scene->inputs;
    for (int i = 0; i < read->count; i++) *PUSH(arena, &character->inputs) = read->items[i];
    if (options->palette_file) *PUSH(arena, &character->inputs) = options->palette_file;
    return true;
}

static void report_spread(const Scene *scene, SceneSpread spread, Report *report) {
    const Place place = {.file = scene->path, .entity = scene->vocabulary.entity};
    if (!spread.fits)
        report_note(report, &place,
                    "it is up to %s px wide and %s px tall, and the screen is %dx%d; every tick "
                    "fits with --scale %s",
                    scene_length_text(spread.width).text, scene_length_text(spread.height).text,
                    SCREEN_WIDTH, SCREEN_HEIGHT,
                    text_from_number(spread.fitting_scale, SCALE_PLACES).text);
    if (spread.distance > 0)
        report_note(report, &place,
                    "it is drawn %.0f px or more from its origin, so it is off screen when the "
                    "origin is mid-screen; --anchor feet or --anchor centre puts the origin on it",
                    spread.distance);
}

static void score_conversion(Arena *arena, Character *character) {
    Arena *scratch = arena_child(arena);
    Scorecard *card = NEW(arena, Scorecard);
    *card = scorecard_play(arena, reference_create(scratch, character->scene, EVERY_TICK),
                           character->conversion.playback);
    character->scorecard = card;
    arena_destroy(scratch);
}

static bool convert_to_fit(Arena *arena, Character *character, Report *report) {
    size_t start = s2s_report_count(report);
    SceneSpread spread =
        scene_spread(arena, character->scene, parallel_threads(character->options.threads));
    if (convert_scene(arena, character->scene, &character->options, target_for(&character->options),
                      &character->conversion, report)) {
        report_spread(character->scene, spread, report);
        return true;
    }
    if (spread.fits || !may_rescale(&character->options, report) ||
        !pose_to_fit(arena, character, spread, report))
        return false;
    report_withdraw(report, start, SIZE_MAX); /* the refusal, and what posing has said before */
    report_rescaled(character->scene, report);
    return convert_to_fit(arena, character, report);
}

bool character_convert(Arena *arena, Character *character, Report *report) {
    Progress *progress = character->options.progress;
    progress_reach(progress, 0);
    bool converted = convert_to_fit(arena, character, report);
    if (converted && character->options.score) score_conversion(arena, character);
    progress_reach(progress, 1);
    return converted;
}

Names character_art(Arena *arena, const Character *character) {
    Names art = {0};
    for (int i = 0; i < character->inputs.count; i++)
        *PUSH(arena, &art) = character->inputs.items[i];
    const char *folder = path_folder(arena, character->scene->path);
    for (int i = 0; i < character->project->files.count; i++) {
        const char *name = character->project->files.items[i].name;
        *PUSH(arena, &art) = path_join(arena, folder, name + strspn(name, "/"));
    }
    return art;
}

Names character_output_paths(Arena *arena, const OutputPaths *paths) {
    const char *all[] = {paths->main, paths->header, paths->c_array, paths->script, paths->depfile};
    Names wanted = {0};
    for (int i = 0; i < COUNT_OF(all); i++)
        if (all[i]) *PUSH(arena, &wanted) = all[i];
    return wanted;
}

static bool check_distinct(Arena *arena, const OutputPaths *paths, Report *report) {
    Names wanted = character_output_paths(arena, paths), seen = {0};
    for (int i = 0; i < wanted.count && wanted.count > 1; i++) {
        const char *path = system_fold_case(arena, path_canonical(arena, wanted.items[i]));
        if (names_find(&seen, path) >= 0 && !system_discards(path))
            return report_error(report, S2S_KIND_USAGE, &(Place){.file = wanted.items[i]},
                                "two outputs have this path; give each its own");
        *PUSH(arena, &seen) = path;
    }
    return true;
}

bool character_outputs(Arena *arena, const Character *character, const OutputPaths *paths,
                       Outputs *outputs, Report *report) {
    const Conversion *conversion = &character->conversion;
    Bytes spr = conversion->spr, text = {0};
    if (!check_distinct(arena, paths, report)) return false;
    const char *c_name = paths->c_name ? arena_printf(arena, "%s.spr", paths->c_name) : paths->main;
    if (paths->header)
        outputs_add(arena, outputs, paths->header,
                    encode_c_header(arena, &conversion->packed, playback_info(conversion->playback),
                                    &conversion->cost, c_name, paths->c_array != NULL));
    if (paths->c_array)
        outputs_add(arena, outputs, paths->c_array, encode_c_array(arena, spr, c_name));
    if (paths->script) {
        if (!encode_geds_script(arena, spr, paths->main, &text, report)) return false;
        outputs_add(arena, outputs, paths->script, text);
    }
    if (paths->depfile) {
        if (!encode_depfile(arena, paths->main, &character->inputs, &text, report)) return false;
        outputs_add(arena, outputs, paths->depfile, text);
    }
    /* Last, so that after a kill between two renames Make still sees an old .spr and runs again. */
    outputs_add(arena, outputs, paths->main, spr);
    return true;
}
