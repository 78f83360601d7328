/* Files that were converted apart, and skins that recolour, on one screen. */
#include "support.h"

#include <string.h>

enum { YELLOW = COLOR_RED | COLOR_GREEN, WHITE = 0x7FFF };

/* One square in `color`. Skin 0 makes it yellow and skin 1 white. */
static Packed square_of(Arena *arena, int bpp, uint16_t color) {
    Packed packed = squares(arena, bpp);
    packed.colors[RED] = color;
    packed.stream_bytes = 128;
    *PUSH(arena, &packed.recolours) = (Recolour){1, RED, WHITE};
    *PUSH(arena, &packed.recolours) = (Recolour){0, RED, YELLOW};
    PackedPart part = plain_part(0, 0, 0);
    add_animation(arena, &packed, 1, ENDING_LOOP, &part, 1);
    return packed;
}

static Screen *screen_with(Arena *arena, int color_count, int ext_slot_count) {
    Screen *screen = screen_create(arena);
    screen->config.color_count = color_count;
    screen->config.ext_slot_count = ext_slot_count;
    screen_start(screen);
    return screen;
}

static SprCharacter *show(Screen *screen, Packed packed, int x) {
    return screen_add(screen, screen_load(screen, opened(screen->arena, &packed)), x, 0);
}

static SprError try_loading(Screen *screen, Packed packed) {
    return spr_load(&screen->stage, NEW(screen->arena, SprSheet), opened(screen->arena, &packed));
}

/* `screen` has room for two palettes. */
static void check_two_fit(Screen *screen, int bpp) {
    SprCharacter *first = show(screen, square_of(screen->arena, bpp, 100), 0);
    show(screen, square_of(screen->arena, bpp, 200), 10);
    SprCharacter *twin = show(screen, square_of(screen->arena, bpp, 100), 20);
    assert_int_equal(try_loading(screen, square_of(screen->arena, bpp, 300)), SPR_ERROR_PALETTE);
    spr_unload(first->sheet);
    assert_int_equal(try_loading(screen, square_of(screen->arena, bpp, 300)), SPR_ERROR_PALETTE);
    Image image = screen_show(screen);
    assert_int_equal(color_at(image, 10, 0), 200);
    assert_int_equal(color_at(image, 20, 0), 100);
    spr_unload(twin->sheet);
    show(screen, square_of(screen->arena, bpp, 300), 30);
    assert_int_equal(color_at(screen_show(screen), 30, 0), 300);
}

static void palettes_are_moved_shared_and_freed(void **state) {
    check_two_fit(screen_with(*state, 0, 2), 8);
    check_two_fit(screen_with(*state, 7, 0), 8);
    check_two_fit(screen_with(*state, 32, 0), 4);
    check_two_fit(screen_with(*state, 32, 16), 4);
}

static void a_fixed_palette_stays_in_place(void **state) {
    Packed fixed = square_of(*state, 8, 100), longer, clashing = square_of(*state, 8, 200);
    fixed.fixed_palette = clashing.fixed_palette = true;
    longer = fixed;
    longer.color_count = 10;
    Screen *screen = screen_with(*state, 256, 0);
    show(screen, fixed, 0);
    show(screen, longer, 10);
    assert_int_equal(try_loading(screen, clashing), SPR_ERROR_PALETTE);
    assert_int_equal(color_at(screen_show(screen), 10, 0), 100);
    assert_int_equal(screen->memory.palette[RED], 100);

    screen->config.first_color = screen->config.color_count = 16;
    screen_start(screen);
    assert_int_equal(try_loading(screen, fixed), SPR_ERROR_PALETTE);
}

