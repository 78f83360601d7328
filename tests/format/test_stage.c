/* The player's stage: order, clipping, running out, VRAM and streaming. */
#include "random_packed.h"
#include "support.h"

#include <string.h>

/* One red square, kept as limb 0, in front of a green one 4 pixels to its right. */
static const SprFile *two_squares(Arena *arena) {
    Packed packed = squares(arena, 8);
    PackedPart parts[] = {plain_part(0, 0, 0), plain_part(1, 4, 0)};
    parts[0].kept = 0;
    add_animation(arena, &packed, 1, ENDING_LOOP, parts, COUNT_OF(parts));
    return opened(arena, &packed);
}

static const SprFile *one_part(Arena *arena, Packed packed, PackedPart part) {
    add_animation(arena, &packed, 1, ENDING_LOOP, &part, 1);
    return opened(arena, &packed);
}

/* Squares turned by `count` angles, from `first` tenths of a radian. */
static const SprFile *turned_squares(Arena *arena, int first, int count) {
    Packed packed = squares(arena, 8);
    PackedPart *parts = NEW_ARRAY(arena, PackedPart, count);
    for (int i = 0; i < count; i++) {
        *PUSH(arena, &packed.matrices) = matrix_for((first + i) / 10.0, 1, 1);
        parts[i] = plain_part(0, 12 * i, 0);
        parts[i].matrix = i;
    }
    add_animation(arena, &packed, 1, ENDING_LOOP, parts, count);
    return opened(arena, &packed);
}

static void depth_lists_and_pulled_limbs_order_the_screen(void **state) {
    Screen *screen = screen_create(*state);
    SprCharacter *hero = screen_add(screen, screen_load(screen, two_squares(*state)), 10, 10);
    Packed blue = squares(*state, 8);
    PackedPart wall = plain_part(add_picture(*state, &blue, 16, 16, BLUE), 0, 0);
    SprCharacter *pot =
        screen_add(screen, screen_load(screen, one_part(*state, blue, wall)), 10, 10);
    assert_int_equal(color_at(screen_show(screen), 20, 10), COLOR_GREEN);
    hero->depth = SPR_DEPTH_BACK;
    assert_int_equal(color_at(screen_show(screen), 10, 10), COLOR_BLUE);
    hero->depth = SPR_DEPTH_NORMAL;
    pot->depth = SPR_DEPTH_FRONT;
    hero->pulled = 1;
    assert_int_equal(color_at(screen_show(screen), 10, 10), COLOR_RED);
    assert_int_equal(color_at(screen_show(screen), 20, 10), COLOR_BLUE);
    pot->depth = SPR_DEPTH_NORMAL;
    assert_int_equal(color_at(screen_show(screen), 20, 10), COLOR_GREEN);
    spr_raise(pot);
    assert_int_equal(color_at(screen_show(screen), 20, 10), COLOR_BLUE);
    pot->priority = 2;
    assert_int_equal(color_at(screen_show(screen), 20, 10), COLOR_GREEN);
    assert_int_equal(screen->memory.oam[4 + 2] >> 10 & 3, 2);
}

static void limbs_flicker_and_characters_hide(void **state) {
    Screen *screen = screen_create(*state);
    SprCharacter *hero = screen_add(screen, screen_load(screen, two_squares(*state)), 0, 0);
    hero->flickering = 1;
    int last = color_at(screen_show(screen), 0, 0);
    for (int frame = 0; frame < 4; frame++) {
        Image image = screen_show(screen);
        assert_int_equal(color_at(image, 0, 0), last == COLOR_RED ? -1 : COLOR_RED);
        assert_int_equal(color_at(image, 10, 0), COLOR_GREEN);
        last = color_at(image, 0, 0);
    }
    hero->hidden = true;
    assert_int_equal(color_at(screen_show(screen), 10, 0), -1);
    hero->hidden = false;
    spr_remove(hero);
    assert_int_equal(color_at(screen_show(screen), 10, 0), -1);
    assert_int_equal(spr_play(hero, 0), SPR_ERROR_ARGUMENT);
}

