/* How timing_rom.c reports to bench_player.c: a figure a frame, in the two backdrop colours. */
#ifndef TESTS_CONSOLE_TIMING_H
#define TESTS_CONSOLE_TIMING_H

enum { TIMED_CHARACTERS = 8, TIMED_FRAMES = 64, FIGURE_BITS = 14 /* in each colour */ };

enum { DECODING_BYTES = 128 * 1024 }; /* in decoding_rom.c, for two characters */

/* In the order of showing: timer ticks, totalled over TIMED_FRAMES but for the first, and then the
 * number of OBJs that the last frame showed. */
typedef enum { FIGURE_OPEN, FIGURE_STEP, FIGURE_DRAW, FIGURE_COMMIT, FIGURE_OBJS, FIGURES } Figure;

#endif
