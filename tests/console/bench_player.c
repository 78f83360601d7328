/* What the player costs on the ARM9: its size, and its time by the emulator's timers. */
#include "emulator.h"
#include "fixtures.h"
#include "timing.h"

#include <elf.h>
#include <stdlib.h>

static void print_size(Arena *arena, const char *label, const char *variable) {
    Bytes object = built_file(arena, variable);
    const Elf32_Ehdr *header = (const Elf32_Ehdr *)object.data;
    const Elf32_Shdr *sections = (const Elf32_Shdr *)(object.data + header->e_shoff);
    unsigned code = 0, data = 0;
    for (int i = 0; i < header->e_shnum; i++)
        if (sections[i].sh_type == SHT_PROGBITS && sections[i].sh_flags & SHF_ALLOC)
            *(sections[i].sh_flags & SHF_EXECINSTR ? &code : &data) += sections[i].sh_size;
    printf("%-42s %5u bytes of code, %u of tables and text\n", label, code, data);
}

/* False, with a message, unless the whole crowd was shown. */
static bool time_crowd(Arena *arena, const char *program, Bytes spr, double figures[FIGURES]) {
    Emulator *emulator = emulator_boot(arena, rom_of(arena, program, &spr, 1));
    for (int i = 0; i < FIGURES; i++) {
        figures[i] = emulator->screens.pixels[SPR_MAIN_SCREEN][0][0] |
                     emulator->screens.pixels[SPR_SUB_SCREEN][0][0] << FIGURE_BITS;
        emulator_frame(emulator, 0);
    }
    emulator_stop(emulator);
    if (figures[FIGURE_OBJS] == TIMED_CHARACTERS * CROWD_OBJS) return true;
    fprintf(stderr, "the crowd was not all on the screen\n");
    return false;
}

static double percent_of_frame(double ticks) {
    return 100 * ticks / TIMED_FRAMES / BUS_CYCLES_PER_TICK;
}

static bool print_time(Arena *arena, const char *label, int affine_objs, bool streamed) {
    Bytes spr = crowd_spr(arena, affine_objs, streamed);
    double arm[FIGURES], thumb[FIGURES], samples = TIMED_CHARACTERS * TIMED_FRAMES;
    if (!time_crowd(arena, "TIMING_PROGRAM", spr, arm) ||
        !time_crowd(arena, "THUMB_TIMING_PROGRAM", spr, thumb))
        return false;
    printf("%-22s %6.0f %6.0f %6.2f%% %6.2f%% %6.2f%% %8.0f %9.0f\n", label,
           arm[FIGURE_UPDATE] / samples, arm[FIGURE_COMMIT] / samples,
           percent_of_frame(arm[FIGURE_UPDATE] + arm[FIGURE_COMMIT]),
           percent_of_frame(arm[FIGURE_STEP_AND_DRAW] + arm[FIGURE_COMMIT]),
           percent_of_frame(thumb[FIGURE_UPDATE] + thumb[FIGURE_COMMIT]), arm[FIGURE_OPEN],
           arm[FIGURE_CHARACTER_BYTES]);
    return true;
}

int main(void) {
    emulator_require();
    Arena *arena = arena_create();
    print_size(arena, "First program, Thumb -Os", "FIRST_THUMB");
    print_size(arena, "First program, Thumb -Os -DSPR_NO_STOCK", "FIRST_THUMB_NO_STOCK");
    print_size(arena, "First program, ARM -O2", "FIRST_ARM");
    print_size(arena, "Whole file, Thumb -Os", "WHOLE_THUMB");
    print_size(arena, "Whole file, ARM -O2", "WHOLE_ARM");

    printf("\nEmulator timer ticks (not a console's) for one character of %d OBJs, and the share "
           "of a\n"
           "frame for %d: by spr_update, by spr_step and spr_draw apart, and as Thumb code.\n",
           CROWD_OBJS, TIMED_CHARACTERS);
    printf("%-22s %6s %6s %7s %7s %7s %8s %9s\n", "", "update", "commit", "frame", "apart", "Thumb",
           "spr_open", "least RAM");
    bool measured = print_time(arena, "none affine", 0, false) &&
                    print_time(arena, "4 affine, 4 matrices", CROWD_MATRICES, false) &&
                    print_time(arena, "15 affine, 4 matrices", CROWD_OBJS, false) &&
                    print_time(arena, "4 affine, streamed", CROWD_MATRICES, true);
    arena_destroy(arena);
    return measured ? EXIT_SUCCESS : EXIT_FAILURE;
}
