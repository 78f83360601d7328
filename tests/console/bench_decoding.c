/* The decoder's time on the emulator, beside the model's, for the compressed files that are named.
 */
#include "base/file.h"
#include "decoding.h"
#include "emulator.h"

#include <stdlib.h>

static double percent(double time) {
    return 100 * time / BUS_CYCLES_PER_TICK;
}

static bool print_file(Arena *arena, const char *path, Report *report) {
    Bytes spr;
    if (!file_read(arena, path, SIZE_MAX / 2, &spr, report)) return false;
    Playback *playback = playback_open(arena, spr, path, report);
    if (!playback || !playback_info(playback)->compressed) return false;
    const DecodingTime *times = decoding_times(arena, spr, playback_info(playback));
    Measurement model = playback_measure(arena, playback);
    double playing = 0, slowest = 0;
    for (int i = 0; i < model.animation_count; i++) {
        playing += times[i].playing;
        slowest = fmax(slowest, times[i].slowest);
    }
    printf("%6.1f %8.1f %6.1f  %s\n", percent(playing / model.worst.ticks), percent(slowest),
           percent(model.worst.decode_time), path);
    return true;
}

int main(int count, char **paths) {
    emulator_require();
    Arena *arena = arena_create();
    Report *report = s2s_report_create();
    printf("Percent of a frame, by the emulator's timers:\n%6s %8s %6s\n", "mean", "slowest",
           "model");
    int done = 1;
    while (done < count && print_file(arena, paths[done], report)) done++;
    if (done < count) fprintf(stderr, "%s is not a compressed .spr\n", paths[done]);
    s2s_report_destroy(report);
    arena_destroy(arena);
    return done == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
