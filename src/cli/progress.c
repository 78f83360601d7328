#include "cli/progress.h"

#include "base/system.h"
#include "batch/summary.h"
#include "cli/terminal.h"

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
        system_print_to_stderr("[%d/%d] %s %s\n", done, total,
                               summary_outcome_name(result->outcome), asset->name);
}

static void show_waiting(void *context, const char *folder) {
    const Settings *settings = context;
    if (!settings->quiet)
        system_print_to_stderr("scml2spr: waiting for another build in %s\n", folder);
}

static void show_dividing(void *context, const char *group) {
    const Settings *settings = context;
    if (!settings->quiet) system_print_to_stderr("dividing the total of group \"%s\"\n", group);
}

const AssetResult *progress_build(Invocation *call, const Batch *batch) {
    BuildObserver observer = {show_finished, show_waiting, show_dividing, &call->settings, NULL};
    const AssetResult *results = batch_build(call->arena, batch, &observer, call->report);
    for (int i = 0; results && i < batch->assets.count; i++) {
        const Messages *messages = &results[i].messages;
        if (results[i].outcome == OUTCOME_UNCHANGED) show_messages(&results[i], &call->settings);
        for (int j = 0; j < messages->count; j++)
            if (messages->items[j].severity == S2S_ERROR)
                *PUSH(call->arena, &call->asset_errors) = messages->items[j];
    }
    return results;
}