static void objs_off_the_screen_take_no_entry(void **state) {
    static const int places[][3] = {{-12, 0, 0},
                                    {-11, 0, 1},
                                    {255, 0, 1},
                                    {256, 0, 0},
                                    {0, -8, 0},
                                    {0, -7, 2},
                                    {0, 191, 2},
                                    {0, 192, 0},
                                    {512, 0, 0},
                                    {0, -256, 0},
                                    {INT32_MAX, INT32_MIN, 0}};
    Screen *screen = screen_create(*state);
    SprCharacter *hero = screen_add(screen, screen_load(screen, two_squares(*state)), 0, 0);
    for (int i = 0; i < COUNT_OF(places); i++) {
        hero->x = places[i][0];
        hero->y = places[i][1];
        assert_int_equal(spr_draw(&screen->stage), 0);
        assert_int_equal(screen->stage.entries_used, places[i][2]);
    }
}

static void the_tallest_box_never_wraps(void **state) {
    for (int tenths = 10; tenths <= 20; tenths += 5) {
        Packed packed = squares(*state, 8);
        PackedPart part = plain_part(add_picture(*state, &packed, 64, 64, RED), 0, 0);
        packed.pictures.items[part.picture].looks->pieces[0] =
            (PackedPiece){.block = 3, .x = -32, .y = -32};
        *PUSH(*state, &packed.matrices) = matrix_for(0.7, tenths / 10.0, tenths / 10.0);
        part.matrix = 0;
        part.doubled = 1;
        Screen *screen = screen_create(*state);
        SprCharacter *hero =
            screen_add(screen, screen_load(screen, one_part(*state, packed, part)), 128, 0);
        for (hero->y = -70; hero->y < SCREEN_HEIGHT + 70; hero->y++) {
            screen->arena = arena_child(*state);
            Image image = screen_show(screen);
            for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++)
                if (image.pixels[i].a) assert_in_range(i / SCREEN_WIDTH - hero->y + 64, 0, 127);
            if (hero->y > -30 && hero->y < SCREEN_HEIGHT + 30)
                assert_int_equal(color_at(image, 128, clamp_int(hero->y, 0, 191)), COLOR_RED);
            arena_destroy(screen->arena);
        }
    }
}

static void whole_characters_are_left_out_when_entries_run_out(void **state) {
    Screen *screen = screen_create(*state);
    screen->config.entry_count = 3;
    screen_start(screen);
    SprSheet *sheet = screen_load(screen, two_squares(*state));
    SprCharacter *first = screen_add(screen, sheet, 0, 0),
                 *second = screen_add(screen, sheet, 0, 20);
    SprCharacter *at_edge = screen_add(screen, sheet, 252, 40);
    assert_int_equal(spr_update(&screen->stage), 1);
    assert_true(!first->left_out && second->left_out && !at_edge->left_out);
    Image image = screen_show(screen);
    assert_int_equal(color_at(image, 0, 20), -1);
    assert_int_equal(color_at(image, 252, 40), COLOR_RED);
}

static void matrices_are_shared_and_given_back(void **state) {
    Screen *screen = screen_create(*state);
    screen->config.matrix_count = 5;
    screen_start(screen);
    screen_add(screen, screen_load(screen, turned_squares(*state, 1, 3)), 20, 20);
    screen_add(screen, screen_load(screen, turned_squares(*state, 2, 3)), 20, 40);
    assert_int_equal(spr_draw(&screen->stage), 0);
    assert_int_equal(screen->stage.matrices_used, 4);
    SprCharacter *greedy =
        screen_add(screen, screen_load(screen, turned_squares(*state, 7, 2)), 20, 60);
    SprCharacter *modest =
        screen_add(screen, screen_load(screen, turned_squares(*state, 8, 1)), 20, 80);
    assert_int_equal(spr_draw(&screen->stage), 1);
    assert_true(greedy->left_out && !modest->left_out);
    assert_int_equal(screen->stage.matrices_used, 5);
}

