/* What a ROM offers to a loader's menu, and how it starts after one. */
#include "exporters/nds/nds.h"
#include "fixtures.h"
#include "picture.h"

#include <string.h>
#include <uchar.h>

/* Offsets from GBATEK. */
enum { ARM9_OFFSET = 0x20, ARM9_ENTRY = 0x24, ARM9_ADDRESS = 0x28, ARM9_SIZE = 0x2C };
enum { BANNER_OFFSET = 0x68, BANNER_BYTES = 0x1240, TILES = 0x20, PALETTE = 0x220, TITLES = 0x240 };

static Bytes viewer_named(Arena *arena, const char *name) {
    RomFile file = {name, fixture_spr(arena, (FixtureStyle){8, false, .seed = 1})};
    return viewer_rom(arena, (RomRequest){.files = &file, .file_count = 1});
}

/* Moves the ARM9's image to the end of the ROM, where the loader can follow it and run first. */
static Bytes behind_untidy_loader(Arena *arena, Bytes rom) {
    Bytes loader = built_file(arena, "UNTIDY_LOADER");
    uint32_t size = load_u32(rom.data + ARM9_SIZE);
    Buffer out = {.arena = arena};
    buffer_append(&out, rom.data, rom.size);
    buffer_append(&out, rom.data + load_u32(rom.data + ARM9_OFFSET), size);
    buffer_append(&out, loader.data, loader.size);
    store_u32(out.data + ARM9_OFFSET, (uint32_t)rom.size);
    store_u32(out.data + ARM9_ENTRY, load_u32(rom.data + ARM9_ADDRESS) + size);
    store_u32(out.data + ARM9_SIZE, size + (uint32_t)loader.size);
    return buffer_bytes(&out);
}

static void assert_loader_changes_nothing(Arena *arena, Bytes rom) {
    Emulator *direct = emulator_boot(arena, rom);
    Emulator *loaded = emulator_boot(arena, behind_untidy_loader(arena, rom));
    for (int frame = 0; frame < 8; frame++) {
        if (memcmp(&direct->screens, &loaded->screens, sizeof(Screens)) != 0)
            fail_msg("frame %d shows what the loader left", frame);
        emulator_frame(direct, 0);
        emulator_frame(loaded, 0);
    }
    emulator_stop(direct);
    emulator_stop(loaded);
}

static void the_viewer_clears_what_a_loader_left(void **state) {
    assert_loader_changes_nothing(*state, viewer_named(*state, "hero.spr"));
}

static void the_game_clears_what_a_loader_left(void **state) {
    assert_loader_changes_nothing(*state, built_file(*state, "GAME_ROM"));
}

static const uint8_t *banner_of(Bytes rom) {
    uint32_t offset = load_u32(rom.data + BANNER_OFFSET);
    assert_in_range(offset, 0x8000, rom.size - BANNER_BYTES);
    assert_int_equal(offset % 0x200, 0);
    return rom.data + offset;
}

static void assert_banner_reads(Bytes rom, const char16_t *title) {
    const uint8_t *banner = banner_of(rom);
    assert_int_equal(load_u16(banner), 3);
    for (size_t version = 1; version <= 3; version++)
        assert_int_equal(load_u16(banner + 2 * version),
                         bios_crc(banner + TILES, 0x720 + 0x100 * version));
    for (size_t language = 0; language < 8; language++) {
        const uint8_t *text = banner + TITLES + 0x100 * language;
        for (size_t i = 0; i == 0 || title[i - 1]; i++)
            assert_int_equal(load_u16(text + 2 * i), title[i]);
    }
}

static void banners_have_checksums_and_a_title_in_every_language(void **state) {
    assert_banner_reads(built_file(*state, "GAME_ROM"), u"Acorn Patrol\nscml2spr");
    assert_banner_reads(viewer_named(*state, "art/hero.v2.spr"), u"hero.v2\nscml2spr");
    assert_banner_reads(viewer_named(*state, "deuxième头"), u"deuxième头\nscml2spr");
    assert_banner_reads(viewer_named(*state, "a\nb\xFF🦊.spr"), u"a?b??\nscml2spr");
}

static void a_long_name_is_cut_and_the_title_still_ends(void **state) {
    char name[300] = {0};
    memset(name, 'x', sizeof name - 1);
    static const char16_t ending[] = u"\nscml2spr";
    char16_t title[128];
    int kept = COUNT_OF(title) - COUNT_OF(ending);
    for (int i = 0; i < COUNT_OF(title); i++) title[i] = i < kept ? 'x' : ending[i - kept];
    assert_banner_reads(viewer_named(*state, name), title);
}

static void assert_banner_shows(Arena *arena, Bytes rom, Bytes spr, int animation) {
    NdsIcon icon = icon_from_character(arena, must_open(arena, spr), animation);
    const uint8_t *banner = banner_of(rom);
    int drawn = 0;
    for (int y = 0; y < ICON_SIDE; y++) {
        for (int x = 0; x < ICON_SIDE; x++) {
            int pair = banner[TILES + (y / 8 * 4 + x / 8) * 32 + y % 8 * 4 + x % 8 / 2];
            assert_int_equal(pair >> x % 2 * 4 & 15, icon.indices[y][x]);
            drawn += icon.indices[y][x] > 0;
        }
    }
    assert_in_range(drawn, 100, ICON_SIDE * ICON_SIDE);
    for (size_t i = 0; i < ICON_COLOURS; i++)
        assert_int_equal(load_u16(banner + PALETTE + 2 * i), icon.palette[i]);
}

static void the_icon_is_the_character_that_the_rom_starts_with(void **state) {
    RomFile files[] = {{"a.spr", fixture_spr(*state, (FixtureStyle){8, false, .seed = 1})},
                       {"b.spr", fixture_spr(*state, (FixtureStyle){4, true, .seed = 2})}};
    RomRequest request = {.files = files, .file_count = 2, .animation = "walk"};
    assert_banner_shows(*state, viewer_rom(*state, request), files[0].spr, ANIM_WALK);
    assert_banner_shows(*state, built_file(*state, "GAME_ROM"), built_file(*state, "GAME_FENN"), 0);
}

int main(void) {
    emulator_require();
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_viewer_clears_what_a_loader_left),
        ARENA_TEST(the_game_clears_what_a_loader_left),
        ARENA_TEST(banners_have_checksums_and_a_title_in_every_language),
        ARENA_TEST(a_long_name_is_cut_and_the_title_still_ends),
        ARENA_TEST(the_icon_is_the_character_that_the_rom_starts_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
