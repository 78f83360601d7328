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
    printf("%-12s %5u bytes of code, %u of tables and text\n", label, code, data);
}

static bool print_time(Arena *arena, const char *label, int affine_objs, bool streamed) {
    Bytes spr = crowd_spr(arena, affine_objs, streamed);
    Emulator *emulator = emulator_boot(arena, rom_of(arena, "TIMING_PROGRAM", &spr, 1));
    double figures[FIGURES];
    for (int i = 0; i < FIGURES; i++) {
        figures[i] = emulator->screens.pixels[SPR_MAIN_SCREEN][0][0] |
                     emulator->screens.pixels[SPR_SUB_SCREEN][0][0] << FIGURE_BITS;
        emulator_frame(emulator, 0);
    }
    emulator_stop(emulator);
    if (figures[FIGURE_OBJS] != TIMED_CHARACTERS * CROWD_OBJS) {
        fprintf(stderr, "%s: the crowd was not all on the screen\n", label);
        return false;
    }
    double total = figures[FIGURE_STEP] + figures[FIGURE_DRAW] + figures[FIGURE_COMMIT];
    double samples = TIMED_CHARACTERS * TIMED_FRAMES;
    printf("%-26s %6.0f %6.0f %6.0f %6.0f %9.1f%% %9.0f\n", label, figures[FIGURE_STEP] / samples,
           figures[FIGURE_DRAW] / samples, figures[FIGURE_COMMIT] / samples, total / samples,
           100 * total / TIMED_FRAMES / BUS_CYCLES_PER_TICK, figures[FIGURE_OPEN]);
    return true;
}

int main(void) {
    emulator_require();
    Arena *arena = arena_create();
    print_size(arena, "ARM, -O2", "PLAYER_ARM_O2");
    print_size(arena, "ARM, -Os", "PLAYER_ARM_OS");
    print_size(arena, "Thumb, -Os", "PLAYER_THUMB_OS");

    printf("\nEmulator timer ticks (not a console's) for one character of %d OBJs, a tick:\n",
           CROWD_OBJS);
    printf("%-26s %6s %6s %6s %6s %10s %9s\n", "", "step", "draw", "commit", "total", "frame, x8",
           "spr_open");
    bool measured = print_time(arena, "none affine", 0, false) &&
                    print_time(arena, "4 affine, 4 matrices", CROWD_MATRICES, false) &&
                    print_time(arena, "15 affine, 4 matrices", CROWD_OBJS, false) &&
                    print_time(arena, "4 affine, streamed", CROWD_MATRICES, true);
    arena_destroy(arena);
    return measured ? EXIT_SUCCESS : EXIT_FAILURE;
}
