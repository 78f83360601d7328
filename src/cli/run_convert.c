#include "cli/source.h"
#include "cli/terminal.h"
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
