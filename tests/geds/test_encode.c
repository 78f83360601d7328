/* Stock files and scripts: only what libgeds knows, and the same pictures in our player. */
#include "figures.h"

#include "base/file.h"
#include "format/words.h"
#include "playback/playback.h"
#include "targets/geds/geds.h"
#include "targets/geds/limbs/sizes.h"

#include <stdlib.h>
#include <string.h>

static const Rect VIEW = {-64, -64, 224, 64};

static void check_words(const Chunk *chunk) {
    WordWalk walk = {.chunk = chunk};
    uint32_t last = 0;
    while (words_next(&walk)) {
        last = walk.command.word >> 24;
        assert_true(last <= SPR_OP_POP || (last >= SPR_OP_LIMBS && last <= SPR_OP_ORIGIN) ||
                    (last >= SPR_OP_SPRNO && last <= SPR_OP_PULL));
        if (last == SPR_OP_DELAY) assert_in_range(walk.command.word & 0xFFFFFF, 1, 255);
    }
    assert_true(last == SPR_OP_DONE || last == SPR_OP_LOOP || last == SPR_OP_POP);
}

static void check_only_stock(Studio *studio, Bytes spr) {
    ChunkFile file;
    size_t extra = 0;
    assert_true(chunks_try_read(studio->arena, spr, &file));
    assert_int_equal(file.stray.size, 0);
    for (const Chunk *chunk = file.chunks.items; chunk < file.chunks.items + file.chunks.count;
         chunk++) {
        assert_null(chunk->flaw);
        assert_int_equal(chunk->offset % 4, 0);
        if (chunk->kind == CHUNK_OTHER || chunk->kind == CHUNK_NAMES) extra += chunk->payload.size;
        if (chunk->kind == CHUNK_ANIMATION) check_words(chunk);
        if (chunk->kind != CHUNK_PAGE) continue;
        int size = stock_size_of(chunk->width * 8, chunk->height * 8);
        assert_true(size >= 0);
        assert_in_range(chunk->count, 1, stock_page_blocks(size));
    }
    assert_in_range(extra, 1, 1024);
}

static void check_tick(Studio *studio, Playback *playback, int animation, int tick) {
    const Packed *baked = &studio->baked;
    const PackedAnimation *source = &baked->animations.items[animation];
    Arena *scratch = arena_child(studio->arena);
    uint8_t *indices =
        draw_frame(scratch, baked, source->frames[tick % source->track.tick_count], VIEW);
    Image got =
        playback_render(scratch, playback, (Playhead){.animation = animation, .tick = tick}, VIEW);
    for (int i = 0; i < got.width * got.height; i++)
        if (indices[i] ? got.pixels[i].a != 255 ||
                             rgb555_from_rgba(got.pixels[i]) != baked->colors[indices[i]]
                       : got.pixels[i].a != 0)
            fail_msg("animation %d, tick %d: pixel %d is wrong", animation, tick, i);
    arena_destroy(scratch);
}

/* Plays a loop into its second lap. */
static Playback *check_plays(Studio *studio, Bytes spr) {
    check_only_stock(studio, spr);
    Playback *playback = playback_open(studio->arena, spr, "test.spr", studio->report);
    assert_non_null(playback);
    for (int a = 0; a < studio->baked.animations.count; a++) {
        const Track *track = &studio->baked.animations.items[a].track;
        assert_int_equal(playback_info(playback)->animations[a].ticks,
                         max_int(track->tick_count, 2));
        assert_int_equal(playback_info(playback)->animations[a].ending, track->ending);
        for (int tick = 0; tick < track->tick_count + (track->ending == ENDING_LOOP ? 3 : 0);
             tick++)
            check_tick(studio, playback, a, tick);
    }
    return playback;
}

static const char *script_of(Studio *studio) {
    Bytes script = {0};
    return encode_geds_script(studio->arena, stock_file(studio), "out/imp.spr", &script,
                              studio->report)
               ? (const char *)script.data
               : NULL;
}

