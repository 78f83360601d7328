#include "convert/limit_flags.h"

#include <assert.h>

enum { LARGEST_SIZE_KB = 65536 };

const LimitFlag *limit_flag(Limit limit) {
    static const LimitFlag flags[] = {
        [LIMIT_OBJS] = {"--objs", "its OBJs", offsetof(BudgetOptions, objs), 1, CONSOLE_OBJS},
        [LIMIT_MATRICES] = {"--matrices", "its matrices", offsetof(BudgetOptions, matrices), 1,
                            CONSOLE_MATRICES},
        [LIMIT_LINE_CYCLES] = {"--line-cycles", "its scanline time",
                               offsetof(BudgetOptions, line_cycles), 1, CONSOLE_LINE_CYCLES},
        /* More would tear. */
        [LIMIT_UPLOAD] = {"--upload", "one tick's tiles", offsetof(BudgetOptions, upload_kb), KB,
                          VBLANK_UPLOAD_BYTES / KB},
        [LIMIT_VRAM] = {"--vram", "its tiles", offsetof(BudgetOptions, vram_kb), KB,
                        CONSOLE_VRAM_BYTES / KB},
        [LIMIT_SIZE] = {"--size", "the file", offsetof(BudgetOptions, size_kb), KB,
                        LARGEST_SIZE_KB}};
    return &flags[limit];
}

int *limit_option(Options *options, Limit limit) {
    return (int *)((char *)&options->budget + limit_flag(limit)->option);
}

Limit limit_as_flagged(const Budget *budget, Limit limit) {
    return limit == LIMIT_UPLOAD && budget->vram_bytes <= budget->upload_bytes ? LIMIT_VRAM : limit;
}

const char *limit_text(Arena *arena, const Options *options, const Budget *budget, Limit limit) {
    Options asked = *options;
    const LimitFlag *flag = limit_flag(limit);
    assert(flag->step > 0); /* every limit that has a flag has a step */
    const char *whose = *limit_option(&asked, limit) == UNSET ? "the default " : "";
    return arena_printf(arena, "%s%s %d", options->is_share ? "its share of " : whose, flag->name,
                        (budget_for(budget, limit) + flag->step - 1) / flag->step);
}
