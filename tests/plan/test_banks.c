/* 4bpp banks: which are opened, who shares them, and which texels they are made for. */
#include "studio.h"
#include "tiles/banks.h"

enum { RAMP = BANK_SIZE - 1, SIDE = 32 };

/* 15 colours along one channel, which no other family has. */
static Histogram family(Arena *arena, int number, float weight) {
    Histogram colours = {0};
    for (int i = 0; i < RAMP; i++)
        *PUSH(arena, &colours) = (Swatch){(uint16_t)(2 * i | number * 3 << 5), weight};
    return colours;
}

static void assert_has_all(const Entries *bank, Histogram colours) {
    for (int i = 0; i < colours.count; i++) {
        int distance;
        entries_nearest(bank, colours.items[i].colour, &distance);
        assert_int_equal(distance, 0);
    }
}

static void groups_of_the_same_colours_share_a_bank(void **state) {
    enum { FAMILIES = 3, GROUPS = 40 };
    Histogram groups[GROUPS];
    for (int g = 0; g < GROUPS; g++) groups[g] = family(*state, g % FAMILIES, (float)(1 + g));
    const BankChoice *choice = banks_choose(*state, groups, GROUPS, (BankRules){8, RAMP, 2});
    assert_int_equal(choice->count, FAMILIES);
    const int *again = banks_assign(*state, groups, GROUPS, choice->banks, choice->count);
    for (int g = 0; g < GROUPS; g++) {
        assert_has_all(&choice->banks[choice->choices[g]], groups[g]);
        assert_int_equal(again[g], choice->choices[g]);
    }
}

/* The first group has the most error whatever its bank, so a second bank for it gains nothing. */
static void a_group_that_cannot_be_helped_takes_one_bank(void **state) {
    Histogram groups[] = {{0}, family(*state, 1, 10), family(*state, 9, 10)};
    for (int i = 0; i < 128; i++)
        *PUSH(*state, &groups[0]) =
            (Swatch){(uint16_t)(i % 16 * 2 | i / 16 * 4 << 5 | 31 << 10), 4};
    const BankChoice *choice = banks_choose(*state, groups, 3, (BankRules){8, RAMP, 2});
    assert_int_equal(choice->count, 3);
    for (int g = 1; g < 3; g++) assert_has_all(&choice->banks[choice->choices[g]], groups[g]);
}

static void empty_groups_get_one_bank(void **state) {
    Histogram groups[2] = {{0}};
    assert_int_equal(banks_choose(*state, groups, 2, (BankRules){8, RAMP, 2})->count, 1);
}

/* A square whose right half is behind another. Returns how much a texel there counts, as a share
 * of one on the left. */
static float covered_share(Studio *studio, bool is_cover_kept, bool has_skin) {
    studio_clear(studio);
    int back = art_speckled(studio, SIDE, SIDE, 40, 1),
        front = art_solid(studio, SIDE / 2, SIDE, (Rgba){255, 0, 0, 255});
    if (has_skin) studio_skin(studio, front, art_solid(studio, 4, 4, (Rgba){0, 0, 255, 255}));
    studio_animate(studio, 4);
    for (int tick = 0; tick < 4; tick++) {
        studio_put(studio, tick, 0, back, corner_at(0, 0));
        studio_put(studio, tick, 1, front, corner_at(SIDE / 2.0F, 0));
    }
    if (is_cover_kept) studio_keep(studio, 1);
    studio->options.effort = 0; /* which merges no limbs */
    studio->options.compress = CHOICE_YES;
    studio_convert(studio);
    const Block *block = studio->conversion.packed.blocks.items;
    assert_true(block->width == SIDE && block->height == SIDE);
    const float *row = block->source.weights + SIDE * SIDE / 2;
    return row[SIDE * 3 / 4] / row[SIDE / 4];
}

static void only_what_can_never_show_counts_for_little(void **state) {
    float share = covered_share(*state, false, false);
    assert_true(share > 0 && share < 0.05F);
    assert_true(covered_share(*state, true, false) == 1);
    assert_true(covered_share(*state, false, true) == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(groups_of_the_same_colours_share_a_bank),
        ARENA_TEST(a_group_that_cannot_be_helped_takes_one_bank),
        ARENA_TEST(empty_groups_get_one_bank),
        STUDIO_TEST(only_what_can_never_show_counts_for_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
