#include "cli/group.h"

#include "batch/lineup.h"
#include "cli/progress.h"
#include "page/page.h"

static bool suits_a_group(const OptionSpec *spec) {
    static const char *const names[] = {"group", "zoom",      "background", "cells",
                                        "plain", "sort-by-y", "output"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (spec == option_named(names[i])) return true;
    return spec->section == SECTION_GENERAL;
}

/* The files that are shown are the game's own, so no option here may change them. */
static bool check_options(Invocation *call, const Source *manifest) {
    const OptionUses *given = &call->settings.given;
    for (int i = 0; i < given->count; i++) {
        const OptionSpec *spec = given->items[i].spec;
        if (suits_a_group(spec)) continue;
        const char *remedy = spec == option_named("anim") || spec == option_named("show")
                                 ? "give an asset \"play\""
                             : spec == option_named("origin") ? "give an asset \"at\""
                             : spec->uses & IN_MANIFEST       ? "set it in the manifest"
                                                              : "name one project or .spr";
        return report_error(call->report, S2S_KIND_USAGE, &(Place){.file = manifest->path},
                            "--%s does not apply to a manifest's group; %s", spec->name, remedy);
    }
    return true;
}

bool group_refuse_options(Invocation *call, const Source *source) {
    if (call->settings.view.sort_by_y)
        return report_error(call->report, S2S_KIND_USAGE, &(Place){.file = source->path},
                            "--sort-by-y sorts a manifest's group, and this is not one");
    return !call->settings.view.group ||
           report_error(call->report, S2S_KIND_USAGE, &(Place){.file = source->path},
                        "--group chooses from a manifest, and this is not one");
}

static void warn_of_left_out(const ShownGroup *shown, const Place *place, Report *report) {
    for (int tick = 0, ticks = ensemble_ticks(shown->ensemble); tick < ticks; tick++) {
        int left_out = ensemble_left_out(shown->ensemble, tick);
        if (!left_out) continue;
        report_warning(report, place,
                       "on tick %d, group \"%s\" has no OBJs or matrices left for %d of its "
                       "characters; give the group \"total\": {} to have the console divided",
                       tick, shown->lineup.name, left_out);
        return;
    }
}

bool group_show(Invocation *call, const Source *manifest, ShownGroup *shown) {
    Settings overrides = settings_default();
    overrides.options.threads = call->settings.options.threads;
    Batch batch;
    if (!check_options(call, manifest) ||
        !batch_load(call->arena, manifest->path, &overrides, &batch, call->report))
        return false;
    const Group *group =
        lineup_choose_group(call->arena, &batch, call->settings.view.group, call->report);
    bool is_page = page_is_named_by(call->settings.outputs.main);
    for (int i = 0; group && i < group->members.count; i++)
        batch.assets.items[group->members.items[i].asset].keeps_treatments = is_page;
    const AssetResult *results = group ? progress_build(call, &batch) : NULL;
    *shown = (ShownGroup){.batch = batch, .group = group, .results = results};
    if (!results ||
        !lineup_create(call->arena, &batch, results, group, &shown->lineup, call->report))
        return false;
    shown->lineup.sort_by_y = call->settings.view.sort_by_y;
    shown->ensemble = ensemble_open(call->arena, &shown->lineup, call->report);
    if (!shown->ensemble) return false;
    warn_of_left_out(shown, &(Place){.file = manifest->path}, call->report);
    *PUSH(call->arena, &shown->inputs) = manifest->path;
    for (int i = 0; i < shown->lineup.files.count; i++)
        *PUSH(call->arena, &shown->inputs) = shown->lineup.files.items[i].path;
    return true;
}
