/* The measures themselves, on pictures whose scores can be worked out by hand. */
#include "playback/score.h"
#include "table.h"
#include "tests/format/support.h"

#include <math.h>

enum { WIDTH = 4 };

/* One row of opaque greys. */
static Image greys(Arena *arena, const int levels[WIDTH]) {
    Image image = image_create(arena, WIDTH, 1);
    for (int x = 0; x < WIDTH; x++) image.pixels[x] = (Rgba){levels[x], levels[x], levels[x], 255};
    return image;
}

#define GREYS(...) greys(*state, (const int[WIDTH]){__VA_ARGS__})

static void psnr_counts_both_backdrops_and_no_faint_pixel(void **state) {
    Image shown = image_create(*state, WIDTH, 1), ideal = image_create(*state, WIDTH, 1);
    ideal.pixels[0] = (Rgba){0, 0, 0, 255}; /* missing: exact over black, wholly wrong over white */
    ideal.pixels[1] = (Rgba){255, 255, 255, 8};
    Score score = {0};
    score_add(&score, shown, ideal);
    assert_float_equal(score_psnr(&score), 10 * log10(2), 1e-4);
}

static void blur_lowers_sharpness(void **state) {
    Score score = {0};
    score_add(&score, GREYS(0, 40, 80, 120), GREYS(0, 0, 120, 120));
    assert_float_equal(score_sharpness(&score), (3 * 1600.0 + 48) / (14400 + 48), 1e-4);
}

static void only_change_that_the_ideal_lacks_nearby_is_shimmer(void **state) {
    Image ideal[] = {GREYS(0, 0, 0, 0), GREYS(51, 0, 0, 0)};
    Score near = {0}, far = {0};
    score_add_step(&near, (Image[]){ideal[0], GREYS(0, 51, 0, 0)}, ideal);
    score_add_step(&far, (Image[]){ideal[0], GREYS(0, 0, 51, 0)}, ideal);
    assert_true(isinf(score_calm(&near)));
    assert_float_equal(score_calm(&far), 20, 1e-4); /* a fifth of the range, in one pixel of four */
}

static void a_fall_is_more_than_a_tenth_of_a_decibel_in_any_mark(void **state) {
    (void)state;
    Marks kept = {20, 1, 30};
    assert_false(marks_fell(kept, (Marks){19.91, 0.98, 29.91}));
    assert_false(marks_fell(kept, (Marks){25, 1.02, INFINITY}));
    assert_false(marks_fell((Marks){20, 1.3, INFINITY}, (Marks){20, 0.9, INFINITY}));
    assert_true(marks_fell(kept, (Marks){19.89, 1, 30}));
    assert_true(marks_fell(kept, (Marks){20, 0.97, 30}));
    assert_true(marks_fell(kept, (Marks){20, 1.03, 30}));
    assert_true(marks_fell(kept, (Marks){20, 1, 29.89}));
    assert_true(marks_fell(kept, (Marks){NAN, 1, 30}));
}

static void a_table_gives_back_its_rows_and_no_others(void **state) {
    Buffer table = {.arena = *state};
    table_add_heading(&table);
    table_add_row(&table, "fox", "draft", (Marks){1, 2, 3});
    table_add_row(&table, "fox", "best", (Marks){20.5, 0.75, INFINITY});
    Marks marks;
    assert_true(table_find_row(buffer_text(&table), "fox", "best", &marks));
    assert_true(marks.psnr == 20.5 && marks.sharpness == 0.75 && isinf(marks.calm));
    assert_false(table_find_row(buffer_text(&table), "ox", "best", &marks));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(psnr_counts_both_backdrops_and_no_faint_pixel),
        ARENA_TEST(blur_lowers_sharpness),
        ARENA_TEST(only_change_that_the_ideal_lacks_nearby_is_shimmer),
        cmocka_unit_test(a_fall_is_more_than_a_tenth_of_a_decibel_in_any_mark),
        ARENA_TEST(a_table_gives_back_its_rows_and_no_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
