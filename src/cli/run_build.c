#include "batch/summary.h"
#include "cli/progress.h"
#include "cli/terminal.h"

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
    const AssetResult *results = progress_build(call, &batch);
    if (!results) return false;
    Buffer text = {.arena = call->arena};
    (call->settings.json ? summary_json : summary_text)(&text, &batch, results);
    if (!call->settings.json)
        terminal_print_summary(call, buffer_text(&text));
    else if (!terminal_print_data(call, buffer_bytes(&text)))
        return false;
    summary_warn(call->arena, &batch, results, call->report);
    return report_failures(call, &batch, results);
}
