#include "options/budget.h"

#include "base/maths.h"

enum { DEFAULT_CHARACTERS = 2, STREAMED_FILE_KB = 512, DEFAULT_DECODE_PERCENT = 15 };

static int given_or(int given, int fallback) {
    return given == UNSET ? fallback : given;
}

int budget_characters(const Options *options) {
    return given_or(options->budget.characters, options->budget.full ? 1 : DEFAULT_CHARACTERS);
}

Budget budget_resolve(const Options *options, bool streamed) {
    const BudgetOptions *asked = &options->budget;
    int characters = budget_characters(options);
    Budget budget = {
        .objs = given_or(asked->objs, max_int(1, CONSOLE_OBJS / characters)),
        .matrices = given_or(asked->matrices, CONSOLE_MATRICES / characters),
        .line_cycles = given_or(asked->line_cycles, CONSOLE_LINE_CYCLES / characters),
        .vram_bytes = given_or(asked->vram_kb, asked->full ? CONSOLE_VRAM_BYTES / KB : 64) * KB,
        .file_bytes =
            given_or(asked->size_kb, streamed || options->automatic ? STREAMED_FILE_KB : 0) * KB,
        .upload_bytes = streamed ? given_or(asked->upload_kb, asked->full ? 32 : 16) * KB : 0};
    if (streamed && options_may_compress(options))
        budget.decode_percent = given_or(asked->decode_percent, DEFAULT_DECODE_PERCENT);
    if (options->suits_any_bank) {
        budget.file_bytes -= budget_padding(BANKS - 1);
        budget.padding_bytes = budget_padding(options->first_color / BANK_SIZE);
    }
    bool wide = asked->full || budget.vram_bytes > 128 * TILE_NUMBERS;
    budget.boundary = given_or(asked->boundary, wide ? LARGEST_BOUNDARY : 128);
    budget.vram_bytes = min_int(budget.vram_bytes, budget.boundary * TILE_NUMBERS);
    return budget;
}
