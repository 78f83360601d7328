/* A DS emulator that a test steps a frame at a time. If the emulator fails, the process exits. */
#ifndef TESTS_CONSOLE_EMULATOR_H
#define TESTS_CONSOLE_EMULATOR_H

#include "base/bytes.h"
#include "link.h"

#include <stdio.h>
#include <sys/types.h>

/* Buttons held during one frame change the picture this many frames later: the program reads them
 * in that frame's vblank, and commits the result in the next one's. */
enum { INPUT_LAG = 2 };

typedef struct {
    Screens screens; /* the last frame */
    int boot_frames; /* the blank ones before the first picture */
    FILE *buttons, *pictures;
    pid_t process;
} Emulator;

/* Exits with Meson's status for a skip, or for a failure when CI is set, unless there is a core. */
void emulator_require(void);

/* Runs the ROM up to its first picture. */
Emulator *emulator_boot(Arena *arena, Bytes rom);
void emulator_frame(Emulator *emulator, unsigned buttons);
void emulator_stop(Emulator *emulator);

/* The contents of the file that this environment variable names. */
Bytes built_file(Arena *arena, const char *variable);
/* The program that `variable` names, and its payload, as a ROM. */
Bytes rom_of(Arena *arena, const char *variable, const Bytes *parts, int part_count);

#endif
