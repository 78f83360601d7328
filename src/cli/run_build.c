#include "batch/summary.h"
#include "cli/terminal.h"

#include <stdio.h>

static void show_messages(const AssetResult *result, const Settings *settings) {
    for (int i = 0; i < result->messages.count; i++)
        terminal_print_message(&result->messages.items[i], settings->quiet);
}

static void show_finished(void *context, const Asset *asset, const AssetResult *result, int done,
                          int total) {
    const Settings *settings = context;
    show_messages(result, settings);
    if (settings->quiet) return;
    if (terminal_is_live())
        terminal_show_progress(asset->name, (double)done / total);
    else
        fprintf(stderr, "[%d/%d] %s %s\n", done, total, summary_outcome_name(result->outcome),
                asset->name);
}

static void show_waiting(void *context, const char *folder) {
    const Settings *settings = context;
    if (!settings->quiet) fprintf(stderr, "scml2spr: waiting for another build in %s\n", folder);
}

static bool report_failures(Invocation *call, const Batch *batch, const AssetResult *results) {
    Names failed = {0};
    for (int i = 0; i < batch->assets.count; i++)
        if (results[i].outcome == OUTCOME_FAILED)
            *PUSH(call->arena, &failed) = batch->assets.items[i].name;
    return !failed.count || report_error(call->report, S2S_KIND_INPUT, NULL, "could not build %s",
                                         names_quoted(call->arena, &failed));
}

bool run_build(Invocation *call) {
    Batch batch;
    const char *path = call->operands.count ? call->operands.items[0] : NULL;
    if (!batch_load(call->arena, path, &call->settings, &batch, call->report)) return false;
    BuildObserver observer = {show_finished, show_waiting, &call->settings, NULL};
    const AssetResult *results = batch_build(call->arena, &batch, &observer, call->report);
    if (!results) return false;
    for (int i = 0; i < batch.assets.count; i++)
        if (results[i].outcome == OUTCOME_UNCHANGED) show_messages(&results[i], &call->settings);
    Buffer text = {.arena = call->arena};
    (call->settings.json ? summary_json : summary_text)(&text, &batch, results);
    if (!call->settings.json)
        terminal_print_summary(call, buffer_text(&text));
    else if (!terminal_print_data(call, buffer_bytes(&text)))
        return false;
    summary_warn(call->arena, &batch, results, call->report);
    return report_failures(call, &batch, results);
}