/* The character of stock-1.0.spr, which must stay as it is. */
static void add_swordsman(Studio *studio) {
    *PUSH(studio->arena, &studio->baked.vocabulary.kept) = "sword";
    PackedPart body = part_at(add_blob(studio, 18, 28), -9, -28);
    PackedPart sword = part_at(add_blob(studio, 20, 5), 2, -16);
    sword.kept = 0;
    add_animation(studio, "swing", ENDING_LOOP);
    add_hold(studio, 2, (PackedPart[]){sword, body}, 2);
    sword.flip_x = sword.flip_y = true;
    add_hold(studio, 5, (PackedPart[]){body, sword}, 2);
    add_animation(studio, "vanish", ENDING_DONE);
    add_hold(studio, 3, &body, 1);
    add_hold(studio, 2, NULL, 0);
    add_animation(studio, "turn", ENDING_POP);
    add_hold(studio, 2, &sword, 1);
}

static void flips_depth_and_absence_play(void **state) {
    Studio *studio = *state;
    add_swordsman(studio);
    Playback *playback = check_plays(studio, stock_file(studio));
    assert_string_equal(playback_info(playback)->animations[1].name, "vanish");
    Rect body = playback_tick(studio->arena, playback, (Playhead){0}).body;
    assert_memory_equal(&body, &studio->baked.animations.items[0].track.body, sizeof body);
    assert_reported(studio->report, S2S_NOTE, "limb \"sword\": it is libgeds limb");
}

static void the_kept_sample_still_plays(void **state) {
    Studio *studio = *state;
    Bytes spr;
    const char *path = arena_printf(studio->arena, "%s/tests/geds/samples/stock-1.0.spr",
                                    getenv("SCML2SPR_SOURCE"));
    assert_true(file_read(studio->arena, path, SPR_FILE_LIMIT, &spr, studio->report));
    add_swordsman(studio);
    check_plays(studio, spr);
}

static void a_full_file_plays(void **state) {
    add_flip_book(*state, "idle", 30, 32, 44);
    add_flip_book(*state, "duck", 14, 40, 25);
    check_plays(*state, stock_file(*state));
}

static void holds_of_any_length_keep_it(void **state) {
    PackedPart dots[] = {part_at(add_blob(*state, 4, 4), 0, 0), part_at(0, 1, 0)};
    const int lengths[] = {1, 256, 257, 513};
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        add_animation(*state, "wait", ENDING_LOOP);
        add_hold(*state, lengths[i], &dots[0], 1);
        if (i) add_hold(*state, 2, &dots[1], 1);
    }
    check_plays(*state, stock_file(*state));
}

static void the_origin_brings_far_sprites_within_reach(void **state) {
    Studio *studio = *state;
    add_flip_book(studio, "throw", 1, 8, 8);
    add_hold(studio, 2, (PackedPart[]){part_at(0, 200, 0)}, 1);
    check_plays(studio, stock_file(studio));
    assert_reported(studio->report, S2S_WARNING, "the collision box does not fit");
    add_animation(studio, "back", ENDING_DONE);
    add_hold(studio, 2, (PackedPart[]){part_at(0, -100, 0)}, 1);
    assert_null(script_of(studio));
    assert_reported(studio->report, S2S_ERROR, "a script can say -128 to 127");
}

static void a_lap_moves_as_far_as_its_ticks_do(void **state) {
    Studio *studio = *state;
    add_flip_book(studio, "run", 3, 10, 10);
    add_hold(studio, 21, (PackedPart[]){part_at(0, 0, 0)}, 1);
    Track *track = &studio->baked.animations.items[0].track;
    track->moves = true;
    for (int tick = 0; tick < 27; tick++) track->ticks[tick].move_x = tick < 2 ? 100 : 1;
    track->ticks[3].move_y = -5;
    Playback *playback = check_plays(studio, stock_file(studio));
    PlaybackTick gliding = playback_tick(studio->arena, playback, (Playhead){.tick = 8});
    PlaybackTick first = playback_tick(studio->arena, playback, (Playhead){.tick = 26});
    PlaybackTick second = playback_tick(studio->arena, playback, (Playhead){.tick = 53});
    assert_int_equal(gliding.track.move_x, 2);
    assert_int_equal(second.travel_x - first.travel_x, 225);
    assert_int_equal(second.travel_y - first.travel_y, -5);
}

