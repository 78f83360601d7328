#include "decoding.h"

#include "emulator.h"
#include "timing.h"

static int next_figure(Emulator *emulator) {
    int figure = emulator->screens.pixels[SPR_MAIN_SCREEN][0][0] |
                 emulator->screens.pixels[SPR_SUB_SCREEN][0][0] << FIGURE_BITS;
    emulator_frame(emulator, 0);
    return figure;
}

DecodingTime *decoding_times(Arena *arena, Bytes spr, const PlaybackInfo *info) {
    DecodingTime *times = NEW_ARRAY(arena, DecodingTime, info->animation_count);
    Emulator *emulator = emulator_boot(arena, rom_of(arena, "DECODING_PROGRAM", &spr, 1));
    for (int i = 0; i < info->animation_count; i++)
        for (; times[i].ticks < info->animations[i].ticks; times[i].ticks++) {
            times[i].playing += next_figure(emulator);
            times[i].slowest = max_int(times[i].slowest, next_figure(emulator));
        }
    emulator_stop(emulator);
    return times;
}
