/* The decoder on the ARM9, where it is in assembly: its pixels, and its time against the model. */
#include "decoding.h"
#include "fixtures.h"
#include "picture.h"

#include "format/commands.h"
#include "format/tile_code.h"
#include "tests/format/random_packed.h"

enum { ORIGIN_X = 128, ORIGIN_Y = 96 };

static void assert_shows_as_in_the_preview(Arena *arena, Bytes spr) {
    RomFile file = {"compressed.spr", spr};
    Playback *playback = must_open(arena, spr);
    assert_true(playback_info(playback)->compressed);
    RomRequest request = {&file, 1, "shapes", true, ORIGIN_X, ORIGIN_Y, .plain = true};
    Emulator *emulator = emulator_boot(arena, viewer_rom(arena, request));
    for (int tick = 0; tick < FIXTURE_TICKS; tick++) {
        assert_viewer_shows(arena, emulator, playback, (Playhead){ANIM_SHAPES, .tick = tick},
                            ORIGIN_X, ORIGIN_Y);
        emulator_frame(emulator, 0);
    }
    emulator_stop(emulator);
}

static Bytes compressed_fixture(Arena *arena, int bpp) {
    return fixture_spr(arena, (FixtureStyle){bpp, .streamed = true, .seed = 2, .compressed = true});
}

static void every_shape_shows_as_in_the_preview(void **state) {
    for (int bpp = 4; bpp <= 8; bpp += 4)
        assert_shows_as_in_the_preview(*state, compressed_fixture(*state, bpp));
}

/* The fuzzers run the decoder in C, so the assembly must be shown to go wrong in the same way. */
static void noise_for_tables_and_streams_does_too(void **state) {
    Bytes spr = compressed_fixture(*state, 4);
    SprFile file;
    assert_int_equal(spr_open(&file, spr.data, spr.size), SPR_OK);
    const SprTable *directory = &file.tables[SPR_TABLE_TILES];
    uint8_t *end = (uint8_t *)(directory->words - 1) + directory->words[-2];
    uint64_t random = 1;
    for (uint8_t *at = (uint8_t *)(directory->words + directory->count); at < end; at++)
        *at = (uint8_t)random_between(&random, 0, UINT8_MAX);
    assert_shows_as_in_the_preview(*state, spr);
}

/* The second file has raw blocks too. The model may be a little over, and never under. */
static void the_model_bounds_the_emulators_time(void **state) {
    static const char *const files[] = {"COMPRESSED_4BPP", "COMPRESSED_8BPP"};
    for (int f = 0; f < COUNT_OF(files); f++) {
        Bytes spr = built_file(*state, files[f]);
        Playback *playback = must_open(*state, spr);
        const DecodingTime *times = decoding_times(*state, spr, playback_info(playback));
        Measurement model = playback_measure(*state, playback);
        for (int i = 0; i < model.animation_count; i++) {
            int foretold = model.animations[i].decode_time;
            assert_in_range(times[i].slowest, foretold - foretold / 10 - DECODE_START_TIME,
                            foretold);
        }
    }
}

int main(void) {
    emulator_require();
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_shape_shows_as_in_the_preview),
        ARENA_TEST(noise_for_tables_and_streams_does_too),
        ARENA_TEST(the_model_bounds_the_emulators_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
