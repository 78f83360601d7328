/* Scenes that the player performs on the emulator and on this machine at once. Every frame must
 * equal the software renderer's, and also the files' previews laid over each other. */
#include "fixtures.h"
#include "picture.h"
#include "script.h"

static const FixtureStyle resident = {8, false, .seed = 1}, other = {8, false, .seed = 2},
                          streamed = {8, true, .seed = 3}, nibbles = {4, false, .seed = 4},
                          streamed_nibbles = {4, true, .seed = 5};
static const Backdrop backdrop = {.color = SCRIPT_BACKDROP};

typedef struct {
    Arena *arena;
    Script script;
    Emulator *emulator;
    ObjMemory *memory;
    Playback *previews[SCRIPT_FILES];
    Performance host;
} Show;

static Show *open_show(Arena *arena, const Script *script, const FixtureStyle *styles, int count) {
    Show *show = NEW(arena, Show);
    show->arena = arena;
    show->script = *script;
    show->script.file_count = count;
    if (!script->boundary) show->script.boundary = 128;
    SprConfig config;
    show->memory =
        host_sprites(arena, script->screen, show->script.boundary, script->ext_palettes, &config);
    performance_start(&show->host, &show->script, config);

    Bytes parts[1 + SCRIPT_FILES] = {{(const uint8_t *)&show->script, sizeof(Script)}};
    for (int i = 0; i < count; i++) {
        Bytes spr = parts[1 + i] = fixture_spr(arena, styles[i]);
        show->previews[i] = must_open(arena, spr);
        performance_load(&show->host, i, spr.data, spr.size);
    }
    assert_int_equal(show->host.error, SPR_OK);
    show->emulator = emulator_boot(arena, rom_of(arena, "SCRIPT_PROGRAM", parts, 1 + count));
    return show;
}

#define OPEN_SHOW(state, script, ...)                                                              \
    open_show(*(state), &(script), (FixtureStyle[]){__VA_ARGS__},                                  \
              COUNT_OF(((FixtureStyle[]){__VA_ARGS__})))

/* What the script has asked for so far, apart from time. */
static Controls controls_of(const Show *show, int who) {
    const SprCharacter *character = &show->host.cast[who].character;
    Controls controls = {.translucent = character->translucent,
                         .hidden_limbs = character->hidden_limbs,
                         .aims = {character->turns[0].angle}};
    for (int i = 0; i < SCRIPT_ACTIONS; i++) {
        const Action *action = &show->script.actions[i];
        if (action->verb != DO_TINT || action->who != who || action->frame >= show->host.frame)
            continue;
        controls.tint = action->value;
        controls.sixteenths = action->x;
    }
    return controls;
}

/* The tests add their cast in order, and give orders from 0 to 2. The previews reach each tick by
 * stepping forwards. */
static Image previews_of(Arena *arena, const Show *show) {
    enum { ORDERS = 3 };
    Image layer = layer_empty(arena);
    for (int rank = SPR_DEPTH_BACK * ORDERS; rank < (SPR_DEPTH_FRONT + 1) * ORDERS; rank++)
        for (int i = SCRIPT_CAST - 1; i >= 0; i--) {
            const Performer *performer = &show->host.cast[i];
            const SprCharacter *who = &performer->character;
            if (!performer->on_stage || who->left_out ||
                (int)who->depth * ORDERS + who->order != rank)
                continue;
            layer_add_preview(arena, layer, show->previews[performer->file],
                              (Playhead){who->animation, who->tick, who->skins, who->mirrored,
                                         controls_of(show, i)},
                              who->x, who->y);
        }
    return layer;
}

static bool changes_limbs(const Show *show) {
    for (int i = 0; i < SCRIPT_CAST; i++)
        if (show->host.cast[i].character.pulled || show->host.cast[i].character.flickering)
            return true;
    return false;
}

/* Checks every frame up to and including `last`. */
static void play_to(Show *show, int last) {
    for (int frame = show->host.frame; frame <= last; frame++) {
        Arena *scratch = arena_child(show->arena);
        if (frame) emulator_frame(show->emulator, 0);
        performance_frame(&show->host);
        spr_commit(&show->host.stage);
        assert_int_equal(show->host.error, SPR_OK);

        Image rendered = layer_from_memory(scratch, show->memory);
        assert_true(layer_coverage(rendered) > 0);
        assert_screen_shows(show->emulator, show->script.screen, rendered, backdrop, frame);
        if (!changes_limbs(show))
            assert_screen_shows(show->emulator, show->script.screen, previews_of(scratch, show),
                                backdrop, frame);
        arena_destroy(scratch);
    }
}

