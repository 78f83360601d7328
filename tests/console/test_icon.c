/* How a character becomes a menu's icon. These need no emulator. */
#include "exporters/nds/nds_icon.h"
#include "tests/format/support.h"

enum { CLEAR = -1 };

static int icon_colour(const NdsIcon *icon, int x, int y) {
    return icon->indices[y][x] ? icon->palette[icon->indices[y][x]] : CLEAR;
}

static void fill(Image image, Rect area, unsigned colour) {
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++)
            image.pixels[y * image.width + x] = rgba_from_rgb555(colour);
}

static void assert_only(const NdsIcon *icon, Rect area, int colour) {
    for (int y = 0; y < ICON_SIDE; y++) {
        for (int x = 0; x < ICON_SIDE; x++) {
            bool inside = x >= area.left && x < area.right && y >= area.top && y < area.bottom;
            assert_int_equal(icon_colour(icon, x, y), inside ? colour : CLEAR);
        }
    }
}

static void a_large_picture_is_trimmed_shrunk_and_centred(void **state) {
    Image image = image_create(*state, 200, 200);
    fill(image, (Rect){7, 90, 55, 186}, COLOR_BLUE);
    NdsIcon icon = icon_from_image(*state, image);
    assert_only(&icon, (Rect){8, 0, 24, 32}, COLOR_BLUE);
}

static void a_small_picture_keeps_square_pixels_and_exact_colours(void **state) {
    enum { SIDE = 10, ZOOM = 3, MARGIN = 1 };
    Image image = image_create(*state, SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) image.pixels[i] = rgba_from_rgb555(i % 15 * 2000);
    NdsIcon icon = icon_from_image(*state, image);
    for (int y = 0; y < SIDE * ZOOM; y++)
        for (int x = 0; x < SIDE * ZOOM; x++)
            assert_int_equal(icon_colour(&icon, MARGIN + x, MARGIN + y),
                             color_at(image, x / ZOOM, y / ZOOM));
    assert_int_equal(icon_colour(&icon, 0, 0), CLEAR);
    assert_int_equal(icon_colour(&icon, ICON_SIDE - 1, ICON_SIDE - 1), CLEAR);
}

static void a_thin_line_does_not_vanish(void **state) {
    Image image = image_create(*state, 256, 1);
    fill(image, (Rect){0, 0, 256, 1}, COLOR_RED);
    NdsIcon icon = icon_from_image(*state, image);
    assert_only(&icon, (Rect){0, 16, 32, 17}, COLOR_RED);
}

static void empty_ticks_and_animations_are_passed_over(void **state) {
    Packed packed = squares(*state, 8);
    PackedPart green = plain_part(GREEN - 1, 900, -700);
    PackedAnimation *late = add_animation(*state, &packed, 4, ENDING_LOOP, &green, 1);
    late->frames[0].count = 0;
    add_animation(*state, &packed, 4, ENDING_LOOP, &green, 0);
    Playback *playback = playing(*state, encoded(*state, &packed));
    for (int animation = 0; animation < 2; animation++) {
        NdsIcon icon = icon_from_character(*state, playback, animation);
        assert_only(&icon, (Rect){0, 0, ICON_SIDE, ICON_SIDE}, COLOR_GREEN);
    }
}

static void a_character_that_draws_nothing_has_a_blank_icon(void **state) {
    Packed packed = squares(*state, 8);
    PackedPart unused = plain_part(0, 0, 0);
    add_animation(*state, &packed, 4, ENDING_LOOP, &unused, 0);
    NdsIcon icon = icon_from_character(*state, playing(*state, encoded(*state, &packed)), 0);
    assert_only(&icon, (Rect){0}, CLEAR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_large_picture_is_trimmed_shrunk_and_centred),
        ARENA_TEST(a_small_picture_keeps_square_pixels_and_exact_colours),
        ARENA_TEST(a_thin_line_does_not_vanish),
        ARENA_TEST(empty_ticks_and_animations_are_passed_over),
        ARENA_TEST(a_character_that_draws_nothing_has_a_blank_icon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
