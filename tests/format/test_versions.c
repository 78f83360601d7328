/* Files of each format version must play the same in every later release. Never regenerate them
 * or change a hash: add a folder for a new version instead. They are also the fuzzers' seeds. */
#include "base/file.h"
#include "exercise.h"
#include "support.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static const struct {
    const char *name;
    uint64_t pictures, tracks;
} samples[] = {
    {"version-1/fenn", 0xADD5A910A74C53B6, 0xDEDD53FAC5669417},
    {"version-1/long-commands", 0x245902622784EB7D, 0xAF197942FD3BC869},
    {"version-1/resident-4bpp", 0x4F7AF0D223FC25A0, 0x64B6354C0DF15253},
    {"version-1/resident-8bpp", 0x2BD390E320C1C8CB, 0xE29BAD9C22010D96},
    {"version-1/stock", 0x3467F6E77FDBCF9D, 0xE1067F9072C75F2E},
    {"version-1/streamed-4bpp", 0xF34605BA5F6756A0, 0x9049A47E78E5B91D},
    {"version-1/streamed-8bpp", 0xD62B8FC6F73AF9A6, 0x432D17B9E330322A},
    {"version-2/compressed-4bpp", 0x5F4729912FDE6494, 0x87F1AE50910FD190},
    {"version-2/compressed-8bpp", 0xEB6E8CB8922C7FA9, 0xE4057D0100F99660},
};

static Bytes read_sample(Arena *arena, const char *name) {
    Bytes spr;
    const char *path =
        arena_printf(arena, "%s/tests/format/%s.spr", getenv("SCML2SPR_SOURCE"), name);
    assert_null(file_try_read(arena, path, SIZE_MAX / 2, &spr));
    return spr;
}

static void describe_point(Buffer *text, TrackPoint point) {
    if (point.present) buffer_printf(text, " %d,%d,%d", point.x, point.y, point.angle);
}

static void describe_rect(Buffer *text, Rect rect) {
    buffer_printf(text, " %d,%d,%d,%d", rect.left, rect.top, rect.right, rect.bottom);
}

static void describe_tick(Buffer *text, const Vocabulary *names, PlaybackTick tick) {
    TrackTick track = tick.track;
    buffer_printf(text, "\n%d,%d %x", tick.travel_x, tick.travel_y, (unsigned)track.tags);
    describe_rect(text, tick.body);
    for (int id = 0; id < names->boxes.count; id++) describe_rect(text, track.boxes[id].bounds);
    for (int id = 0; id < names->points.count; id++) describe_point(text, track.points[id]);
    for (int id = 0; id < names->kept.count; id++) describe_point(text, track.kept[id]);
    for (int id = 0; id < names->variables.count; id++)
        buffer_printf(text, " %s=%d", names->variables.items[id], (int)track.variables[id]);
    for (const Cue *cue = track.cues; cue < track.cues + track.cue_count; cue++)
        buffer_printf(text, " %s,%d,%d",
                      (cue->kind == CUE_SOUND ? names->sounds : names->events).items[cue->id],
                      cue->volume, cue->pan);
}

/* Three laps of each animation, in changing skins, and then the same mirrored. */
static void hash_sample(Arena *arena, Bytes spr, uint64_t *pictures, uint64_t *tracks) {
    Playback *playback = playing(arena, spr);
    const PlaybackInfo *info = playback_info(playback);
    Buffer text = {.arena = arena};
    for (int pass = 0; pass < 2 * info->animation_count; pass++) {
        Playhead playhead = {.animation = pass / 2, .mirrored = pass % 2};
        buffer_puts(&text, info->animations[playhead.animation].name);
        for (; playhead.tick < 3 * info->animations[playhead.animation].ticks; playhead.tick++) {
            playhead.skins = playhead.tick;
            Image image = playback_render(arena, playback, playhead, (Rect){-80, -80, 80, 80});
            *pictures = XXH3_64bits_withSeed(image.pixels,
                                             sizeof(Rgba) * image.width * image.height, *pictures);
            describe_tick(&text, &info->vocabulary, playback_tick(arena, playback, playhead));
        }
    }
    *tracks = XXH3_64bits(buffer_text(&text), text.size);
}

static void they_play_as_they_did(void **state) {
    int changed = 0;
    for (int i = 0; i < COUNT_OF(samples); i++) {
        uint64_t pictures = 0, tracks = 0;
        hash_sample(*state, read_sample(*state, samples[i].name), &pictures, &tracks);
        if (pictures == samples[i].pictures && tracks == samples[i].tracks) continue;
        print_error("{\"%s\", 0x%016llX, 0x%016llX},\n", samples[i].name,
                    (unsigned long long)pictures, (unsigned long long)tracks);
        changed++;
    }
    assert_int_equal(changed, 0);
}

static void the_fuzz_targets_replay_them(void **state) {
    for (int i = 0; i < COUNT_OF(samples); i++) {
        Bytes spr = read_sample(*state, samples[i].name);
        assert_true(exercise_reader(spr));
        assert_true(exercise_player(spr));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(they_play_as_they_did),
        ARENA_TEST(the_fuzz_targets_replay_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
