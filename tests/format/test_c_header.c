/* The generated header and array, put through a compiler together with the player. */
#include "base/file.h"
#include "base/text.h"
#include "exporters/c/c_header.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

static const char *const awkward[] = {
    "walk", "Walk", "walk 2",       "2 steps",   "d\xc3\xa9j\xc3\xa0 vu", "*/ x /*",
    "",     "\\",   "\xe6\xad\xa9", "a\nb\?\?/", "de\xcc\x81ja vu"};

static const char program[] =
    "#include \"ids.h\"\n"
    "#include \"ids.h\"\n"
    "#include <scml2spr/spr_player.h>\n"
    "int main(void) {\n"
    "    static SprFile file;\n"
    "    int ids[] = {SPRITE_1_UP_ANIM_WALK, SPRITE_1_UP_ANIM_WALK_3, SPRITE_1_UP_ANIM_WALK_2,\n"
    "        SPRITE_1_UP_ANIM_2_STEPS, SPRITE_1_UP_ANIM_DEJA_VU, SPRITE_1_UP_ANIM_X,\n"
    "        SPRITE_1_UP_ANIM_6, SPRITE_1_UP_ANIM_7, SPRITE_1_UP_ANIM_8, SPRITE_1_UP_EVENT_A_B,\n"
    "        SPRITE_1_UP_EVENT_DEJA_VU_2, SPRITE_1_UP_ANIMS};\n"
    "    for (int i = 0; i < 12; i++) if (ids[i] != i) return 1;\n"
    "    return spr_open(&file, _1_up_spr, _1_up_spr_size) || SPRITE_1_UP_SKINS != 0 ||\n"
    "        sizeof _1_up_spr != SPRITE_1_UP_FILE_BYTES || SPRITE_1_UP_OBJS != 1 ||\n"
    "        spr_vram_bytes(&file, SPRITE_1_UP_BOUNDARY) != SPRITE_1_UP_VRAM_BYTES;\n"
    "}\n";

static void write_sources(Arena *arena, const char *folder) {
    Packed packed = squares(arena, 8);
    PackedPart part = plain_part(0, 0, 0);
    for (int i = 0; i < COUNT_OF(awkward); i++) {
        add_animation(arena, &packed, 1, ENDING_LOOP, &part, 1)->track.name = awkward[i];
        *PUSH(arena, &packed.vocabulary.events) = awkward[i];
    }
    Report *report = s2s_report_create();
    Bytes spr = encoded(arena, &packed);
    Playback *playback = playback_open(arena, spr, NULL, report);
    assert_non_null(playback);
    Measurement cost = playback_measure(arena, playback);
    Bytes header = encode_c_header(arena, &packed, playback_info(playback), &cost,
                                   "some/where/1 up.spr", true);
    assert_null(strstr((const char *)header.data, "where"));
    OutputFile files[] = {
        {arena_printf(arena, "%s/ids.h", folder), header},
        {arena_printf(arena, "%s/array.c", folder), encode_c_array(arena, spr, "1 up.spr")},
        {arena_printf(arena, "%s/main.c", folder), {(const uint8_t *)program, strlen(program)}}};
    assert_true(file_make_folder(arena, folder, report));
    assert_true(file_write_all(arena, files, COUNT_OF(files), report));
    s2s_report_destroy(report);
}

/* The player is always compiled as C, as a game's build would. */
static void build_and_run(Arena *arena, const char *language, const char *compiler) {
    const char *folder = arena_printf(arena, "c-header-%s", language);
    write_sources(arena, folder);
    const char *command = arena_printf(
        arena,
        "cd %s && set -- -Wall -Wextra -pedantic -Werror -I\"$SCML2SPR_SOURCE/include\" && "
        "$TEST_CC -std=c99 -DSPR_NO_STOCK \"$@\" -c \"$SCML2SPR_SOURCE/src/player/spr_player.c\" "
        "&& "
        "%s \"$@\" -x %s main.c array.c -x none spr_player.o -o program && ./program",
        folder, compiler, language);
    assert_int_equal(system(command), 0);
}

static void awkward_names_compile_as_c(void **state) {
    build_and_run(*state, "c", "$TEST_CC -std=c99");
}

static void awkward_names_compile_as_cpp(void **state) {
    const char *compiler = getenv("TEST_CXX");
    if (!compiler || !*compiler) skip();
    build_and_run(*state, "c++", "\"$TEST_CXX\" -std=c++11");
}

/* Games hold these names, so no release may spell them otherwise. */
static void every_latin_letter_keeps_its_capital(void **state) {
    static const char capitals[] =
        "AAAAAAACEEEEIIIIDNOOOOO_OUUUUYTSAAAAAAACEEEEIIIIDNOOOOO_OUUUUYTY"
        "AAAAAACCCCCCCCDDDDEEEEEEEEEEGGGGGGGGHHHHIIIIIIIIIIIIJJKKKLLLLLLL"
        "LLLNNNNNNNNNOOOOOOOORRRRRRSSSSSSSSTTTTTTUUUUUUUUUUUUWWYYYZZZZZZS______________";
    Arena *arena = *state;
    Packed packed = squares(arena, 8);
    PackedPart part = plain_part(0, 0, 0);
    add_animation(arena, &packed, 1, ENDING_LOOP, &part, 1);
    for (int i = 0; capitals[i]; i++) {
        Buffer name = {.arena = arena};
        buffer_u8(&name, 'x');
        utf8_append(&name, 0xC0 + i);
        buffer_u8(&name, 'x');
        Bytes header = encode_c_header(arena, &packed, &(PlaybackInfo){0}, &(Measurement){0},
                                       buffer_text(&name), false);
        assert_non_null(
            strstr((const char *)header.data, arena_printf(arena, " X%cX_SPR_IDS_H", capitals[i])));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(awkward_names_compile_as_c),
        ARENA_TEST(awkward_names_compile_as_cpp),
        ARENA_TEST(every_latin_letter_keeps_its_capital),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
