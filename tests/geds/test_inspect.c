/* Reading any .spr: chunks, `dump`, and `info` and pictures for libgeds' own files. */
#include "figures.h"
#include "fuzz_chunks.h"

#include "base/file.h"
#include "format/chunks.h"
#include "inspect/inspect.h"

#include <cJSON.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

typedef bool Describer(Arena *, const char *, Bytes, bool, Bytes *, Report *);

static const char *describe(Studio *studio, Describer *describer, Bytes spr, bool json) {
    Bytes text = {0};
    assert_true(describer(studio->arena, "f.spr", spr, json, &text, studio->report));
    return (const char *)text.data;
}

static void counts_overrule_size_fields(void **state) {
    Studio *studio = *state;
    const char *text = describe(studio, inspect_dump, foreign_file(studio->arena, true), false);
    assert_contains(text, "CMAP at 46, 38 bytes: 17 colours in slot 2\n");
    assert_contains(text, "XILE at 616, 516 bytes: 8 tiles in set 1\n");
    assert_contains(text, "BLCK at 1153, 14 bytes: page 0, 3 blocks of 16x8 in set 1\n"
                          "    // its size field says 304 bytes");
    assert_contains(text, "ANIM at 1175");
}

static void padding_is_passed_over_and_named(void **state) {
    Studio *studio = *state;
    static const char padded[] = "CMAP\10\0\0\0\1\0\0\0\37\0\0\0TILE\4\0\0\0\0\0\0\0!";
    const char *text =
        describe(studio, inspect_dump, (Bytes){(const uint8_t *)padded, sizeof padded - 1}, false);
    assert_contains(text,
                    "its count asks for 6 bytes, which derails libgeds\n    001f\nTILE at 16");
    assert_contains(text, "// 1 stray bytes at 28");
}

static void words_are_in_libgeds_notation(void **state) {
    Studio *studio = *state;
    const char *text = describe(studio, inspect_dump, foreign_file(studio->arena, true), false);
    assert_contains(text, "animation 7 (not our layout");
    assert_contains(text, "0     0  01000002  !2\n");
    assert_contains(text, "1     3  2104fffe  .c4=-1,-2\n");
    assert_contains(text, "20030063  .s3=0063\n");
    assert_contains(text, "30000001  // editor");
    assert_contains(text, "// 2 more bytes");
}

static void json_has_the_operands(void **state) {
    Studio *studio = *state;
    cJSON *root =
        cJSON_Parse(describe(studio, inspect_dump, foreign_file(studio->arena, true), true));
    const cJSON *animation = cJSON_GetArrayItem(cJSON_GetObjectItem(root, "chunks"), 6);
    const cJSON *command = cJSON_GetArrayItem(cJSON_GetObjectItem(animation, "commands"), 1);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(command, "command")), "COORDS");
    assert_int_equal((int)cJSON_GetNumberValue(cJSON_GetObjectItem(command, "y")), -2);
    assert_true(cJSON_IsFalse(cJSON_GetObjectItem(animation, "known_layout")));
    cJSON_Delete(root);
}

static void our_files_are_told_from_theirs(void **state) {
    Studio *studio = *state;
    add_flip_book(studio, "walk", 2, 10, 10);
    Bytes ours = stock_file(studio), text = {(const uint8_t *)"<?xml version", 13};
    assert_false(inspect_is_foreign(studio->arena, ours));
    assert_false(inspect_is_foreign(studio->arena, text));
    assert_true(inspect_is_foreign(studio->arena, foreign_file(studio->arena, false)));
    assert_contains(describe(studio, inspect_dump, ours, false), "animation 0 \"walk\"\n");
    assert_false(inspect_dump(studio->arena, "a.scml", text, false, &text, studio->report));
    assert_reported(studio->report, S2S_ERROR, "a.scml: this is not a .spr");
}

static void info_lists_sets_pages_and_flaws(void **state) {
    Studio *studio = *state;
    Bytes paged = foreign_file(studio->arena, true), bare = foreign_file(studio->arena, false);
    const char *text = describe(studio, inspect_foreign_info, paged, false);
    assert_contains(text, "palette 2: 17 colours\n  tile set 0 (VILE): 8 tiles\n");
    assert_contains(text, "flaw: BLCK at 1153: its size field says 304");
    assert_contains(describe(studio, inspect_foreign_info, bare, false),
                    "page 0: 2 blocks of 16x16 (the engine's default");
    assert_contains(describe(studio, inspect_foreign_info, paged, true), "\"vram_bytes\": 1024");
}

static unsigned colour_at(Image image, int x, int y) {
    Rgba pixel = image.pixels[y * image.width + x];
    return pixel.a ? rgb555_from_rgba(pixel) : UINT16_MAX;
}

static void pages_are_drawn_from_their_set_in_each_palette(void **state) {
    Studio *studio = *state;
    PagePictures drawn;
    assert_true(inspect_draw_pages(studio->arena, "f.spr", foreign_file(studio->arena, true),
                                   &drawn, studio->report));
    const PagePicture *pages = drawn.pages.items;
    assert_int_equal(drawn.pages.count, 4);
    assert_string_equal(pages[1].name, "page-00-palette-2");
    assert_string_equal(pages[2].name, "tile-set-0");
    assert_int_equal(colour_at(pages[0].image, 8, 0), 8 + 7);
    assert_int_equal(colour_at(pages[1].image, 17, 7), (8 + 4) << 10);
    assert_int_equal(colour_at(pages[2].image, 0, 0), UINT16_MAX);
    assert_int_equal(colour_at(pages[2].image, 17, 8), 6);
    assert_int_equal(colour_at(drawn.sheet, 8, 0), 8 + 7);
}

static void replay_damaged(Studio *studio, Bytes spr) {
    LLVMFuzzerTestOneInput(spr.data, spr.size);
    for (int round = 0; round < 400; round++) {
        Arena *scratch = arena_child(studio->arena);
        int size = round % 4 ? (int)spr.size : studio_random(studio, 1, (int)spr.size);
        uint8_t *copy = arena_copy(scratch, spr.data, (size_t)size, 1);
        for (int i = 0; i < round % 16; i++)
            copy[studio_random(studio, 0, size - 1)] = (uint8_t)studio_random(studio, 0, 255);
        LLVMFuzzerTestOneInput(copy, (size_t)size);
        arena_destroy(scratch);
    }
}

static void fuzzing_seeds_and_damaged_copies_are_read_safely(void **state) {
    Studio *studio = *state;
    glob_t found;
    const char *pattern =
        arena_printf(studio->arena, "%s/tests/geds/samples/*.spr", getenv("SCML2SPR_SOURCE"));
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Bytes spr;
        assert_true(
            file_read(studio->arena, found.gl_pathv[i], SPR_FILE_LIMIT, &spr, studio->report));
        replay_damaged(studio, spr);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(counts_overrule_size_fields),
        STUDIO_TEST(padding_is_passed_over_and_named),
        STUDIO_TEST(words_are_in_libgeds_notation),
        STUDIO_TEST(json_has_the_operands),
        STUDIO_TEST(our_files_are_told_from_theirs),
        STUDIO_TEST(info_lists_sets_pages_and_flaws),
        STUDIO_TEST(pages_are_drawn_from_their_set_in_each_palette),
        STUDIO_TEST(fuzzing_seeds_and_damaged_copies_are_read_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
