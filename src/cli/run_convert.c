/* The commands that make files for the console. */
#include "cli/source.h"
#include "cli/terminal.h"
#include "exporters/nds/rom.h"
#include "job/figures.h"

static bool summarise(Invocation *call, const Character *character) {
    const Conversion *conversion = &character->conversion;
    const Settings *settings = &call->settings;
    if (settings->quiet && !settings->json) return true;
    Figures figures = figures_from(conversion->playback, conversion->cost);
    figures.scorecard = character->scorecard;
    Buffer text = {.arena = call->arena};
    if (settings->json) {
        figures_json(&text, &figures, &conversion->budget);
        return terminal_print_data(call, buffer_bytes(&text));
    }
    figures_summary(&text, settings->outputs.main, &figures, &conversion->budget);
    terminal_print_summary(call, buffer_text(&text));
    return true;
}

bool run_convert(Invocation *call) {
    Source source;
    Character character;
    Outputs outputs = {0};
    return source_read(call, call->operands.items[0], &source) &&
           source_prepare(call, &source, &call->settings.options, &character) &&
           source_convert(call, &character) &&
           character_outputs(call->arena, &character, &call->settings.outputs, &outputs,
                             call->report) &&
           outputs_write_fresh(call->arena, &outputs, &character.inputs, call->report) &&
           summarise(call, &character);
}

/* A project keeps all of its animations: --anim only chooses where the viewer starts. */
static bool convert_for_rom(Invocation *call, const Source *source, RomFile *file, Names *inputs) {
    Options options = call->settings.options;
    options.animations = (Names){0};
    Character character;
    if (!source_prepare(call, source, &options, &character) || !source_convert(call, &character))
        return false;
    for (int i = 0; i < character.inputs.count; i++)
        *PUSH(call->arena, inputs) = character.inputs.items[i];
    file->spr = character.conversion.spr;
    return true;
}

static bool gather_rom_files(Invocation *call, RomFile *files, Names *inputs) {
    Source source = {0};
    bool any_project = false;
    for (int i = 0; i < call->operands.count; i++) {
        if (!source_read(call, call->operands.items[i], &source)) return false;
        *PUSH(call->arena, inputs) = source.path;
        files[i] = (RomFile){source.path, source.contents};
        any_project |= source.is_project;
        if (source.is_project && !convert_for_rom(call, &source, &files[i], inputs)) return false;
    }
    return any_project || source_refuse_project_options(call, &source);
}

bool run_rom(Invocation *call) {
    const Settings *settings = &call->settings;
    const Names *animations = &settings->options.animations;
    if (animations->count > 1)
        return report_error(call->report, S2S_KIND_USAGE, NULL,
                            "rom takes one --anim: the animation that it starts in");
    RomFile *files = NEW_ARRAY(call->arena, RomFile, call->operands.count);
    RomRequest request = {.files = files,
                          .file_count = call->operands.count,
                          .animation = animations->count ? animations->items[0] : NULL,
                          .has_origin = settings->view.origin.given,
                          .origin_x = settings->view.origin.x,
                          .origin_y = settings->view.origin.y,
                          .plain = settings->plain};
    Names inputs = {0};
    Bytes rom = {0};
    return rom_check_available(call->report) && gather_rom_files(call, files, &inputs) &&
           encode_rom(call->arena, &request, &rom, call->report) &&
           source_deliver(call, rom, &inputs);
}
