/* The ROMs that `scml2spr rom` writes. */
#include "exporters/nds/nds.h"
#include "fixtures.h"
#include "picture.h"
#include "rom/font.h"
#include "rom/text.h"

#include <string.h>

enum { ORIGIN_X = 120, ORIGIN_Y = 130, SETTLING_FRAMES = 6 };

static void assert_refused(Arena *arena, RomRequest request, s2s_kind kind, const char *phrase) {
    Report *report = s2s_report_create();
    Bytes rom;
    assert_false(encode_rom(arena, &request, &rom, report));
    assert_int_equal(report_first_error(report), kind);
    assert_non_null(strstr(s2s_report_message(report, 0)->text, phrase));
    s2s_report_destroy(report);
}

static RomFile fixture_file(Arena *arena) {
    return (RomFile){"art/first.spr", fixture_spr(arena, (FixtureStyle){8, false, .seed = 1})};
}

static bool cell_holds(const Emulator *emulator, int column, int row, char character) {
    const uint16_t(*pixels)[SCREEN_WIDTH] = emulator->screens.pixels[SPR_SUB_SCREEN];
    for (int y = 0; y < FONT_CELL; y++)
        for (int x = 0; x < FONT_CELL; x++)
            if ((pixels[row * FONT_CELL + y][column * FONT_CELL + x] != pixels[0][0]) !=
                font_pixel(character, x, y))
                return false;
    return true;
}

static bool panel_reads(const Emulator *emulator, const char *text) {
    int length = (int)strlen(text);
    for (int row = 0; row < TEXT_ROWS; row++)
        for (int column = 0; column + length <= TEXT_COLUMNS; column++) {
            int matched = 0;
            while (matched < length && cell_holds(emulator, column + matched, row, text[matched]))
                matched++;
            if (matched == length) return true;
        }
    return false;
}

static void tap(Emulator *emulator, unsigned buttons) {
    emulator_frame(emulator, buttons);
    for (int i = 0; i < SETTLING_FRAMES; i++) emulator_frame(emulator, 0);
}

static void the_header_is_sound_and_has_no_logo(void **state) {
    enum { LOGO = 0xC0, LOGO_CRC = 0x15C, CHECKED = 0x160 };
    RomFile file = fixture_file(*state);
    Bytes rom = viewer_rom(*state, (RomRequest){.files = &file, .file_count = 1});
    /* Run over a message and its own CRC, the register ends at zero. */
    assert_int_equal(bios_crc(rom.data, CHECKED), 0);
    for (int at = LOGO; at < LOGO_CRC; at++) assert_int_equal(rom.data[at], 0);
    assert_int_equal(load_u32(rom.data + 0x80), rom.size);
    assert_true(load_u32(rom.data + 0x20) + load_u32(rom.data + 0x2C) <= load_u32(rom.data + 0x30));
    assert_true(load_u32(rom.data + 0x30) + load_u32(rom.data + 0x3C) <= rom.size);
}

static void bad_requests_say_why(void **state) {
    RomFile file = fixture_file(*state);
    assert_refused(*state, (RomRequest){.files = &file, .file_count = 1, .animation = "wolk"},
                   S2S_KIND_INPUT, "\"walk\"");
    RomFile cut = {"cut.spr", {file.spr.data, file.spr.size / 2}};
    assert_refused(*state, (RomRequest){.files = &cut, .file_count = 1}, S2S_KIND_INPUT, "cut.spr");

    int count = (int)(NDS_MAX_ARM9_BYTES / file.spr.size) + 1;
    RomFile *many = NEW_ARRAY(*state, RomFile, count);
    for (int i = 0; i < count; i++) many[i] = file;
    assert_refused(*state, (RomRequest){.files = many, .file_count = count}, S2S_KIND_LIMIT,
                   "fewer in one ROM");
}

