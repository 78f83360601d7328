/* Cutting a character into libgeds' limbs: the same pixels, under the engine's rules. */
#include "figures.h"

#include "targets/geds/limbs/layout.h"
#include "targets/geds/limbs/limbs.h"
#include "targets/geds/limbs/sizes.h"

static const Rect VIEW = {-128, -128, 128, 128};

static void check_frame_rules(const Packed *stock, PackedFrame frame) {
    unsigned seen = 0;
    int falls = 0;
    for (int i = 0; i < frame.count; i++) {
        int limb = frame.parts[i].stock_limb;
        const PackedLook *look = &stock->pictures.items[frame.parts[i].picture].looks[0];
        assert_in_range(limb, 0, stock->stock.count - 1);
        assert_false(seen >> limb & 1);
        assert_int_equal(look->piece_count, 1);
        assert_int_equal(stock->blocks.items[look->pieces->block].width, stock->stock.width[limb]);
        assert_int_equal(stock->blocks.items[look->pieces->block].height,
                         stock->stock.height[limb]);
        seen |= 1U << limb;
        falls += i && limb < frame.parts[i - 1].stock_limb;
    }
    assert_in_range(falls, 0, 1);
}

static void check_page(Arena *arena, const Packed *stock, const PackedAnimation *animation,
                       int limb) {
    int size = stock_size_of(stock->stock.width[limb], stock->stock.height[limb]), blocks = 0;
    bool *seen = NEW_ARRAY(arena, bool, stock->pictures.count + 1);
    assert_true(size >= 0);
    for (int tick = 0; tick < animation->track.tick_count; tick++) {
        int shown = stock->pictures.count;
        for (int i = 0; i < animation->frames[tick].count; i++)
            if (animation->frames[tick].parts[i].stock_limb == limb)
                shown = animation->frames[tick].parts[i].picture;
        blocks += !seen[shown];
        seen[shown] = true;
    }
    assert_in_range(blocks, 1, stock_page_blocks(size));
}

static void check_stock(Studio *studio, const Packed *stock) {
    Arena *scratch = arena_child(studio->arena);
    assert_in_range(stock->stock.count, 1, STOCK_MAX_LIMBS);
    assert_in_range(stock_lay_tiles(scratch, stock).count, 1, STOCK_MAX_TILES);
    for (int a = 0; a < stock->animations.count; a++) {
        const PackedAnimation *got = &stock->animations.items[a];
        const PackedAnimation *wanted = &studio->baked.animations.items[a];
        for (int tick = 0; tick < wanted->track.tick_count; tick++) {
            check_frame_rules(stock, got->frames[tick]);
            assert_memory_equal(draw_frame(scratch, stock, got->frames[tick], VIEW),
                                draw_frame(scratch, &studio->baked, wanted->frames[tick], VIEW),
                                rect_width(VIEW) * rect_height(VIEW));
        }
        for (int limb = 0; limb < stock->stock.count; limb++) check_page(scratch, stock, got, limb);
    }
    arena_destroy(scratch);
}

static Packed assigned(Studio *studio) {
    Packed stock;
    StockFailure why;
    assert_true(stock_assign_at_most(studio->arena, &studio->baked, STOCK_MAX_LIMBS, &stock, &why));
    check_stock(studio, &stock);
    return stock;
}

static StockFailure refused(Studio *studio, StockLimit limit) {
    Packed stock;
    StockFailure why;
    assert_false(
        stock_assign_at_most(studio->arena, &studio->baked, STOCK_MAX_LIMBS, &stock, &why));
    assert_int_equal(why.limit, limit);
    assert_true(why.ratio > 1);
    return why;
}

static int tiles_of(Studio *studio, Packed stock) {
    return stock_lay_tiles(studio->arena, &stock).count;
}

static void add_random_hold(Studio *studio, int most_parts) {
    PackedPart parts[16];
    int count = studio_random(studio, 0, most_parts);
    for (int i = 0; i < count; i++) {
        parts[i] = part_at(studio_random(studio, 0, studio->baked.pictures.count - 1),
                           studio_random(studio, -12, 12), studio_random(studio, -12, 12));
        parts[i].flip_x = studio_random(studio, 0, 1);
        parts[i].flip_y = !studio_random(studio, 0, 3);
        parts[i].kept = studio_random(studio, -3, studio->baked.vocabulary.kept.count - 1);
        parts[i].kept = max_int(parts[i].kept, -1);
    }
    add_hold(studio, studio_random(studio, 2, 3), parts, count);
}

