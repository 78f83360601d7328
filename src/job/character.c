#include "job/character.h"

#include "base/paths.h"
#include "exporters/c/c_header.h"
#include "exporters/depfile/depfile.h"
#include "importers/palette/palette.h"
#include "rig/rig.h"
#include "scene/build.h"
#include "targets/geds/geds.h"
#include "targets/targets.h"

#include <string.h>

bool character_prepare(Arena *arena, const Rig *rig, const Options *options, Character *character,
                       Report *report) {
    *character = (Character){.options = *options, .rig = rig};
    if (options->palette_file) {
        PaletteFile *palette = NEW(arena, PaletteFile);
        if (!palette_load(arena, options->palette_file, palette, report)) return false;
        character->options.palette = palette->colors;
        character->options.palette_count = palette->count;
    }
    Scene *scene = scene_build(arena, rig, &character->options, report);
    if (!scene) return false;
    /* So that the ideal preview is drawn as the conversion is. */
    scene->pixel_art = convert_is_pixel_art(arena, scene, &character->options);
    character->scene = scene;
    const Names *read = &character->scene->inputs;
    for (int i = 0; i < read->count; i++) *PUSH(arena, &character->inputs) = read->items[i];
    if (options->palette_file) *PUSH(arena, &character->inputs) = options->palette_file;
    return true;
}

bool character_convert(Arena *arena, Character *character, Report *report) {
    return convert_scene(arena, character->scene, &character->options,
                         target_for(&character->options), &character->conversion, report);
}

Names character_art(Arena *arena, const Character *character) {
    Names art = {0};
    for (int i = 0; i < character->inputs.count; i++)
        *PUSH(arena, &art) = character->inputs.items[i];
    const char *folder = path_folder(arena, character->scene->path);
    for (int i = 0; i < character->rig->files.count; i++) {
        const char *name = character->rig->files.items[i].name;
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
        const char *path = path_canonical(arena, wanted.items[i]);
        if (names_find(&seen, path) >= 0 && strcmp(path, "/dev/null") != 0)
            return report_error(report, S2S_KIND_USAGE, &(Place){.file = wanted.items[i]},
                                "two outputs have this path; give each its own");
        *PUSH(arena, &seen) = path;
    }
    return true;
}

bool character_outputs(Arena *arena, const Character *character, const OutputPaths *paths,
                       Outputs *outputs, Report *report) {
    Bytes spr = character->conversion.spr, text = {0};
    if (!check_distinct(arena, paths, report)) return false;
    const char *c_name = paths->c_name ? arena_printf(arena, "%s.spr", paths->c_name) : paths->main;
    if (paths->header) {
        if (!encode_c_header(arena, &character->conversion.packed, spr, c_name,
                             paths->c_array != NULL, &text, report))
            return false;
        outputs_add(arena, outputs, paths->header, text);
    }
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