static void what_cannot_be_said_is_reported(void **state) {
    Studio *studio = *state;
    add_flip_book(studio, "walk", 2, 10, 10);
    *PUSH(studio->arena, &studio->baked.vocabulary.events) = "step";
    *PUSH(studio->arena, &studio->baked.vocabulary.boxes) = "blade";
    studio->baked.animations.items[0].track.moves = true;
    studio->baked.animations.items[0].track.carry_x = -16384;
    check_plays(studio, stock_file(studio));
    assert_reported(studio->report, S2S_WARNING, "events, so these are left out: \"step\"");
    assert_reported(studio->report, S2S_WARNING, "hit boxes, so these are left out: \"blade\"");
    assert_reported(studio->report, S2S_WARNING, "off by 25,0 hundredths");
}

static void names_stay_within_a_kilobyte(void **state) {
    Studio *studio = *state;
    for (int a = 0; a < 65; a++)
        add_flip_book(studio, arena_printf(studio->arena, "a rather long name, number %d", a), 1, 4,
                      4);
    Playback *playback = check_plays(studio, stock_file(studio));
    assert_string_equal(playback_info(playback)->animations[1].name, "a rather lon~1");
    assert_string_equal(playback_info(playback)->animations[64].name, "a rather lo~64");
    assert_reported(studio->report, S2S_WARNING, "1024 bytes for names");
    assert_null(script_of(studio));
    assert_reported(studio->report, S2S_ERROR, "a script holds 64 animations");
}

static void a_script_says_what_the_file_does(void **state) {
    Studio *studio = *state;
    PackedPart part = part_at(add_blob(studio, 16, 16), -8, -16);
    Track *track = &add_animation(studio, "walk\n}", ENDING_LOOP)->track;
    add_hold(studio, 4, &part, 1);
    part.flip_x = true;
    add_hold(studio, 2, &part, 1);
    track->moves = track->free_y = true;
    track->ticks[1].move_x = track->ticks[2].move_x = 1;
    add_animation(studio, "turn", ENDING_POP)->track.body = (Rect){0, 0, 3, 4};
    add_hold(studio, 2, &part, 1);
    assert_contains(script_of(studio), "#   spr.load \"imp.spr\"\n");
    assert_contains(script_of(studio), "# \"walk }\"\nanim0 0 {\n"
                                       "  spr0 0\n  bbox -4 -6 10 12\n  move 2 *\n  delay 3\n"
                                       "  spr0 4000\n  bbox -20 -6 10 12\n  move 0 *\n  delay 1\n"
                                       "  loop\n}\nstate0 :anim0 {\n}\n\n# \"turn\"\nanim1 0 {\n"
                                       "  spr0 4000\n  bbox -20 -6 3 4\n  delay 1\n"
                                       "  done\n}\nstate1 :anim1 {\n}\n\nend\n");
    assert_reported(studio->report, S2S_WARNING, "cannot say pop");
}

static void a_script_needs_one_sprite(void **state) {
    Studio *studio = *state;
    add_flip_book(studio, "tall", 1, 20, 40);
    assert_null(script_of(studio));
    assert_reported(studio->report, S2S_ERROR, "one sprite of at most 32x32");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(flips_depth_and_absence_play),
        STUDIO_TEST(the_kept_sample_still_plays),
        STUDIO_TEST(a_full_file_plays),
        STUDIO_TEST(holds_of_any_length_keep_it),
        STUDIO_TEST(the_origin_brings_far_sprites_within_reach),
        STUDIO_TEST(a_lap_moves_as_far_as_its_ticks_do),
        STUDIO_TEST(what_cannot_be_said_is_reported),
        STUDIO_TEST(names_stay_within_a_kilobyte),
        STUDIO_TEST(a_script_says_what_the_file_does),
        STUDIO_TEST(a_script_needs_one_sprite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