/* The walk has moves, which must not take it from its origin, and buttons must do nothing. */
static void a_plain_rom_shows_every_tick_from_the_first(void **state) {
    static const char *const animations[] = {"walk", "turn", "5"};
    RomFile file = fixture_file(*state);
    Playback *playback = must_open(*state, file.spr);
    for (int i = 0; i < COUNT_OF(animations); i++) {
        RomRequest request = {&file, 1, animations[i], true, ORIGIN_X, ORIGIN_Y, .plain = true};
        Emulator *emulator = emulator_boot(*state, viewer_rom(*state, request));
        assert_in_range(emulator->boot_frames, 0, 49);
        for (int tick = 0; tick < FIXTURE_TICKS + 4; tick++) {
            assert_viewer_shows(*state, emulator, playback,
                                (Playhead){.animation = ANIM_WALK + i, .tick = tick}, ORIGIN_X,
                                ORIGIN_Y);
            emulator_frame(emulator, BUTTON_L | BUTTON_START);
        }
        emulator_stop(emulator);
    }
}

typedef struct {
    unsigned buttons;
    int file;
    Playhead playhead;
    int moved_x, moved_y;
    const char *text; /* somewhere on the other screen */
} Press;

static const Press presses[] = {
    {BUTTON_START, 0, {.tick = INPUT_LAG}, .text = "pause"},
    {BUTTON_R, 0, {.tick = INPUT_LAG + 1}, .text = "Tick 3/16"},
    {BUTTON_A, 0, {0}, .text = "12/128"},
    {BUTTON_RIGHT, 0, {.animation = ANIM_TILT}, .text = "tilt"},
    {BUTTON_L, 0, {.animation = ANIM_TILT, .mirrored = true}, .text = "flip"},
    {BUTTON_L | BUTTON_DOWN, 0, {.animation = ANIM_TILT}, .text = "[ ] shapes"},
    {BUTTON_A, 0, {ANIM_TILT, .skins = SKIN_SHAPES}, .text = "[x] shapes"},
    {BUTTON_RIGHT, 0, {ANIM_TILT, .skins = SKIN_SHAPES}, .text = "[ ] colours"},
    {BUTTON_A, 0, {ANIM_TILT, .skins = SKIN_SHAPES | SKIN_COLORS}, .text = "[x] colours"},
    {BUTTON_DOWN, 0, {ANIM_TILT, .skins = SKIN_SHAPES | SKIN_COLORS}, .text = "first.spr"},
    {BUTTON_RIGHT, 1, {0}, .text = "deuxieme?.spr"},
    {BUTTON_DOWN | BUTTON_LEFT, 1, {.animation = ANIM_POINT}, .text = "7/7"},
    {BUTTON_LEFT, 1, {.animation = ANIM_ONCE}, .text = "6/7"},
    {BUTTON_LEFT, 1, {.animation = ANIM_TURN}, .text = "turn"},
    {BUTTON_LEFT, 1, {.animation = ANIM_WALK}, .text = "Last cue step"},
    {BUTTON_B | BUTTON_LEFT | BUTTON_UP, 1, {.animation = ANIM_WALK}, -2, -2, "walk"},
    {BUTTON_SELECT | BUTTON_R, 1, {.animation = ANIM_WALK, .tick = 1}, 0, -2, "follow"},
};

static void the_buttons_do_what_the_panel_says(void **state) {
    RomFile files[] = {fixture_file(*state),
                       {"deuxième头.spr", fixture_spr(*state, (FixtureStyle){4, true, .seed = 2})}};
    Playback *playbacks[] = {must_open(*state, files[0].spr), must_open(*state, files[1].spr)};
    Emulator *emulator = emulator_boot(
        *state,
        viewer_rom(*state, (RomRequest){files, 2, NULL, true, ORIGIN_X, ORIGIN_Y, .plain = false}));
    for (const Press *press = presses; press < presses + COUNT_OF(presses); press++) {
        tap(emulator, press->buttons);
        assert_viewer_shows(*state, emulator, playbacks[press->file], press->playhead,
                            ORIGIN_X + press->moved_x, ORIGIN_Y + press->moved_y);
        if (!panel_reads(emulator, press->text)) fail_msg("the panel lacks \"%s\"", press->text);
    }
    emulator_stop(emulator);
}

int main(void) {
    emulator_require();
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_header_is_sound_and_has_no_logo),
        ARENA_TEST(bad_requests_say_why),
        ARENA_TEST(a_plain_rom_shows_every_tick_from_the_first),
        ARENA_TEST(the_buttons_do_what_the_panel_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