/* `screen` has room for two palettes. */
static void check_recolouring(Screen *screen, Packed packed) {
    SprCharacter *plain = show(screen, packed, 0);
    SprCharacter *a = screen_add(screen, plain->sheet, 10, 0),
                 *b = screen_add(screen, plain->sheet, 20, 0);
    screen_show(screen);
    assert_int_equal(spr_set_skins(a, 1), SPR_OK);
    assert_int_equal(spr_set_skins(b, 1 | 4), SPR_OK);
    assert_int_equal(spr_set_skins(b, 2), SPR_ERROR_PALETTE);
    assert_int_equal(b->skins, 1 | 4);
    assert_int_equal(spr_set_skins(a, 0), SPR_OK);
    Image image = screen_show(screen);
    assert_int_equal(color_at(image, 0, 0), COLOR_RED);
    assert_int_equal(color_at(image, 10, 0), COLOR_RED);
    assert_int_equal(color_at(image, 20, 0), YELLOW);
    assert_int_equal(spr_set_skins(b, 1 | 2), SPR_OK);
    assert_int_equal(color_at(screen_show(screen), 20, 0), WHITE);
    spr_remove(b);
    assert_int_equal(spr_set_skins(a, 1), SPR_OK);
}

static void a_recolouring_skin_costs_one_palette(void **state) {
    Packed deep = square_of(*state, 8, COLOR_RED), shallow = square_of(*state, 4, COLOR_RED);
    check_recolouring(screen_with(*state, 0, 2), deep);
    deep.streamed = true;
    check_recolouring(screen_with(*state, 7, 0), deep);
    shallow.color_count = 15 * 16; /* only the bank that changes is copied */
    for (int i = 16; i < 256; i++) shallow.colors[i] = (uint16_t)i;
    check_recolouring(screen_with(*state, 256, 0), shallow);
}

static void recolouring_between_draw_and_commit_loses_no_tiles(void **state) {
    Packed packed = square_of(*state, 8, COLOR_RED);
    packed.streamed = true;
    Screen *screen = screen_with(*state, 256, 0);
    SprCharacter *hero = show(screen, packed, 0);
    spr_draw(&screen->stage);
    assert_int_equal(spr_set_skins(hero, 1), SPR_OK);
    spr_commit(&screen->stage);
    Image image = image_create(*state, 1, 1);
    obj_render(&screen->memory, (Rect){0, 0, 1, 1}, image, 0, 0);
    assert_int_equal(color_at(image, 0, 0), YELLOW);
}

static void shared_8bpp_tiles_need_extended_palettes_to_recolour(void **state) {
    Screen *screen = screen_with(*state, 256, 0);
    SprCharacter *hero = show(screen, square_of(*state, 8, COLOR_RED), 0);
    assert_int_equal(spr_set_skins(hero, 1), SPR_ERROR_EXT_PALETTES);
    assert_int_equal(spr_set_skins(hero, 4), SPR_OK);
    assert_int_equal(color_at(screen_show(screen), 0, 0), COLOR_RED);
}

static void a_skin_that_can_never_get_its_banks_is_a_warning(void **state) {
    Packed packed = square_of(*state, 4, COLOR_RED);
    packed.color_count = 256;
    Report *report = s2s_report_create();
    Playback *playback = playback_open(*state, encoded(*state, &packed), NULL, report);
    assert_int_equal(s2s_report_count(report), 1);
    assert_non_null(strstr(s2s_report_message(report, 0)->text, "fewer --colors"));
    s2s_report_destroy(report);
    Image image = playback_render(*state, playback, (Playhead){.skins = 1}, (Rect){0, 0, 1, 1});
    assert_int_equal(color_at(image, 0, 0), COLOR_RED);
}

static void the_extended_bank_is_mapped_back(void **state) {
    uint8_t *control = NEW(*state, uint8_t);
    Screen *screen = screen_create(*state);
    screen->config.ext_control = control;
    screen->config.ext_slot_count = 1;
    screen_start(screen);
    show(screen, square_of(*state, 8, COLOR_RED), 0);
    assert_int_equal(*control, 0);
    screen_show(screen);
    assert_int_equal(*control, 0x85);
}

