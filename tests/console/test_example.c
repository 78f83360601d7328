/* The example character, as the converter leaves her. */
#include "picture.h"

enum { LOOPS = 100, FEET = 2, ORIGIN_X = 110, ORIGIN_Y = 160 };
/* The rig's own figure: each foot travels 72 units on the ground. */
static const double lap_units = 144;

static int animation_named(Playback *playback, const char *name) {
    int animation = names_find(&playback_info(playback)->animation_names, name);
    assert_true(animation >= 0);
    return animation;
}

static SprCharacter *walker(Arena *arena, Bytes spr, int walk) {
    SprStage *stage = NEW(arena, SprStage);
    SprFile *file = NEW(arena, SprFile);
    SprSheet *sheet = NEW(arena, SprSheet);
    SprCharacter *character = NEW(arena, SprCharacter);
    SprConfig config;
    host_sprites(arena, SPR_MAIN_SCREEN, 128, true, &config);
    assert_false(spr_stage_init(stage, &config) || spr_open(file, spr.data, spr.size) ||
                 spr_load(stage, sheet, file) || spr_add(sheet, character));
    character->motion = SPR_MOTION_DRIVEN;
    assert_int_equal(spr_play(character, walk), SPR_OK);
    spr_draw(stage); /* or the first step would stay on tick 0, which has not been seen */
    return character;
}

/* The near foot is down for the first half of the walk, and the far one for the second. */
static void the_planted_foot_stays_within_a_pixel_for_100_loops(void **state) {
    Bytes spr = built_file(*state, "STICKY_WALK");
    Playback *playback = must_open(*state, spr);
    const PlaybackInfo *info = playback_info(playback);
    int walk = animation_named(playback, "walk"), stance = info->animations[walk].ticks / FEET;
    const int feet[FEET] = {names_find(&info->vocabulary.kept, "foot_near"),
                            names_find(&info->vocabulary.kept, "foot_far")};
    SprCharacter *fenn = walker(*state, spr, walk);

    for (int step = 0; step < LOOPS * FEET; step++) {
        Rect visited = {0};
        for (int tick = 0; tick <= stance; tick++) {
            SprPoint foot;
            if (tick) spr_step(fenn);
            assert_true(spr_limb(fenn, feet[step % FEET], &foot));
            visited = rect_union(visited, (Rect){foot.x, foot.y, foot.x + 1, foot.y + 1});
        }
        assert_in_range(rect_width(visited) - 1, 0, 1);
        assert_in_range(rect_height(visited) - 1, 0, 1);
        int laps = (step + 1) / FEET;
        if (step % FEET) assert_true(fabs(fenn->x - laps * lap_units * info->scale) <= 1);
    }
    assert_int_equal(fenn->y, 0);
}

static void mirrored_is_the_flipped_picture_on_every_tick(void **state) {
    const Rect view = {-SCREEN_WIDTH / 2, -SCREEN_HEIGHT * 2 / 3, SCREEN_WIDTH / 2,
                       SCREEN_HEIGHT / 3};
    Playback *playback = must_open(*state, built_file(*state, "AFFINE_FENN"));
    const PlaybackInfo *info = playback_info(playback);
    int affine = 0;
    for (int animation = 0; animation < info->animation_count; animation++)
        for (int tick = 0; tick < info->animations[animation].ticks; tick++) {
            Arena *scratch = arena_child(*state);
            Playhead playhead = {animation, tick, .skins = (uint32_t)tick % 4, .mirrored = true};
            Image flipped = layer_empty(scratch);
            layer_add_preview(scratch, flipped, playback, playhead, -view.left, -view.top);
            assert_memory_equal(playback_render(scratch, playback, playhead, view).pixels,
                                flipped.pixels, sizeof(Rgba) * SCREEN_WIDTH * SCREEN_HEIGHT);
            PlaybackTick shown = playback_tick(scratch, playback, playhead);
            for (int i = 0; i < shown.obj_count; i++) affine += shown.objs[i].affine;
            arena_destroy(scratch);
        }
    assert_true(affine > 0);
}

static void her_roll_on_the_emulator_is_her_preview(void **state) {
    RomFile file = {"fenn.spr", built_file(*state, "GAME_FENN")};
    Playback *playback = must_open(*state, file.spr);
    Emulator *emulator =
        emulator_boot(*state, viewer_rom(*state, (RomRequest){&file, 1, "roll", true, ORIGIN_X,
                                                              ORIGIN_Y, .plain = false}));
    Playhead playhead = {.animation = animation_named(playback, "roll")};
    for (; playhead.tick < playback_info(playback)->animations[playhead.animation].ticks + 2;
         playhead.tick++) {
        assert_viewer_shows(*state, emulator, playback, playhead, ORIGIN_X, ORIGIN_Y);
        emulator_frame(emulator, 0);
    }
    save_screenshot(*state, emulator, "viewer");
    emulator_stop(emulator);
}

int main(void) {
    emulator_require();
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_planted_foot_stays_within_a_pixel_for_100_loops),
        ARENA_TEST(mirrored_is_the_flipped_picture_on_every_tick),
        ARENA_TEST(her_roll_on_the_emulator_is_her_preview),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
