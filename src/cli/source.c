#include "cli/source.h"

#include "base/paths.h"
#include "cli/terminal.h"
#include "format/chunks.h"

#include <string.h>

enum { SLOW_EFFORT = 2, TAG_LENGTH = 4 };

static bool starts_with_chunk_tag(Bytes contents) {
    return strspn((const char *)contents.data, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") >= TAG_LENGTH;
}

bool source_read(Invocation *call, const char *path, Source *source) {
    *source = (Source){.path = path};
    if (path_is_folder(path))
        return report_error(call->report, S2S_KIND_IO, &(Place){.file = path},
                            "it is a folder; name a file in it, or use scml2spr build");
    if (!file_read(call->arena, path, SPR_FILE_LIMIT, &source->contents, call->report))
        return false;
    /* The project reader has the better errors for a file that is neither. */
    source->is_project =
        project_recognise(source->contents) ||
        !(starts_with_chunk_tag(source->contents) || path_has_extension(path, ".spr"));
    return true;
}

bool source_read_spr(Invocation *call, const char *path, Source *source) {
    if (!source_read(call, path, source)) return false;
    return !project_recognise(source->contents) ||
           report_error(call->report, S2S_KIND_INPUT, &(Place){.file = path},
                        "it is a project, and %s takes a .spr; convert it first",
                        call->command->name);
}

bool source_refuse_project_options(Invocation *call, const Source *source) {
    const OptionUses *given = &call->settings.given;
    for (int i = 0; i < given->count; i++)
        if (given->items[i].spec->uses & NEEDS_PROJECT)
            return report_error(call->report, S2S_KIND_USAGE, &(Place){.file = source->path},
                                "--%s needs a project, and this is a finished .spr",
                                given->items[i].spec->name);
    return true;
}

const Project *source_parse(Invocation *call, const Source *source) {
    if (source->is_project)
        return project_parse(call->arena, source->path, source->contents, &call->settings.options,
                             call->report);
    report_error(call->report, S2S_KIND_INPUT, &(Place){.file = source->path},
                 "it is a .spr, and %s takes a project", call->command->name);
    return NULL;
}

bool source_prepare(Invocation *call, const Source *source, const Options *options,
                    Character *character) {
    const Project *project = source_parse(call, source);
    return project && character_prepare(call->arena, project, options, character, call->report);
}

static void show_progress(void *context, double fraction) {
    const Character *character = context;
    terminal_show_progress(path_name(character->scene->path), fraction);
}

bool source_convert(Invocation *call, Character *character) {
    terminal_print_messages(call);
    if (character->options.effort >= SLOW_EFFORT && !call->settings.quiet && terminal_is_live()) {
        character->options.progress = NEW(call->arena, Progress);
        *character->options.progress = (Progress){show_progress, character, 0};
    }
    bool converted = character_convert(call->arena, character, call->report);
    terminal_print_messages(call);
    return converted;
}

void source_note_selection(Invocation *call, const Character *character) {
    const Scene *scene = character->scene;
    if (!character->options.animations.count || call->settings.view.show.count) return;
    const Place place = {.file = scene->path, .entity = scene->vocabulary.entity};
    report_note(call->report, &place,
                "--anim converts only the animations that it names, so they get the whole budget; "
                "--show draws an animation as it ships with the others");
}

bool source_deliver(Invocation *call, Bytes result, const Names *inputs) {
    if (!call->settings.outputs.main) return terminal_print_data(call, result);
    Outputs outputs = {0};
    outputs_add(call->arena, &outputs, call->settings.outputs.main, result);
    return outputs_write_fresh(call->arena, &outputs, inputs, call->report);
}
