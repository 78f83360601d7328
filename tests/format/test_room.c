/* A game that lowers SPR_CHARACTER_ROOM, linked to a player that was compiled without it. */
#define SPR_CHARACTER_ROOM 400

#include "random_packed.h"
#include "support.h"

#include <string.h>

enum { SEEDS = 24 };

static const SprFile *file_of_parts(Arena *arena, int count) {
    Packed packed = squares(arena, 8);
    PackedPart *parts = NEW_ARRAY(arena, PackedPart, count);
    for (int i = 0; i < count; i++) parts[i] = plain_part(0, i, 0);
    add_animation(arena, &packed, 1, ENDING_LOOP, parts, count);
    return opened(arena, &packed);
}

static void a_small_character_plays_what_fits_and_refuses_the_rest(void **state) {
    Screen *screen = screen_create(*state);
    SprCharacter hero;
    assert_true(sizeof hero < 1000);
    const SprFile *fitting = file_of_parts(*state, 20), *larger = file_of_parts(*state, 21);
    assert_int_equal(spr_room_bytes(fitting), SPR_CHARACTER_ROOM);
    assert_int_equal(spr_add(screen_load(screen, larger), &hero), SPR_ERROR_ROOM);
    assert_int_equal(spr_play(&hero, 0), SPR_ERROR_ARGUMENT);
    assert_int_equal(spr_add(screen_load(screen, fitting), &hero), SPR_OK);
    spr_play(&hero, 0);
    assert_int_equal(color_at(screen_show(screen), 26, 0), COLOR_RED);
}

static void play_in_least_room(Arena *arena, const SprFile *file) {
    enum { GUARD = 256 };
    size_t size = offsetof(SprCharacter, room) + spr_room_bytes(file);
    uint8_t *bytes = memset(NEW_ARRAY(arena, uint64_t, size / 8 + GUARD), UNTOUCHED, size + GUARD);
    SprCharacter *hero = (SprCharacter *)(void *)bytes;
    Screen *screen = screen_create(arena);
    SprSheet *sheet = screen_load(screen, file);
    assert_int_equal(spr_add_sized(sheet, hero, size - 4), SPR_ERROR_ROOM);
    assert_int_equal(spr_add_sized(sheet, hero, size), SPR_OK);
    for (int frame = 0; frame < 20 * file->animation_count; frame++) {
        spr_play(hero, frame / 20);
        spr_update(&screen->stage);
        spr_commit(&screen->stage);
    }
    for (int i = 0; i < GUARD; i++) assert_int_equal(bytes[size + i], UNTOUCHED);
}

static void no_file_writes_past_the_room_that_it_asks_for(void **state) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Packed packed = random_packed(*state, seed, RANDOM_SMALL);
        play_in_least_room(*state, opened(*state, &packed));
    }
    SprFile stock;
    Bytes spr = stock_file(*state);
    assert_int_equal(spr_open(&stock, spr.data, spr.size), SPR_OK);
    play_in_least_room(*state, &stock);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_small_character_plays_what_fits_and_refuses_the_rest),
        ARENA_TEST(no_file_writes_past_the_room_that_it_asks_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