static void random_characters_keep_their_pixels(void **state) {
    Studio *studio = *state;
    const Packed blank = studio->baked;
    for (int round = 0; round < 45; round++) {
        studio->baked = blank;
        for (int i = 0; i < round % 3; i++)
            *PUSH(studio->arena, &studio->baked.vocabulary.kept) = "k";
        for (int i = 0; i < 5; i++)
            add_blob(studio, studio_random(studio, 1, 24), studio_random(studio, 1, 24));
        for (int a = 0; a < 2; a++) {
            add_animation(studio, "a", ENDING_LOOP);
            for (int i = 0; i < 4; i++) add_random_hold(studio, 1 + round / 3);
        }
        assigned(studio);
    }
}

/* 40 ellipses of 32x44 have the area of 691 tiles, and their bounds would take 960. */
static void long_animations_are_spread_over_the_pages(void **state) {
    add_flip_book(*state, "idle", 40, 32, 44);
    assert_in_range(tiles_of(*state, assigned(*state)), 691, 900);
}

static void a_small_character_is_one_limb_of_the_smallest_size(void **state) {
    add_flip_book(*state, "spin", 96, 14, 7);
    Packed stock = assigned(*state);
    assert_int_equal(stock.stock.count, 1);
    assert_int_equal(stock.stock.width[0], 16);
    assert_int_equal(stock.stock.height[0], 8);
}

static void one_limb_holds_pieces_that_do_not_touch(void **state) {
    int dot = add_blob(*state, 3, 3);
    add_animation(*state, "sparks", ENDING_LOOP);
    add_hold(*state, 2, (PackedPart[]){part_at(dot, 29, 0), part_at(dot, 0, 29)}, 2);
    assert_int_equal(assigned(*state).stock.count, 1);
}

static void a_full_page_takes_more_limbs_unless_one_is_demanded(void **state) {
    Studio *studio = *state;
    add_flip_book(studio, "short", 12, 30, 30);
    add_flip_book(studio, "long", 15, 30, 30);
    assert_true(assigned(studio).stock.count > 1);
    Packed stock;
    StockFailure why;
    assert_false(stock_assign_at_most(studio->arena, &studio->baked, 1, &stock, &why));
    assert_int_equal(why.limit, STOCK_OVER_PAGES);
    assert_int_equal(why.animation, 1);
    assert_int_equal(why.tick, 24);
    assert_float_equal(why.ratio, 15.0 / 12, 1e-6);
}

static void flipped_and_moved_frames_cost_no_tiles(void **state) {
    Studio *studio = *state;
    add_flip_book(studio, "right", 6, 40, 40);
    int tiles = tiles_of(studio, assigned(studio));
    add_animation(studio, "left", ENDING_LOOP);
    for (int i = 0; i < 6; i++) {
        PackedPart part = part_at(i, 3 * i, -i);
        part.flip_x = true;
        add_hold(studio, 2, &part, 1);
    }
    assert_int_equal(tiles_of(studio, assigned(studio)), tiles);
}

static void what_stands_still_is_stored_once(void **state) {
    Studio *studio = *state;
    PackedPart parts[STOCK_MAX_LIMBS + 1]; /* too many to stay apart */
    for (int i = 1; i < COUNT_OF(parts); i++) parts[i] = part_at(0, 0, 0);
    add_blob(studio, 36, 44);
    add_animation(studio, "blink", ENDING_LOOP);
    for (int i = 0; i < 20; i++) {
        parts[0] = part_at(add_blob(studio, 4, 4), 14, 4);
        add_hold(studio, 2, parts, COUNT_OF(parts));
    }
    assert_true(tiles_of(studio, assigned(studio)) < 20 * 8);
}