static void vram_is_shared_refused_and_reused(void **state) {
    const SprFile *file = two_squares(*state);
    assert_int_equal(spr_vram_bytes(file, 32), 3 * 64);
    assert_int_equal(spr_vram_bytes(file, 256), 3 * 256);
    assert_int_equal(spr_vram_bytes(file, 48), 0);
    Screen *screen = screen_create(*state);
    screen->config.vram_bytes = 2 * spr_vram_bytes(file, screen->config.boundary);
    screen_start(screen);
    SprSheet *first = screen_load(screen, file), *second = screen_load(screen, file), third;
    assert_int_equal(spr_load(&screen->stage, &third, file), SPR_ERROR_VRAM);
    assert_int_equal(spr_load(&screen->stage, first, file), SPR_ERROR_ARGUMENT);
    for (int i = 0; i < 3; i++) screen_add(screen, first, 0, 0);
    SprCharacter *survivor = screen_add(screen, second, 0, 20);
    assert_int_equal(spr_add(second, survivor), SPR_ERROR_ARGUMENT);
    spr_unload(first);
    assert_int_equal(spr_load(&screen->stage, &third, file), SPR_OK);
    assert_int_equal(color_at(screen_show(screen), 0, 20), COLOR_RED);
    assert_int_equal(screen->stage.entries_used, 2);
}

static void tiles_stay_where_the_boundary_reaches(void **state) {
    Screen *screen = screen_create(*state);
    screen->config.boundary = 32;
    screen->config.vram_offset = 32 * 1024 - 64;
    screen_start(screen);
    SprSheet sheet;
    assert_int_equal(spr_load(&screen->stage, &sheet, two_squares(*state)), SPR_ERROR_VRAM);
}

static void a_wrong_configuration_is_refused(void **state) {
    Screen *screen = screen_create(*state);
    SprConfig config;
    int *fields[] = {&config.first_entry,   &config.entry_count, &config.first_matrix,
                     &config.matrix_count,  &config.first_color, &config.color_count,
                     &config.boundary,      &config.dma_channel, &config.first_ext_slot,
                     &config.ext_slot_count};
    for (int i = 0; i < 2 * COUNT_OF(fields); i++) {
        config = screen->config;
        *fields[i / 2] = i % 2 ? -2 : 257;
        assert_int_equal(spr_stage_init(&screen->stage, &config), SPR_ERROR_ARGUMENT);
    }
    spr_config_init(&config, SPR_SUB_SCREEN);
    assert_int_equal((uintptr_t)config.oam, 0x07000400);
    assert_int_equal((uintptr_t)config.vram, 0x06600000);
    assert_int_equal((uintptr_t)config.palette, 0x05000600);
}

/* A still blue square, and a part that is red, red again but moved, green, then twice the size. */
static const SprFile *streamed_file(Arena *arena) {
    Packed packed = squares(arena, 8);
    packed.streamed = true;
    packed.stream_bytes = 384;
    PackedPart parts[] = {plain_part(0, 0, 0), plain_part(2, 20, 0)};
    PackedFrame *frames = add_animation(arena, &packed, 4, ENDING_LOOP, parts, 2)->frames;
    frames[1].parts[0].y = SUBPIXELS;
    frames[2].parts[0].picture = 1;
    frames[3].parts[0].picture = add_picture(arena, &packed, 16, 16, RED);
    return opened(arena, &packed);
}

static void streaming_copies_only_what_changed(void **state) {
    static const unsigned uploads[] = {128, 0, 64, 256 + 64, 64, 0, 64, 256};
    Screen *screen = screen_create(*state);
    screen_add(screen, screen_load(screen, streamed_file(*state)), 0, 0);
    for (int frame = 0; frame < COUNT_OF(uploads); frame++) {
        uint32_t before[96];
        memcpy(before, screen->memory.vram, sizeof before);
        spr_update(&screen->stage);
        assert_memory_equal(before, screen->memory.vram, sizeof before);
        Image image = screen_show(screen);
        assert_int_equal(screen->stage.uploaded, uploads[frame]);
        assert_int_equal(color_at(image, 2, 2), frame % 4 == 2 ? COLOR_GREEN : COLOR_RED);
        assert_int_equal(color_at(image, 22, 2), COLOR_BLUE);
    }
}

