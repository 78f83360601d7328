/* How near each level of budget comes to the ideal, and what it costs, as a Markdown table.
 *
 *     bench_quality PROJECT [SCALE]
 */
#include "playback/scorecard.h"
#include "tests/quality/bench_main.h"

#include <stdio.h>

typedef struct {
    const char *name;
    int effort, bpp, characters, streamed_kb;
} Level;

static const Level levels[] = {
    {"`--effort 0`", 0, 8, UNSET, 0},
    {"default", 1, 8, UNSET, 0},
    {"`--effort 2`", 2, 8, UNSET, 0},
    {"`--bpp 4`", 1, 4, UNSET, 0},
    {"`--characters 4`", 1, 8, 4, 0},
    {"`--stream --size 256`", 1, 8, UNSET, 256},
    {"`--stream --size 1024`", 1, 8, UNSET, 1024},
};

static void print_score(Scorecard card) {
    printf(" %.1f | %.2f |", score_psnr(&card.score), score_sharpness(&card.score));
}

static bool print_level(Arena *arena, Character character, const Level *level, Report *report) {
    character.options.effort = level->effort;
    character.options.bpp = level->bpp;
    character.options.budget.characters = level->characters;
    if (level->streamed_kb) {
        character.options.stream = CHOICE_YES;
        character.options.budget.size_kb = level->streamed_kb;
    }
    printf("| %s |", level->name);
    if (!character_convert(arena, &character, report)) {
        puts(" refused | | | | | | |");
        return report_first_error(report) == S2S_KIND_BUDGET;
    }
    Playback *playback = playback_open(arena, character.conversion.spr, NULL, report);
    if (!playback) return false;
    print_score(
        scorecard_play(arena, reference_create(arena, character.scene, EVERY_TICK), playback));
    Measurement cost = playback_measure(arena, playback);
    printf(" %d%s | %d | %d | %d | %d |\n", cost.vram_bytes,
           character.conversion.packed.streamed ? ", streamed" : "", cost.worst.objs,
           cost.worst.matrices, cost.worst.line_cycles, cost.file_bytes);
    return true;
}

static bool print_table(Arena *arena, Character character, Report *report) {
    puts("| Level | PSNR, dB | Sharpness | VRAM bytes | OBJs | Matrices | Line cycles | File bytes "
         "|");
    puts("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (int i = 0; i < COUNT_OF(levels); i++) {
        Arena *scratch = arena_child(arena);
        if (!print_level(scratch, character, &levels[i], report)) return false;
        arena_destroy(scratch);
    }
    printf("| Whole frames at 60 Hz |");
    print_score(scorecard_bake(arena, reference_create(arena, character.scene, EVERY_TICK)));
    puts(" | | | | |");
    return true;
}

int main(int argc, char **argv) {
    return bench_main(argc, argv, print_table);
}
