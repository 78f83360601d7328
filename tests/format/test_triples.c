/* TRIPLE: three small steps in two words. */
#include "random_packed.h"
#include "support.h"

#include <string.h>

enum { PARTS = 20, TICKS = 40, PICTURES = 600, LARGEST_CHANGE = 255 };

static const Rect view = {-64, -64, 192, 128};

/* Parts that wander. Most steps are small, and some are just within or just past the limits. */
static Packed swarm(Arena *arena) {
    Packed packed = squares(arena, 4);
    packed.streamed = true;
    packed.stream_bytes = 64 * KB;
    while (packed.pictures.count < PICTURES)
        add_picture(arena, &packed, 8, 8, RED + packed.pictures.count % 3);
    PackedPart parts[PARTS];
    for (int i = 0; i < PARTS; i++) parts[i] = plain_part(PICTURES / 2, i % 5 * 24, i / 5 * 24);
    PackedAnimation *animation = add_animation(arena, &packed, TICKS, ENDING_LOOP, parts, PARTS);
    static const int changes[] = {0, 1, -1, 2, -7, 40, LARGEST_CHANGE, -LARGEST_CHANGE - 1, 256};
    uint64_t random = 1;
    for (int tick = 1; tick < TICKS; tick++) {
        for (PackedPart *part = parts; part < parts + PARTS; part++) {
            if (!random_between(&random, 0, 3)) continue;
            int change = changes[random_between(&random, 0, COUNT_OF(changes) - 1)];
            part->picture = clamp_int(part->picture + change, 0, PICTURES - 1);
            part->x += SUBPIXELS * random_between(&random, -4, 4);
            part->y += SUBPIXELS * random_between(&random, -4, 3);
        }
        animation->frames[tick].parts = arena_copy(arena, parts, PARTS, sizeof *parts);
    }
    compress_exactly(arena, &packed);
    return packed;
}

static void they_show_the_same_in_fewer_words(void **state) {
    Packed packed = swarm(*state);
    Bytes with = encoded(*state, &packed);
    packed.has_triples = false;
    Bytes without = encoded(*state, &packed);
    assert_true(without.size - with.size > 4 * PARTS * TICKS / 10);
    Playback *first = playing(*state, with), *second = playing(*state, without);
    for (Playhead at = {0}; at.tick < TICKS; at.tick++)
        assert_same_image(playback_render(*state, first, at, view),
                          playback_render(*state, second, at, view));
}

/* Slots 0 and 1 show RED, and then tick 1 is a triple, written over two moves. */
static Image after_triple(Arena *arena, bool compressed, int slot, int change) {
    Packed packed = squares(arena, 4);
    packed.streamed = true;
    packed.stream_bytes = 64 * KB;
    PackedPart parts[] = {plain_part(0, 0, 0), plain_part(0, 16, 0)},
               moved[] = {plain_part(0, 1, 0), plain_part(0, 17, 0)};
    add_animation(arena, &packed, 2, ENDING_DONE, parts, 2)->frames[1].parts = moved;
    if (compressed) compress_exactly(arena, &packed);
    Bytes spr = encoded(arena, &packed);
    Buffer triple = {.arena = arena};
    COMMAND(&triple, SPR_OP_TRIPLE, slot, change, 0, 0, 0, 1, 0, 0, 3, 1, 0, 0);
    memcpy((uint8_t *)spr.data + spr.size - 16, triple.data, triple.size);
    return playback_render(arena, playing(arena, spr), (Playhead){.tick = 1}, (Rect){0, 0, 32, 8});
}

static void assert_colors(Image shown, int first, int second) {
    assert_int_equal(color_at(shown, 0, 0), first);
    assert_int_equal(color_at(shown, 16, 0), second);
}

static void one_stops_at_a_slot_or_picture_that_is_not_there(void **state) {
    assert_colors(after_triple(*state, true, 0, 2), COLOR_BLUE, COLOR_GREEN);
    assert_colors(after_triple(*state, true, 1, 2), COLOR_RED, COLOR_BLUE);
    assert_colors(after_triple(*state, true, 0, 3), COLOR_RED, COLOR_RED);
    assert_colors(after_triple(*state, true, 0, -1), COLOR_RED, COLOR_RED);
}

static void a_file_of_version_1_skips_it(void **state) {
    assert_colors(after_triple(*state, false, 0, 2), COLOR_RED, COLOR_RED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(they_show_the_same_in_fewer_words),
        ARENA_TEST(one_stops_at_a_slot_or_picture_that_is_not_there),
        ARENA_TEST(a_file_of_version_1_skips_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
