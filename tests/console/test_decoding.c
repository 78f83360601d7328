/* The decoder on the ARM9, where it is in assembly: its pixels, and its time against the model. */
#include "decoding.h"
#include "fixtures.h"
#include "picture.h"

enum { ORIGIN_X = 128, ORIGIN_Y = 96 };

static void every_shape_shows_as_in_the_preview(void **state) {
    for (int bpp = 4; bpp <= 8; bpp += 4) {
        FixtureStyle style = {bpp, .streamed = true, .seed = 2, .compressed = true};
        RomFile file = {"compressed.spr", fixture_spr(*state, style)};
        Playback *playback = must_open(*state, file.spr);
        assert_true(playback_info(playback)->compressed);
        RomRequest request = {&file, 1, "shapes", true, ORIGIN_X, ORIGIN_Y, .plain = true};
        Emulator *emulator = emulator_boot(*state, viewer_rom(*state, request));
        for (int tick = 0; tick < FIXTURE_TICKS; tick++) {
            assert_viewer_shows(*state, emulator, playback, (Playhead){ANIM_SHAPES, .tick = tick},
                                ORIGIN_X, ORIGIN_Y);
            emulator_frame(emulator, 0);
        }
        emulator_stop(emulator);
    }
}

int main(void) {
    emulator_require();
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_shape_shows_as_in_the_preview),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