static int mixed(int from, int to, int sixteenths) {
    int color = 0;
    for (int shift = 0; shift < 15; shift += 5)
        color |=
            ((from >> shift & 31) * (16 - sixteenths) + (to >> shift & 31) * sixteenths + 8) / 16
            << shift;
    return color;
}

static void a_tint_mixes_one_character_over_its_skins(void **state) {
    enum { OWN = 0x1A67, TINT = 0x7C13 };
    for (int kind = 0; kind < 4; kind++) { /* extended palettes, streamed, 4bpp, and fixed 4bpp */
        Screen *screen = screen_with(*state, PALETTE_ENTRIES, kind ? 0 : 3);
        Packed packed = square_of(*state, kind < 2 ? 8 : 4, OWN);
        packed.streamed = kind == 1;
        packed.fixed_palette = kind == 3;
        SprSheet *sheet = screen_load(screen, opened(*state, &packed));
        SprCharacter *hit = screen_add(screen, sheet, 0, 0);
        screen_add(screen, sheet, 10, 0);
        for (int sixteenths = SPR_FULL_TINT; sixteenths >= 0; sixteenths--) {
            assert_int_equal(spr_tint(hit, TINT, sixteenths), SPR_OK);
            assert_int_equal(spr_set_skins(hit, sixteenths / 2 % 2), SPR_OK);
            Image image = screen_show(screen);
            assert_int_equal(color_at(image, 0, 0),
                             mixed(hit->skins ? YELLOW : OWN, TINT, sixteenths));
            assert_int_equal(color_at(image, 10, 0), OWN);
        }
    }
}

static void a_tint_without_room_changes_nothing(void **state) {
    Screen *screen = screen_with(*state, 0, 2);
    Packed packed = square_of(*state, 8, 100);
    SprSheet *sheet = screen_load(screen, opened(*state, &packed));
    SprCharacter *first = screen_add(screen, sheet, 0, 0),
                 *second = screen_add(screen, sheet, 10, 0);
    assert_int_equal(spr_tint(first, WHITE, SPR_FULL_TINT), SPR_OK);
    assert_int_equal(spr_tint(second, YELLOW, SPR_FULL_TINT), SPR_ERROR_PALETTE);
    assert_int_equal(color_at(screen_show(screen), 10, 0), 100);
    assert_int_equal(spr_tint(second, WHITE, SPR_FULL_TINT), SPR_OK); /* shared */
    assert_int_equal(spr_tint(second, WHITE, 1), SPR_ERROR_PALETTE);
    assert_int_equal(spr_set_skins(second, 1), SPR_ERROR_PALETTE);
    assert_int_equal(spr_tint(second, WHITE, SPR_FULL_TINT + 1), SPR_ERROR_ARGUMENT);
    spr_remove(first);
    assert_int_equal(color_at(screen_show(screen), 10, 0), WHITE);
    assert_int_equal(spr_tint(second, 0, 0), SPR_OK);
    assert_int_equal(try_loading(screen, square_of(*state, 8, 200)), SPR_OK);

    SprCharacter *resident = show(screen_with(*state, PALETTE_ENTRIES, 0), packed, 0);
    assert_int_equal(spr_tint(resident, WHITE, 1), SPR_ERROR_EXT_PALETTES);
    assert_int_equal(spr_tint(resident, WHITE, 0), SPR_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(palettes_are_moved_shared_and_freed),
        ARENA_TEST(a_fixed_palette_stays_in_place),
        ARENA_TEST(a_recolouring_skin_costs_one_palette),
        ARENA_TEST(recolouring_between_draw_and_commit_loses_no_tiles),
        ARENA_TEST(shared_8bpp_tiles_need_extended_palettes_to_recolour),
        ARENA_TEST(a_skin_that_can_never_get_its_banks_is_a_warning),
        ARENA_TEST(the_extended_bank_is_mapped_back),
        ARENA_TEST(a_tint_mixes_one_character_over_its_skins),
        ARENA_TEST(a_tint_without_room_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
