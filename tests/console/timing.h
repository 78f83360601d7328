/* How timing_rom.c reports to bench_player.c: a figure a frame, in the two backdrop colours. */
#ifndef TESTS_CONSOLE_TIMING_H
#define TESTS_CONSOLE_TIMING_H

enum { TIMED_CHARACTERS = 8, TIMED_FRAMES = 64, FIGURE_BITS = 14 /* in each colour */ };

enum { DECODING_BYTES = 128 * 1024 }; /* in decoding_rom.c, for two characters */

/* In the order of showing. */
typedef enum {
    FIGURE_OPEN, /* timer ticks, like the next three, which are totals over TIMED_FRAMES */
    FIGURE_UPDATE,
    FIGURE_COMMIT,
    FIGURE_STEP_AND_DRAW,
    FIGURE_OBJS,            /* that the last frame showed */
    FIGURE_CHARACTER_BYTES, /* with the least SPR_CHARACTER_ROOM that plays the file */
    FIGURES
} Figure;

#endif
