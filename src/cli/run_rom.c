#include "cli/group.h"
#include "exporters/nds/rom.h"
#include "importers/manifest/manifest.h"
#include "preview/backdrop.h"

/* Without --show, a project keeps all its animations: --anim chooses where the viewer starts. */
static bool convert_for_rom(Invocation *call, const Source *source, RomFile *file, Names *inputs) {
    Options options = call->settings.options;
    if (!call->settings.view.show.count) options.animations = (Names){0};
    Character character;
    if (!source_prepare(call, source, &options, &character) || !source_convert(call, &character))
        return false;
    for (int i = 0; i < character.inputs.count; i++)
        *PUSH(call->arena, inputs) = character.inputs.items[i];
    file->spr = character.conversion.spr;
    return true;
}

static bool gather_rom_files(Invocation *call, Source source, RomFile *files, Names *inputs) {
    bool any_project = false;
    for (int i = 0; i < call->operands.count; i++) {
        if (i && !source_read(call, call->operands.items[i], &source)) return false;
        if (manifest_recognise(call->arena, source.contents))
            return report_error(call->report, S2S_KIND_USAGE, &(Place){.file = source.path},
                                "a manifest's group has a ROM to itself; give no other input");
        *PUSH(call->arena, inputs) = source.path;
        files[i] = (RomFile){source.path, source.contents};
        any_project |= source.is_project;
        if (source.is_project && !convert_for_rom(call, &source, &files[i], inputs)) return false;
    }
    return any_project || source_refuse_project_options(call, &source);
}

static bool write_group_rom(Invocation *call, const Source *manifest,
                            const RomBackground *background, Names *inputs) {
    ShownGroup shown;
    Bytes rom = {0};
    if (!group_show(call, manifest, &shown)) return false;
    for (int i = 0; i < shown.inputs.count; i++) *PUSH(call->arena, inputs) = shown.inputs.items[i];
    return encode_group_rom(call->arena, &shown.lineup, background, call->settings.plain, &rom,
                            call->report) &&
           source_deliver(call, rom, inputs);
}

static const Names *starting_animations(const Settings *settings) {
    return settings->view.show.count ? &settings->view.show : &settings->options.animations;
}

static bool write_viewer_rom(Invocation *call, const Source *first, const RomBackground *background,
                             Names *inputs) {
    const Settings *settings = &call->settings;
    const Names *animations = starting_animations(settings);
    RomFile *files = NEW_ARRAY(call->arena, RomFile, call->operands.count);
    RomRequest request = {.files = files,
                          .file_count = call->operands.count,
                          .animation = animations->count ? animations->items[0] : NULL,
                          .has_origin = settings->view.origin.given,
                          .origin_x = settings->view.origin.x,
                          .origin_y = settings->view.origin.y,
                          .plain = settings->plain,
                          .background = *background};
    Bytes rom = {0};
    return group_refuse_options(call, first) && gather_rom_files(call, *first, files, inputs) &&
           encode_rom(call->arena, &request, &rom, call->report) &&
           source_deliver(call, rom, inputs);
}

bool run_rom(Invocation *call) {
    if (starting_animations(&call->settings)->count > 1)
        return report_error(call->report, S2S_KIND_USAGE, NULL,
                            "rom takes one --%s: the animation that it starts in",
                            call->settings.view.show.count ? "show" : "anim");
    const Background *wanted = &call->settings.view.background;
    RomBackground background = {.colour = wanted->colour};
    Names inputs = {0};
    Source first;
    if (!rom_check_available(call->report) ||
        !backdrop_load(call->arena, wanted, &background.picture, call->report) ||
        !source_read(call, call->operands.items[0], &first))
        return false;
    if (background.picture.width) *PUSH(call->arena, &inputs) = wanted->picture;
    bool is_group = call->operands.count == 1 && manifest_recognise(call->arena, first.contents);
    return (is_group ? write_group_rom : write_viewer_rom)(call, &first, &background, &inputs);
}