static void a_kept_limb_has_limbs_of_its_own_at_any_depth(void **state) {
    Studio *studio = *state;
    *PUSH(studio->arena, &studio->baked.vocabulary.kept) = "sword";
    PackedPart body = part_at(add_blob(studio, 30, 40), 0, 0);
    PackedPart sword = part_at(add_blob(studio, 24, 6), 10, 20);
    sword.kept = 0;
    add_animation(studio, "swing", ENDING_DONE);
    add_hold(studio, 2, (PackedPart[]){sword, body}, 2);
    add_hold(studio, 2, (PackedPart[]){body, sword}, 2);
    add_hold(studio, 2, &body, 1);
    Packed stock = assigned(studio);
    unsigned limbs[2] = {0, 0};
    for (int tick = 0; tick < 6; tick++) {
        PackedFrame frame = stock.animations.items[0].frames[tick];
        for (int i = 0; i < frame.count; i++)
            limbs[frame.parts[i].kept + 1] |= 1U << frame.parts[i].stock_limb;
    }
    assert_true(limbs[0] && limbs[1] && !(limbs[0] & limbs[1]));
}

static void kept_limbs_may_trade_places_around_the_body(void **state) {
    Studio *studio = *state;
    PackedPart parts[5];
    for (int i = 0; i < COUNT_OF(parts); i++)
        parts[i] = part_at(add_blob(studio, 14, 14), 3 * i, 0);
    for (int k = 0; k < 2; k++) *PUSH(studio->arena, &studio->baked.vocabulary.kept) = "hand";
    parts[1].kept = 0;
    parts[3].kept = 1;
    add_animation(studio, "juggle", ENDING_LOOP);
    add_hold(studio, 4, parts, 5);
    add_hold(studio, 2, (PackedPart[]){parts[0], parts[3], parts[2], parts[1], parts[4]}, 5);
    stock_file(studio);
    assigned(studio);
    assert_int_equal(s2s_report_count(studio->report), 2);
    for (size_t i = 0; i < 2; i++)
        assert_contains(s2s_report_message(studio->report, i)->text, "it is libgeds limb");
}

static void a_budget_of_fewer_limbs_is_kept(void **state) {
    Studio *studio = *state;
    Packed stock;
    StockFailure why;
    add_flip_book(studio, "idle", 8, 32, 44);
    assert_true(stock_assign_at_most(studio->arena, &studio->baked, 3, &stock, &why));
    check_stock(studio, &stock);
    assert_in_range(stock.stock.count, 2, 3);
}

static void the_largest_character_uses_the_largest_blocks(void **state) {
    add_flip_book(*state, "giant", 4, 96, 128);
    assert_int_equal(assigned(*state).stock.width[0], 32);
}

static void too_many_tiles_are_estimated(void **state) {
    for (int a = 0; a < 4; a++) add_flip_book(*state, "a", 30, 32, 44);
    assert_in_range(refused(*state, STOCK_OVER_TILES).ratio * STOCK_MAX_TILES, 3 * 691, 3 * 960);
}

static void too_large_a_frame_is_named(void **state) {
    add_flip_book(*state, "small", 2, 20, 20);
    add_flip_book(*state, "grow", 1, 20, 20);
    PackedPart huge = part_at(add_blob(*state, 128, 128), -64, -64);
    add_hold(*state, 2, &huge, 1);
    StockFailure why = refused(*state, STOCK_OVER_LIMBS);
    assert_int_equal(why.animation, 1);
    assert_int_equal(why.tick, 2);
}

static void too_long_a_journey_is_named(void **state) {
    add_flip_book(*state, "leap", 1, 8, 8);
    PackedPart far = part_at(0, 300, 0);
    add_hold(*state, 2, &far, 1);
    assert_int_equal(refused(*state, STOCK_OVER_REACH).animation, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(random_characters_keep_their_pixels),
        STUDIO_TEST(long_animations_are_spread_over_the_pages),
        STUDIO_TEST(a_small_character_is_one_limb_of_the_smallest_size),
        STUDIO_TEST(one_limb_holds_pieces_that_do_not_touch),
        STUDIO_TEST(a_full_page_takes_more_limbs_unless_one_is_demanded),
        STUDIO_TEST(flipped_and_moved_frames_cost_no_tiles),
        STUDIO_TEST(what_stands_still_is_stored_once),
        STUDIO_TEST(a_kept_limb_has_limbs_of_its_own_at_any_depth),
        STUDIO_TEST(kept_limbs_may_trade_places_around_the_body),
        STUDIO_TEST(a_budget_of_fewer_limbs_is_kept),
        STUDIO_TEST(the_largest_character_uses_the_largest_blocks),
        STUDIO_TEST(too_many_tiles_are_estimated),
        STUDIO_TEST(too_large_a_frame_is_named),
        STUDIO_TEST(too_long_a_journey_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
