/* The picture and the bytes of `--auto` beside those of baked frames, as a Markdown table.
 *
 *     bench_compression PROJECT [SCALE]
 */
#include "bake.h"
#include "bench_main.h"

#include "playback/scorecard.h"

#include <stdio.h>

static int kilobytes(int bytes) {
    return (bytes + KB / 2) / KB;
}

static void print_bake(const char *colours, Bake bake) {
    printf("| Baked frames, %s | %.1f | %d |\n", colours, score_psnr(&bake.score),
           kilobytes(bake.raw_bytes));
    printf("| The same, LZ77 | %.1f | %d |\n", score_psnr(&bake.score), kilobytes(bake.lz_bytes));
}

static bool print_auto(Arena *arena, Character character, int size_kb, Report *report) {
    character.options.automatic = true;
    character.options.bpp = BPP_AUTO;
    character.options.budget.size_kb = size_kb;
    if (!character_convert(arena, &character, report)) return false;
    const Conversion *conversion = &character.conversion;
    Score score = scorecard_play(arena, reference_create(arena, character.scene, EVERY_TICK),
                                 playback_open(arena, conversion->spr, NULL, report))
                      .score;
    printf("| `--auto%s` | %.1f | %d |\n",
           size_kb == UNSET ? "" : arena_printf(arena, " --size %d", size_kb), score_psnr(&score),
           kilobytes((int)conversion->spr.size));
    return true;
}

static bool print_table(Arena *arena, Character character, Report *report) {
    puts("| Stored as | PSNR, dB | KB |\n|---|--:|--:|");
    Bake deep = bake_scene(arena, character.scene, 8);
    print_bake("255 colours", deep);
    print_bake("15 colours", bake_scene(arena, character.scene, 4));
    return print_auto(arena, character, UNSET, report) &&
           print_auto(arena, character, max_int(deep.raw_bytes / 10 / KB, 1), report);
}

int main(int argc, char **argv) {
    return bench_main(argc, argv, print_table);
}