static void streamed_characters_each_take_vram(void **state) {
    Screen *screen = screen_create(*state);
    screen->config.vram_bytes = 2 * 384;
    screen_start(screen);
    SprSheet *sheet = screen_load(screen, streamed_file(*state));
    SprCharacter *away = screen_add(screen, sheet, -100, 0),
                 *near = screen_add(screen, sheet, 0, 0);
    SprCharacter *third = NEW(*state, SprCharacter);
    assert_int_equal(spr_add(sheet, third), SPR_ERROR_VRAM);
    screen_show(screen);
    assert_int_equal(screen->stage.uploaded, 128);
    away->x = 100;
    assert_int_equal(color_at(screen_show(screen), 100, 0), COLOR_RED);
    spr_remove(near);
    assert_int_equal(spr_add(sheet, third), SPR_OK);
}

static void order_sorts_within_a_list_and_not_who_is_left_out(void **state) {
    Screen *screen = screen_create(*state);
    screen->config.entry_count = 4;
    screen_start(screen);
    SprSheet *sheet = screen_load(screen, two_squares(*state));
    SprCharacter *hero = screen_add(screen, sheet, 8, 0), *orc = screen_add(screen, sheet, 0, 0);
    SprCharacter *last = screen_add(screen, sheet, 8, 0);
    last->order = INT32_MAX;
    assert_int_equal(color_at(screen_show(screen), 9, 0), COLOR_RED);
    hero->order = INT32_MIN;
    assert_int_equal(color_at(screen_show(screen), 9, 0), COLOR_GREEN);
    assert_true(!hero->left_out && !orc->left_out && last->left_out);
    hero->depth = SPR_DEPTH_FRONT;
    assert_int_equal(color_at(screen_show(screen), 9, 0), COLOR_RED);
}

static void a_hidden_limb_takes_no_entry_and_a_ghost_blends(void **state) {
    Screen *screen = screen_create(*state);
    SprCharacter *hero = screen_add(screen, screen_load(screen, two_squares(*state)), 0, 0);
    hero->hidden_limbs = hero->pulled = 1;
    hero->translucent = true;
    Image image = screen_show(screen);
    assert_int_equal(screen->stage.entries_used, 1);
    assert_int_equal(image.pixels[0].a, 0);
    assert_int_equal(image.pixels[5].a, BLENDED_ALPHA);
}

static void a_config_that_skipped_init_is_refused_unless_it_works(void **state) {
    Screen *screen = screen_create(*state);
    SprConfig config = {.boundary = 128};
    assert_int_equal(spr_stage_init(&screen->stage, &config), SPR_ERROR_CONFIG);
    config.oam = screen->memory.oam, config.vram = screen->memory.vram;
    config.palette = screen->memory.palette;
    assert_int_equal(spr_stage_init(&screen->stage, &config), SPR_ERROR_CONFIG);
    config.entry_count = 1, config.vram_bytes = 128, config.color_count = 16;
    assert_int_equal(spr_stage_init(&screen->stage, &config), SPR_OK);
    screen->config.entry_count = 0; /* on purpose, since it came from spr_config_init */
    screen_start(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(depth_lists_and_pulled_limbs_order_the_screen),
        ARENA_TEST(limbs_flicker_and_characters_hide),
        ARENA_TEST(objs_off_the_screen_take_no_entry),
        ARENA_TEST(the_tallest_box_never_wraps),
        ARENA_TEST(whole_characters_are_left_out_when_entries_run_out),
        ARENA_TEST(matrices_are_shared_and_given_back),
        ARENA_TEST(vram_is_shared_refused_and_reused),
        ARENA_TEST(tiles_stay_where_the_boundary_reaches),
        ARENA_TEST(a_wrong_configuration_is_refused),
        ARENA_TEST(streaming_copies_only_what_changed),
        ARENA_TEST(streamed_characters_each_take_vram),
        ARENA_TEST(order_sorts_within_a_list_and_not_who_is_left_out),
        ARENA_TEST(a_hidden_limb_takes_no_entry_and_a_ghost_blends),
        ARENA_TEST(a_config_that_skipped_init_is_refused_unless_it_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
