/* The commands that look inside a file. */
#include "base/paths.h"
#include "cli/source.h"
#include "exporters/json/poses.h"
#include "exporters/json/project_info.h"
#include "inspect/inspect.h"
#include "job/figures.h"

bool run_sample(Invocation *call) {
    const Settings *settings = &call->settings;
    Source source;
    if (!source_read(call, call->operands.items[0], &source)) return false;
    const Project *project = source_parse(call, &source);
    Buffer text = {.arena = call->arena};
    return project &&
           poses_json(&text, project, &settings->options,
                      settings->time < 0 ? NULL : &settings->time, call->report) &&
           source_deliver(call, buffer_bytes(&text), &call->operands);
}

static bool describe_project(Invocation *call, const Source *source, Buffer *text) {
    const Project *project = source_parse(call, source);
    if (!project) return false;
    if (call->settings.json)
        return project_info_json(text, project, &call->settings.options, call->report);
    return project_info_text(text, project, &call->settings.options, call->report);
}

static bool describe_spr(Invocation *call, const Source *source, Buffer *text) {
    if (!source_refuse_project_options(call, source)) return false;
    if (inspect_is_foreign(call->arena, source->contents)) {
        Bytes description = {0};
        bool described = inspect_foreign_info(call->arena, source->path, source->contents,
                                              call->settings.json, &description, call->report);
        buffer_append(text, description.data, description.size);
        return described;
    }
    Playback *playback = playback_open(call->arena, source->contents, source->path, call->report);
    if (!playback) return false;
    Figures figures = figures_measure(call->arena, playback);
    if (call->settings.json)
        figures_json(text, &figures, NULL);
    else
        figures_text(text, source->path, &figures);
    return true;
}

bool run_info(Invocation *call) {
    Source source;
    Buffer text = {.arena = call->arena};
    return source_read(call, call->operands.items[0], &source) &&
           (source.is_project ? describe_project : describe_spr)(call, &source, &text) &&
           source_deliver(call, buffer_bytes(&text), &call->operands);
}

bool run_dump(Invocation *call) {
    Source source;
    Bytes text = {0};
    if (!source_read_spr(call, call->operands.items[0], &source)) return false;
    /* What could be read of a damaged file is what its owner needs in order to mend it. */
    bool sound = inspect_dump(call->arena, source.path, source.contents, call->settings.json, &text,
                              call->report);
    return text.size && source_deliver(call, text, &call->operands) && sound;
}

bool run_split(Invocation *call) {
    Source source;
    return source_read_spr(call, call->operands.items[0], &source) &&
           inspect_split(call->arena, source.path, source.contents, call->settings.outputs.main,
                         call->report);
}

bool run_merge(Invocation *call) {
    const char *folder = call->operands.items[0];
    Bytes spr = {0};
    if (!inspect_merge(call->arena, folder, &spr, call->report)) return false;
    Names names = {0}, chunks = {0};
    path_list_folder(call->arena, folder, &names);
    for (int i = 0; i < names.count; i++)
        if (!path_has_extension(names.items[i], ".spr"))
            *PUSH(call->arena, &chunks) = path_join(call->arena, folder, names.items[i]);
    return source_deliver(call, spr, &chunks);
}
