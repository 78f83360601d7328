/* The words and chunks that are written, and what playback reads back from them. */
#include "exporters/spr/spr.h"
#include "pack/mirror.h"
#include "random_packed.h"
#include "support.h"

#include <string.h>

static const char *printed(Arena *arena, Bytes words) {
    Buffer text = {.arena = arena};
    AnimCommand command;
    assert_true(command_read(words, &command));
    command_print(&text, &command);
    return buffer_text(&text);
}

static void commands_print_in_libgeds_notation(void **state) {
    static const struct {
        uint32_t words[3];
        const char *text;
    } cases[] = {{{0x01000002}, "!2"},
                 {{0x2104FFFE}, ".c4=-1,-2"},
                 {{0x23F10200}, ".m=2,*"},
                 {{0x20034005}, ".s3=4005"},
                 {{0x02000000}, "!loop"},
                 {{0x83005FC2}, ".p3=5 by -1,2"},
                 {{0x78010000, 0xFFFEFFFF, 0x00040003}, ".box1=-1,-2,3,4"},
                 {{0x7618807A, 0x00200009}, ".p3+=1 by -1,2 skip 1 +=0 by 1,1 skip 0 +=1 by 0,0"},
                 {{0x0F001234}, "// unknown 0f001234"}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(printed(*state, (Bytes){(const uint8_t *)cases[i].words, 12}),
                            cases[i].text);
    AnimCommand command;
    assert_false(command_read((Bytes){(const uint8_t *)cases[6].words, 8}, &command));
}

static void every_command_reads_back_as_written(void **state) {
    uint64_t random = 1;
    for (uint32_t top = 0; top < 256; top++) {
        const CommandInfo *info = command_info(top << 24);
        if (!info) continue;
        uint32_t words[3] = {top << 24 | random_between(&random, 0, 0xFFFFFF), 0x89ABCDEF,
                             0x7654FEDC};
        AnimCommand first, second;
        assert_true(command_read((Bytes){(const uint8_t *)words, sizeof words}, &first));
        Buffer out = {.arena = *state};
        command_write(&out, info->opcode, first.operands);
        assert_true(command_read(buffer_bytes(&out), &second));
        assert_int_equal(out.size, 4 * first.word_count);
        assert_int_equal(second.word >> 24, top);
        assert_memory_equal(first.operands, second.operands, sizeof first.operands);
    }
}

/* How many words the last tick adds, beyond its delay. */
static int words_for_last_tick(Arena *arena, Packed *packed) {
    size_t with = encoded(arena, packed).size;
    PackedFrame *last =
        packed->animations.items[0].frames + packed->animations.items[0].track.tick_count - 1;
    PackedFrame kept = *last;
    *last = last[-1];
    size_t without = encoded(arena, packed).size;
    *last = kept;
    return (int)(with - without) / 4 - 1;
}

static void common_changes_cost_one_word(void **state) {
    enum { PARTS = 20 };
    Packed packed = squares(*state, 8);
    PackedPart parts[PARTS];
    for (int i = 0; i < PARTS; i++) {
        *PUSH(*state, &packed.matrices) = matrix_for(i, 1, 1);
        parts[i] = plain_part(i % 3, 40 * i, 0);
        parts[i].matrix = i % 2 ? i : NO_MATRIX;
    }
    PackedFrame *frames = add_animation(*state, &packed, 3, ENDING_LOOP, parts, PARTS)->frames;
    frames[2].parts[0] = plain_part(2, 31, -32);
    frames[2].parts[1].matrix = 7;
    frames[2].parts[1].x += 31;
    assert_int_equal(words_for_last_tick(*state, &packed), 2);

    memcpy(frames[2].parts, parts, sizeof parts);
    memmove(frames[1].parts + 4, parts + 7, (PARTS - 7) * sizeof *parts);
    frames[1].count = PARTS - 3;
    assert_int_equal(words_for_last_tick(*state, &packed), 3); /* three parts come back */
    frames[2] = (PackedFrame){frames[1].parts + 2, frames[1].count - 2};
    assert_int_equal(words_for_last_tick(*state, &packed), 1); /* two more vanish */
}

static void a_long_hold_is_a_few_delays(void **state) {
    Packed packed = squares(*state, 8);
    PackedPart part = plain_part(0, 0, 0);
    Track *track = &add_animation(*state, &packed, 600, ENDING_DONE, &part, 1)->track;
    Bytes held = encoded(*state, &packed);
    assert_int_equal(playback_info(playing(*state, held))->animations[0].ticks, 600);
    assert_memory_equal(held.data, encoded(*state, &packed).data, held.size);
    track->tick_count = 1;
    assert_int_equal(held.size - encoded(*state, &packed).size, 2 * 4);
}

static void assert_refused(Arena *arena, const Packed *packed, const char *text) {
    Report *report = s2s_report_create();
    Bytes spr;
    assert_false(encode_spr(arena, packed, &spr, report));
    assert_int_equal(report_first_error(report), S2S_KIND_LIMIT);
    assert_non_null(strstr(s2s_report_message(report, 0)->text, text));
    s2s_report_destroy(report);
}

static void the_formats_limits_are_errors(void **state) {
    Packed packed = squares(*state, 8);
    PackedPart far = plain_part(0, 9000, 0);
    PackedFrame *frames = add_animation(*state, &packed, 1, ENDING_DONE, &far, 1)->frames;
    assert_refused(*state, &packed, "\"a0\": on tick 0 a part is over 8191 pixels");
    frames->count = 129;
    assert_refused(*state, &packed, "129 parts on one tick");
    packed.pictures.items[0].looks->piece_count = 256;
    assert_refused(*state, &packed, "256 OBJs in a picture, where a .spr holds 255");
}

static void names_and_roundings_come_back(void **state) {
    Packed packed = random_packed(*state, 5, RANDOM_SMALL);
    *PUSH(*state, &packed.roundings) = (Rounding){"shadow", -1, 0, 0, .half = true};
    *PUSH(*state, &packed.roundings) =
        (Rounding){"smoke", 0, 3, 70000, .hidden = true, .merged = true};
    const PlaybackInfo *info = playback_info(playing(*state, encoded(*state, &packed)));
    assert_true(info->major == 1 && info->scale == packed.scale && info->bpp == 4 && !info->stock);
    assert_int_equal(info->block_count, packed.blocks.count);
    assert_string_equal(info->vocabulary.entity, "random");
    assert_string_equal(info->vocabulary.skins.items[3], "skin 3");
    assert_string_equal(info->vocabulary.strings.items[2], "string 2");
    assert_int_equal(info->vocabulary.variable_types[1], VARIABLE_FLOAT);
    assert_int_equal(info->rounding_count, 2);
    Rounding smoke = info->roundings[1];
    assert_string_equal(smoke.limb, "smoke");
    assert_true(smoke.animation == 0 && smoke.first_tick == 3 && smoke.last_tick == 70000);
    assert_true(smoke.hidden && smoke.merged && !smoke.half && info->roundings[0].animation == -1);
    const SprFile *file = opened(*state, &packed);
    assert_string_equal(spr_name(file, SPR_NAME_SOUND, 1), "sound 1");
    assert_string_equal(spr_name(file, SPR_NAME_SOUND, 3), "");
    assert_string_equal(spr_error_text(SPR_ERROR_EXT_PALETTES), "needs extended palettes");
}

static void names_that_do_not_fit_become_numbers(void **state) {
    Packed packed = random_packed(*state, 0, RANDOM_SMALL);
    Bytes stock = stock_file(*state);
    Buffer out = {.arena = *state};
    assert_false(spr_write_names(&out, &packed, 102));
    assert_in_range(out.size - 8, 90, 100);
    buffer_append(&out, stock.data, stock.size);
    const PlaybackInfo *info = playback_info(playing(*state, buffer_bytes(&out)));
    assert_string_equal(info->animations[0].name, "animation 0");
    assert_string_equal(info->vocabulary.sounds.items[2], "2");
}

static void mirrored_copies_get_distinct_names(void **state) {
    Packed packed = squares(*state, 8);
    add_animation(*state, &packed, 1, ENDING_POP, NULL, 0)->track.wants_mirror = true;
    add_animation(*state, &packed, 1, ENDING_LOOP, NULL, 0)->track.name = "a0_mirrored";
    packed_add_mirrors(*state, &packed);
    packed_add_mirrors(*state, &packed);
    assert_int_equal(packed.animations.count, 3);
    assert_string_equal(packed.animations.items[2].track.name, "a0_mirrored_2");
    assert_int_equal(packed.animations.items[2].track.ending, ENDING_POP);
}

static void the_atlas_shows_each_block_in_its_bank(void **state) {
    Packed packed = squares(*state, 4);
    packed.color_count = 32;
    packed.colors[16 + GREEN] = 1234;
    packed.pictures.items[1].looks->pieces->bank = 1;
    Image atlas = playback_atlas(*state, playing(*state, encoded(*state, &packed)));
    assert_int_equal(atlas.height, 8);
    assert_int_equal(color_at(atlas, 7, 7), COLOR_RED);
    assert_int_equal(color_at(atlas, 8, 0), -1);
    assert_int_equal(color_at(atlas, 9, 0), 1234);
}

/* Each part has a skin of its own that doubles it, and one more skin links them all. */
static void costs_are_bounded_when_skins_are_too_many_to_try(void **state) {
    enum { PARTS = 12 };
    Packed packed = squares(*state, 8);
    PackedPart parts[PARTS];
    for (int i = 0; i < PARTS; i++) {
        PackedLook *looks = NEW_ARRAY(*state, PackedLook, 3);
        PackedPiece *pieces = NEW_ARRAY(*state, PackedPiece, 2);
        looks[0] = (PackedLook){NO_SKIN, pieces, 1};
        looks[1] = (PackedLook){0, pieces, 0};
        looks[2] = (PackedLook){i + 1, pieces, 2};
        parts[i] = plain_part(packed.pictures.count, 0, 0);
        *PUSH(*state, &packed.pictures) = (PackedPicture){looks, 3};
    }
    add_animation(*state, &packed, 1, ENDING_LOOP, parts, PARTS);
    Measurement cost = playback_measure(*state, playing(*state, encoded(*state, &packed)));
    assert_int_equal(cost.worst.objs, 2 * PARTS);
    assert_int_equal(cost.worst.line_cycles, 2 * PARTS * 8);
    assert_int_equal(cost.vram_bytes, 3 * 128);
}

/* A red 8x8 limb over a 16x8 one that is green and blue; from tick 2 that one is flipped and in
 * front, and the object has moved. */
static void a_stock_file_plays_at_any_boundary(void **state) {
    Bytes spr = stock_file(*state);
    SprFile file;
    assert_int_equal(spr_open(&file, spr.data, spr.size), SPR_OK);
    assert_int_equal(spr_animation_ticks(&file, 0, NULL), 5);
    Screen *screen = screen_create(*state);
    for (screen->config.boundary = 32; screen->config.boundary <= 256;
         screen->config.boundary *= 2) {
        screen_start(screen);
        SprCharacter *hero = screen_add(screen, screen_load(screen, &file), 50, 60);
        for (int frame = 0; frame < 10; frame++) {
            spr_step(hero);
            Image image = screen_show(screen);
            assert_int_equal(color_at(image, 50, 60), frame % 5 < 2 ? COLOR_RED : COLOR_BLUE);
            assert_int_equal(color_at(image, 65, 67), frame % 5 < 2 ? COLOR_BLUE : COLOR_GREEN);
            assert_int_equal(hero->moved_x, frame % 5 == 2 ? 3 : 0);
        }
        hero->mirrored = true;
        assert_int_equal(color_at(screen_show(screen), 34, 60), COLOR_GREEN);
        SprBox body;
        assert_true(hero->free_y && spr_body(hero, &body));
        assert_memory_equal(&body, (&(SprBox){34, 58, 54, 68}), sizeof body);
    }
    Measurement cost = playback_measure(*state, playing(*state, spr));
    assert_true(cost.vram_bytes == 3 * 64 && cost.worst.objs == 2 && !cost.worst.upload_bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(commands_print_in_libgeds_notation),
        ARENA_TEST(every_command_reads_back_as_written),
        ARENA_TEST(common_changes_cost_one_word),
        ARENA_TEST(a_long_hold_is_a_few_delays),
        ARENA_TEST(the_formats_limits_are_errors),
        ARENA_TEST(names_and_roundings_come_back),
        ARENA_TEST(names_that_do_not_fit_become_numbers),
        ARENA_TEST(mirrored_copies_get_distinct_names),
        ARENA_TEST(the_atlas_shows_each_block_in_its_bank),
        ARENA_TEST(costs_are_bounded_when_skins_are_too_many_to_try),
        ARENA_TEST(a_stock_file_plays_at_any_boundary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