static void finish(Show *show, int last) {
    play_to(show, last);
    assert_int_equal(show->host.stage.left_out, 0);
    emulator_stop(show->emulator);
}

#define AT(when, performer, action, ...)                                                           \
    { (when), (performer), DO_##action, __VA_ARGS__ }
#define ADD(when, performer, file, at_x, at_y) AT(when, performer, ADD, (file), (at_x), (at_y))
#define SET(when, performer, action, to) AT(when, performer, action, .value = (to))
#define DRIFT(performer, by_x, by_y) AT(0, performer, DRIFT, 0, (by_x), (by_y))

/* Plain, affine and mirrored in turn, with a loop's seam in each. */
static const Script tour = {.actions = {ADD(0, 0, 0, 128, 128), SET(20, 0, PLAY, ANIM_SPIN),
                                        SET(40, 0, PLAY, ANIM_TILT), SET(48, 0, MIRROR, true),
                                        SET(66, 0, PLAY, ANIM_SHAPES)}};
enum { TOUR_END = 82 };

static void all_shapes_plain_affine_and_mirrored(void **state) {
    Show *show = OPEN_SHOW(state, tour, resident);
    play_to(show, 45);
    assert_int_equal(show->host.stage.entries_used, 12);
    assert_int_equal(show->host.stage.matrices_used, 4);
    finish(show, TOUR_END);
}

static void four_bits_a_pixel(void **state) {
    finish(OPEN_SHOW(state, tour, nibbles), TOUR_END);
}

static void streamed_tiles(void **state) {
    Show *show = OPEN_SHOW(state, tour, streamed);
    play_to(show, 0);
    assert_true(show->host.stage.uploaded > 0);
    finish(show, TOUR_END);
}

static void the_sub_screen(void **state) {
    Script script = tour;
    script.screen = SPR_SUB_SCREEN;
    script.ext_palettes = true;
    finish(OPEN_SHOW(state, script, resident), TOUR_END);
}

static void every_tile_boundary(void **state) {
    for (int boundary = 32; boundary <= 256; boundary *= 2) {
        Script script = {.boundary = boundary, .actions = {ADD(0, 0, 0, 128, 128)}};
        finish(OPEN_SHOW(state, script, boundary & 0x60 ? resident : nibbles), 3);
    }
}

/* Four characters leave by the four edges, until they are far enough to wrap round if they could.
 */
static void nothing_wraps_round_an_edge(void **state) {
    for (int animation = ANIM_SHAPES; animation <= ANIM_SPIN; animation += ANIM_SPIN) {
        Script script = {.actions = {ADD(0, 0, 0, 90, 128), ADD(0, 1, 0, 160, 128),
                                     ADD(0, 2, 0, 128, 110), ADD(0, 3, 0, 128, 140),
                                     ADD(0, 4, 0, 128, 96), DRIFT(0, -7, 0), DRIFT(1, 7, 0),
                                     DRIFT(2, 0, -5), DRIFT(3, 0, 5), SET(0, 0, PLAY, animation),
                                     SET(0, 1, PLAY, animation), SET(0, 2, PLAY, animation),
                                     SET(0, 3, PLAY, animation), SET(0, 4, PLAY, ANIM_ONCE)}};
        Show *show = OPEN_SHOW(state, script, resident);
        finish(show, 80);
        assert_int_equal(show->host.stage.entries_used, 2); /* the one that stayed */
    }
}

static void depth_lists_change_while_playing(void **state) {
    Script script = {.actions = {ADD(0, 0, 0, 120, 120), ADD(0, 1, 0, 128, 126),
                                 ADD(0, 2, 0, 136, 132), SET(0, 1, PLAY, ANIM_TILT),
                                 SET(4, 2, DEPTH, SPR_DEPTH_FRONT),
                                 SET(8, 0, DEPTH, SPR_DEPTH_BACK),
                                 SET(12, 2, DEPTH, SPR_DEPTH_BACK), SET(16, 1, REMOVE, 0)}};
    finish(OPEN_SHOW(state, script, resident), 20);
}

static void two_files_with_extended_palettes(void **state) {
    Script script = {.ext_palettes = true,
                     .actions = {ADD(0, 0, 0, 90, 110), ADD(0, 1, 1, 170, 140),
                                 ADD(5, 2, 2, 128, 150), SET(0, 1, PLAY, ANIM_SPIN)}};
    finish(OPEN_SHOW(state, script, resident, other, nibbles), 20);
}

static void three_files_rebased_into_one_palette(void **state) {
    Script script = {.actions = {ADD(0, 0, 0, 90, 110), ADD(0, 1, 1, 170, 140),
                                 ADD(5, 2, 2, 128, 150), SET(0, 1, PLAY, ANIM_SPIN)}};
    finish(OPEN_SHOW(state, script, resident, other, streamed), 20);
}

static void each_character_has_its_own_skins(void **state) {
    const FixtureStyle styles[] = {resident, streamed, nibbles, streamed_nibbles};
    for (int i = 0; i < COUNT_OF(styles); i++) {
        Script script = {.ext_palettes = i == 0,
                         .actions = {ADD(0, 0, 0, 90, 110), ADD(0, 1, 0, 170, 150),
                                     SET(2, 0, SKINS, SKIN_SHAPES), SET(4, 1, SKINS, SKIN_COLORS),
                                     SET(6, 0, SKINS, SKIN_SHAPES | SKIN_COLORS),
                                     SET(8, 0, PLAY, ANIM_TILT), SET(10, 1, SKINS, 0)}};
        finish(OPEN_SHOW(state, script, styles[i]), 12);
    }
}

static void a_character_without_room_is_left_out_whole(void **state) {
    Script script = {.entry_count = 30,
                     .actions = {ADD(0, 0, 0, 100, 110), ADD(0, 1, 0, 130, 130),
                                 ADD(0, 2, 0, 160, 150), SET(4, 0, REMOVE, 0)}};
    Show *show = OPEN_SHOW(state, script, resident);
    play_to(show, 3);
    assert_true(show->host.cast[2].character.left_out);
    finish(show, 6);
}

static unsigned shown_at(const Show *show, int x, int y) {
    return show->emulator->screens.pixels[SPR_MAIN_SCREEN][y][x];
}

static unsigned preview_at(Show *show, int file, int animation, int x, int y) {
    Image pixel = playback_render(show->arena, show->previews[file],
                                  (Playhead){.animation = animation}, (Rect){x, y, x + 1, y + 1});
    assert_int_equal(pixel.pixels[0].a, 255);
    return rgb555_from_rgba(pixel.pixels[0]);
}

/* A pot, on the front list, covers the whole of a hero: her body stays in it and her hand comes
 * out. */
static void a_kept_limb_is_pulled_forward_and_flickers(void **state) {
    enum { X = 100, Y = 100, HAND_X = 8, HAND_Y = -8, CHEST_X = -8, CHEST_Y = -24 };
    Script script = {.actions = {ADD(0, 0, 0, X, Y - 1), ADD(0, 1, 1, X, Y),
                                 SET(0, 0, PLAY, ANIM_WALK), SET(0, 1, PLAY, ANIM_ONCE),
                                 SET(0, 0, PAUSE, true), SET(0, 1, PAUSE, true),
                                 SET(0, 1, DEPTH, SPR_DEPTH_FRONT), SET(1, 0, PULL, HAND_LIMB),
                                 SET(2, 0, FLICKER, HAND_LIMB)}};
    Show *show = OPEN_SHOW(state, script, resident, other);
    unsigned hand = preview_at(show, 0, ANIM_WALK, HAND_X, HAND_Y);
    unsigned pot = preview_at(show, 1, ANIM_ONCE, HAND_X, HAND_Y);
    assert_int_not_equal(hand, pot);
    play_to(show, 0);
    assert_int_equal(shown_at(show, X + HAND_X, Y + HAND_Y), pot);
    play_to(show, 1);
    assert_int_equal(shown_at(show, X + HAND_X, Y + HAND_Y), hand);
    assert_int_equal(shown_at(show, X + CHEST_X, Y + CHEST_Y),
                     preview_at(show, 1, ANIM_ONCE, CHEST_X, CHEST_Y));
    play_to(show, 2);
    for (int frame = 3; frame < 8; frame++) {
        unsigned before = shown_at(show, X + HAND_X, Y + HAND_Y);
        play_to(show, frame);
        assert_int_equal(shown_at(show, X + HAND_X, Y + HAND_Y), before == hand ? pot : hand);
    }
    finish(show, 8);
}

static void moves_and_cues_at_any_speed(void **state) {
    enum { LAPS = 4, FRAMES = LAPS * FIXTURE_TICKS };
    Script script = {.actions = {ADD(0, 0, 0, 20, 36), ADD(0, 1, 0, 230, 80), ADD(0, 2, 0, 20, 110),
                                 ADD(0, 3, 0, 20, 170), SET(0, 0, DRIVE, 0), SET(0, 1, DRIVE, 0),
                                 SET(0, 1, MIRROR, true), SET(0, 2, DRIVE, 0),
                                 SET(0, 2, SPEED, 2 * SPR_ONE), SET(0, 3, PACE, SPR_ONE * 3 / 4),
                                 SET(0, 0, PLAY, ANIM_WALK), SET(0, 1, PLAY, ANIM_WALK),
                                 SET(0, 2, PLAY, ANIM_WALK), SET(0, 3, PLAY, ANIM_WALK)}};
    Show *show = OPEN_SHOW(state, script, resident);
    finish(show, FRAMES);
    const Performer *cast = show->host.cast;
    assert_int_equal(cast[0].character.x, 20 + LAPS * WALK_LAP_PIXELS);
    assert_int_equal(cast[1].character.x, 230 - LAPS * WALK_LAP_PIXELS);
    assert_int_equal(cast[2].character.x, 20 + 2 * LAPS * WALK_LAP_PIXELS);
    assert_in_range(cast[3].character.x, 20 + FRAMES * 3 / 4 - 2, 20 + FRAMES * 3 / 4);
    assert_int_equal(cast[0].cues, 1 + LAPS * WALK_LAP_CUES);
    assert_int_equal(cast[2].cues, 1 + 2 * LAPS * WALK_LAP_CUES);
}

static void pop_hands_over_and_a_one_shot_holds(void **state) {
    enum { LENGTH = FIXTURE_TICKS / 2 };
    Script script = {.actions = {ADD(0, 0, 0, 128, 96), SET(0, 0, PLAY, ANIM_WALK),
                                 SET(3, 0, PLAY, ANIM_TURN), SET(14, 0, PLAY, ANIM_WALK),
                                 SET(20, 0, PLAY, ANIM_ONCE)}};
    Show *show = OPEN_SHOW(state, script, resident);
    const SprCharacter *character = &show->host.cast[0].character;
    play_to(show, 3 + LENGTH - 1);
    assert_int_equal(character->animation, ANIM_TURN);
    play_to(show, 15); /* asking for the walk again, on frame 14, does not restart it */
    assert_int_equal(character->animation, ANIM_WALK);
    assert_int_equal(character->tick, 15 - 3 - LENGTH);
    finish(show, 20 + 2 * LENGTH);
    assert_true(character->finished);
    assert_int_equal(character->tick, LENGTH - 1);
}

#define TINT(when, performer, color, sixteenths) AT(when, performer, TINT, (color), (sixteenths), 0)

static void one_character_flashes_and_fades_over_its_skins(void **state) {
    enum { WHITE = 0x7FFF };
    const FixtureStyle styles[] = {resident, streamed, nibbles, streamed_nibbles};
    for (int i = 0; i < COUNT_OF(styles); i++) {
        Script script = {.ext_palettes = i == 0,
                         .actions = {ADD(0, 0, 0, 90, 110), ADD(0, 1, 0, 170, 150),
                                     SET(0, 0, PLAY, ANIM_WALK), TINT(1, 0, WHITE, SPR_FULL_TINT),
                                     TINT(2, 0, WHITE, 9), SET(3, 0, SKINS, SKIN_COLORS),
                                     TINT(4, 1, 0, 5), TINT(5, 0, 0, 0),
                                     SET(6, 1, TRANSLUCENT, true), SET(7, 1, PLAY, ANIM_TILT),
                                     TINT(8, 1, 0, 0)}};
        Show *show = OPEN_SHOW(state, script, styles[i]);
        play_to(show, 1);
        assert_int_equal(shown_at(show, 90, 100), WHITE);
        finish(show, 9);
    }
}

static void seeking_and_playing_backwards(void **state) {
    const FixtureStyle styles[] = {resident, streamed_nibbles};
    for (int i = 0; i < COUNT_OF(styles); i++) {
        Script script = {.actions = {ADD(0, 0, 0, 128, 128), ADD(0, 1, 0, 60, 170),
                                     SET(0, 0, PLAY, ANIM_SPIN), SET(0, 1, PLAY, ANIM_WALK),
                                     SET(0, 1, DRIVE, 0), SET(2, 0, SEEK, 11), SET(4, 0, SEEK, 3),
                                     SET(6, 0, SPEED, -3 * SPR_ONE / 2),
                                     SET(18, 1, SPEED, -SPR_ONE)}};
        Show *show = OPEN_SHOW(state, script, styles[i]);
        play_to(show, 5);
        assert_int_equal(show->host.cast[0].character.tick, 4);
        finish(show, 36);
        assert_int_equal(show->host.cast[1].character.x, 60);
        assert_int_equal(show->host.cast[1].cues, 1 + WALK_LAP_CUES);
    }
}

static void order_sorts_and_limbs_hide(void **state) {
    Script script = {
        .entry_count = 26,
        .actions = {ADD(0, 0, 0, 120, 120), ADD(0, 1, 1, 128, 126), ADD(0, 2, 0, 136, 100),
                    ADD(0, 3, 1, 128, 128), SET(0, 2, PLAY, ANIM_WALK), SET(0, 3, ORDER, 2),
                    SET(2, 1, ORDER, 1), SET(4, 2, ORDER, 2), SET(6, 0, DEPTH, SPR_DEPTH_FRONT),
                    SET(8, 2, HIDE_LIMBS, HAND_LIMB)}};
    Show *show = OPEN_SHOW(state, script, resident, other);
    play_to(show, 9);
    assert_true(show->host.cast[3].character.left_out);
    assert_int_equal(show->host.stage.entries_used, 25);
    emulator_stop(show->emulator);
}

static void a_limb_is_aimed_while_it_plays(void **state) {
    enum { X = 128, Y = 96 };
    const FixtureStyle styles[] = {resident, streamed};
    for (int i = 0; i < COUNT_OF(styles); i++) {
        Script script = {.actions = {ADD(0, 0, 0, X, Y), SET(0, 0, PLAY, ANIM_POINT),
                                     SET(1, 0, AIM, FULL_TURN / 2), SET(3, 0, AIM, 5000),
                                     SET(5, 0, MIRROR, true), SET(7, 0, AIM, -21000),
                                     AT(9, 0, AIM_AT, 0, 30, 170), SET(12, 0, AIM, 0)}};
        Show *show = OPEN_SHOW(state, script, styles[i]);
        play_to(show, 1);
        assert_int_equal(shown_at(show, X + 24, Y - 9), SCRIPT_BACKDROP);
        assert_int_not_equal(shown_at(show, X - 24, Y + 9), SCRIPT_BACKDROP);
        finish(show, 14);
    }
}

int main(void) {
    emulator_require();
    const struct CMUnitTest tests[] = {
        ARENA_TEST(all_shapes_plain_affine_and_mirrored),
        ARENA_TEST(four_bits_a_pixel),
        ARENA_TEST(streamed_tiles),
        ARENA_TEST(the_sub_screen),
        ARENA_TEST(every_tile_boundary),
        ARENA_TEST(nothing_wraps_round_an_edge),
        ARENA_TEST(depth_lists_change_while_playing),
        ARENA_TEST(two_files_with_extended_palettes),
        ARENA_TEST(three_files_rebased_into_one_palette),
        ARENA_TEST(each_character_has_its_own_skins),
        ARENA_TEST(a_character_without_room_is_left_out_whole),
        ARENA_TEST(a_kept_limb_is_pulled_forward_and_flickers),
        ARENA_TEST(moves_and_cues_at_any_speed),
        ARENA_TEST(pop_hands_over_and_a_one_shot_holds),
        ARENA_TEST(one_character_flashes_and_fades_over_its_skins),
        ARENA_TEST(seeking_and_playing_backwards),
        ARENA_TEST(order_sorts_and_limbs_hide),
        ARENA_TEST(a_limb_is_aimed_while_it_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
