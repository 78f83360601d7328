/* Timing the decoder on the emulator. */
#ifndef TESTS_CONSOLE_DECODING_H
#define TESTS_CONSOLE_DECODING_H

#include "playback/playback.h"

/* Timer ticks, for one animation. */
typedef struct {
    int ticks;
    int playing; /* in all, when it is played through */
    int slowest; /* of any tick that is jumped to */
} DecodingTime;

/* One for each of the compressed file's animations. */
DecodingTime *decoding_times(Arena *arena, Bytes spr, const PlaybackInfo *info);

#endif
