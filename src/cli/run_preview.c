#include "cli/group.h"
#include "importers/manifest/manifest.h"
#include "inspect/inspect.h"
#include "page/page.h"
#include "preview/preview.h"

static bool preview_project(Invocation *call, const Source *source, PreviewOutput output) {
    const ViewOptions *view = &call->settings.view;
    Character character;
    if (!source_prepare(call, source, &call->settings.options, &character)) return false;
    if (view_shows_console(view) && !source_convert(call, &character)) return false;
    Playback *playback = character.conversion.playback; /* NULL for the ideal alone */
    if (playback) source_note_selection(call, &character);
    Names art = character_art(call->arena, &character);
    output.inputs = &art;
    Stage stage;
    return stage_create(call->arena, playback, character.scene, view, &stage, call->report) &&
           stage_select(call->arena, &stage, &view->show, &(Place){.file = source->path},
                        call->report) &&
           preview_write(call->arena, &stage, &output, call->report);
}

static bool preview_pages(Invocation *call, const Source *source, const PreviewOutput *output) {
    const Place place = {.file = source->path};
    bool shows = call->settings.view.show.count;
    if (shows || call->settings.options.animations.count)
        return report_error(call->report, S2S_KIND_INPUT, &place,
                            "it has no animations to play; without --%s its pages are shown",
                            shows ? "show" : "anim");
    return preview_write_pages(call->arena, source->path, source->contents, &call->settings.view,
                               output, call->report);
}

static bool preview_spr(Invocation *call, const Source *source, const PreviewOutput *output) {
    if (!source_refuse_project_options(call, source)) return false;
    if (inspect_is_foreign(call->arena, source->contents))
        return preview_pages(call, source, output);
    Playback *playback = playback_open(call->arena, source->contents, source->path, call->report);
    if (!playback) return false;
    if (!playback_info(playback)->animation_count && !call->settings.view.atlas)
        return preview_pages(call, source, output);
    Stage stage;
    return stage_create(call->arena, playback, NULL, &call->settings.view, &stage, call->report) &&
           stage_select(call->arena, &stage, &call->settings.options.animations,
                        &(Place){.file = source->path}, call->report) &&
           stage_select(call->arena, &stage, &call->settings.view.show,
                        &(Place){.file = source->path}, call->report) &&
           preview_write(call->arena, &stage, output, call->report);
}

static bool preview_group(Invocation *call, const Source *manifest, PreviewOutput output) {
    ShownGroup shown;
    Stage stage;
    output.inputs = &shown.inputs;
    return group_show(call, manifest, &shown) &&
           stage_create_group(call->arena, shown.ensemble, shown.lineup.name, &call->settings.view,
                              &stage, call->report) &&
           preview_write(call->arena, &stage, &output, call->report);
}

bool run_preview(Invocation *call) {
    PreviewOutput output = {.path = call->settings.outputs.main, .inputs = &call->operands};
    if (page_is_named_by(output.path) && view_controls_player(&call->settings.view))
        return report_error(call->report, S2S_KIND_USAGE, NULL,
                            "a page cannot show --tint, --translucent, --drop, --turn, --seek or "
                            "--speed; write frames, a sheet or a GIF");
    if (page_is_named_by(output.path)) return run_page(call);
    if (call->operands.count > 1)
        return report_error(
            call->report, S2S_KIND_USAGE, NULL,
            "preview takes one input, but was given %s; only a page (-o PAGE.html) shows several",
            names_quoted(call->arena, &call->operands));
    Source source;
    if (!preview_choose_form(output.path, &call->settings.view, &output.form, call->report) ||
        !source_read(call, call->operands.items[0], &source))
        return false;
    if (manifest_recognise(call->arena, source.contents))
        return preview_group(call, &source, output);
    if (!group_refuse_options(call, &source)) return false;
    return source.is_project ? preview_project(call, &source, output)
                             : preview_spr(call, &source, &output);
}
