/* Seeded properties: what is encoded is what the player shows, says and costs. */
#include "pack/mirror.h"
#include "random_packed.h"
#include "reference.h"
#include "support.h"

#include <string.h>

enum { SEEDS = 60, ALL_SKINS = (1 << RANDOM_SKINS) - 1 };

typedef struct {
    Arena *arena;
    Packed packed;
    Playback *playback;
    uint64_t random;
} Case;

static void for_each_seed(Arena *parent, RandomKind kind, void (*check)(Case *)) {
    for (int seed = 0; seed < SEEDS; seed++) {
        Case one = {.arena = arena_child(parent), .random = seed};
        one.packed = random_packed(one.arena, seed, kind);
        if (one.packed.streamed && seed & 4) compress_exactly(one.arena, &one.packed);
        one.playback = playing(one.arena, encoded(one.arena, &one.packed));
        check(&one);
        arena_destroy(one.arena);
    }
}

static const Track *track_of(const Case *one, int animation) {
    return &one->packed.animations.items[animation].track;
}

/* Goes through every tick of every animation, from a playhead whose tick is -1. */
static bool next_shot(Case *one, Playhead *playhead) {
    if (++playhead->tick == track_of(one, playhead->animation)->tick_count) {
        *playhead = (Playhead){.animation = playhead->animation + 1};
        playhead->mirrored = random_between(&one->random, 0, 1);
    }
    playhead->skins = random_between(&one->random, 0, ALL_SKINS);
    return playhead->animation < one->packed.animations.count;
}

static void check_pixels(Case *one) {
    for (Playhead playhead = {.tick = -1}; next_shot(one, &playhead);) {
        Rect view = {-150, -120, 150, 120};
        PackedFrame frame = one->packed.animations.items[playhead.animation].frames[playhead.tick];
        if (frame.count && !playhead.mirrored) { /* wherever this part has gone */
            PackedPart part = frame.parts[random_between(&one->random, 0, frame.count - 1)];
            int x = part.x / SUBPIXELS, y = part.y / SUBPIXELS;
            view = (Rect){x - 150, y - 120, x + 150, y + 120};
        }
        assert_same_image(playback_render(one->arena, one->playback, playhead, view),
                          reference_render(one->arena, &one->packed, playhead, view));
    }
}

static void pixels_are_those_encoded(void **state) {
    for_each_seed(*state, RANDOM_ANY, check_pixels);
}

static void assert_same_points(const TrackPoint *actual, const TrackPoint *expected, int count) {
    for (int id = 0; id < count; id++) {
        assert_int_equal(actual[id].present, expected[id].present);
        if (!actual[id].present) continue;
        assert_int_equal(actual[id].x, expected[id].x);
        assert_int_equal(actual[id].y, expected[id].y);
        assert_int_equal(actual[id].angle, expected[id].angle);
    }
}

static void assert_same_tick(const Vocabulary *names, TrackTick actual, TrackTick expected) {
    assert_int_equal(actual.move_x, expected.move_x);
    assert_int_equal(actual.move_y, expected.move_y);
    assert_int_equal(actual.tags, expected.tags);
    assert_same_points(actual.points, expected.points, names->points.count);
    assert_same_points(actual.kept, expected.kept, names->kept.count);
    assert_memory_equal(actual.variables, expected.variables, 4 * (size_t)names->variables.count);
    for (int id = 0; id < names->boxes.count; id++) {
        assert_int_equal(actual.boxes[id].present, expected.boxes[id].present);
        assert_memory_equal(&actual.boxes[id].bounds, &expected.boxes[id].bounds, sizeof(Rect));
    }
    assert_int_equal(actual.cue_count, expected.cue_count);
    for (int i = 0; i < actual.cue_count; i++) {
        assert_int_equal(actual.cues[i].kind, expected.cues[i].kind);
        assert_int_equal(actual.cues[i].id, expected.cues[i].id);
        assert_int_equal(actual.cues[i].volume, expected.cues[i].volume);
        assert_int_equal(actual.cues[i].pan, expected.cues[i].pan);
    }
}

static void check_tracks(Case *one) {
    const PlaybackInfo *info = playback_info(one->playback);
    for (int i = 0; i < one->packed.animations.count; i++) {
        const Track *track = track_of(one, i);
        assert_string_equal(info->animations[i].name, track->name);
        assert_int_equal(info->animations[i].ticks, track->tick_count);
        assert_int_equal(info->animations[i].ending, track->ending);
        int ticks = track->tick_count * (track->ending == ENDING_LOOP ? 2 : 1), travel = 0;
        for (int tick = 0; tick < ticks; tick++) {
            TrackTick expected = track->ticks[tick % track->tick_count];
            if (!tick) expected.move_x = expected.move_y = 0;
            PlaybackTick actual =
                playback_tick(one->arena, one->playback, (Playhead){.animation = i, .tick = tick});
            assert_same_tick(&info->vocabulary, actual.track, expected);
            assert_memory_equal(&actual.body, &track->body, sizeof(Rect));
            assert_int_equal(actual.travel_x, travel += expected.move_x);
        }
    }
}

static void tracks_are_those_encoded(void **state) {
    for_each_seed(*state, RANDOM_ANY, check_tracks);
}

static Image flipped(Arena *arena, Image image) {
    Image copy = image_create(arena, image.width, image.height);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            copy.pixels[y * image.width + x] = image.pixels[(y + 1) * image.width - 1 - x];
    return copy;
}

static void check_mirrors(Case *one) {
    Packed baked = one->packed;
    int count = baked.animations.count;
    baked.animations.items =
        arena_copy(one->arena, baked.animations.items, count, sizeof(PackedAnimation));
    baked.animations.capacity = count;
    for (int i = 0; i < count; i++) baked.animations.items[i].track.wants_mirror = true;
    packed_add_mirrors(one->arena, &baked);
    Playback *copies = playing(one->arena, encoded(one->arena, &baked));
    Rect view = {-140, -100, 140, 100};
    for (Playhead playhead = {.tick = -1}; next_shot(one, &playhead);) {
        Playhead plain = {playhead.animation, playhead.tick, playhead.skins, .mirrored = false},
                 live = plain, copy = plain;
        live.mirrored = true;
        copy.animation += count;
        Image expected = flipped(one->arena, playback_render(one->arena, copies, plain, view));
        assert_same_image(playback_render(one->arena, one->playback, live, view), expected);
        assert_same_image(playback_render(one->arena, copies, copy, view), expected);
        PlaybackTick from_live = playback_tick(one->arena, one->playback, live);
        PlaybackTick from_copy = playback_tick(one->arena, copies, copy);
        assert_same_tick(&baked.vocabulary, from_copy.track, from_live.track);
        assert_int_equal(from_copy.body.left, -track_of(one, playhead.animation)->body.right);
        assert_memory_equal(&from_copy.body, &from_live.body, sizeof(Rect));
    }
}

static void mirroring_is_exact_live_and_baked(void **state) {
    for_each_seed(*state, RANDOM_MIRRORABLE, check_mirrors);
}

static void check_costs(Case *one) {
    Measurement measured = playback_measure(one->arena, one->playback);
    for (int i = 0; i < one->packed.animations.count; i++) {
        AnimationCost worst = {.ticks = track_of(one, i)->tick_count};
        for (Playhead playhead = {.animation = i}; playhead.tick < worst.ticks; playhead.tick++) {
            for (playhead.skins = 0; playhead.skins <= ALL_SKINS; playhead.skins++) {
                AnimationCost cost = reference_cost(&one->packed, playhead);
                worst.objs = max_int(worst.objs, cost.objs);
                worst.matrices = max_int(worst.matrices, cost.matrices);
                worst.line_cycles = max_int(worst.line_cycles, cost.line_cycles);
                worst.upload_bytes = max_int(worst.upload_bytes, cost.upload_bytes);
                worst.decode_time = max_int(worst.decode_time, cost.decode_time);
            }
        }
        assert_memory_equal(&measured.animations[i], &worst, sizeof worst);
    }
}

static void costs_are_those_of_the_worst_skins(void **state) {
    for_each_seed(*state, RANDOM_ANY, check_costs);
}

static void check_bounds(Case *one) {
    Rect view = {-400, -400, 400, 400}, expected = {0};
    for (Playhead playhead = {0}; playhead.tick < track_of(one, 0)->tick_count; playhead.tick++) {
        Image image = reference_render(one->arena, &one->packed, playhead, view);
        for (int y = view.top, i = 0; y < view.bottom; y++)
            for (int x = view.left; x < view.right; x++)
                if (image.pixels[i++].a)
                    expected = rect_union(expected, (Rect){x, y, x + 1, y + 1});
    }
    Rect actual = playback_bounds(one->playback, (Playhead){0});
    assert_memory_equal(&actual, &expected, sizeof actual);
}

static void bounds_are_those_of_the_pixels(void **state) {
    for_each_seed(*state, RANDOM_SMALL, check_bounds);
}

static void choose_ranges(Case *one, SprConfig *config, const SprFile *file) {
    uint64_t *random = &one->random;
    config->boundary = 32 << random_between(random, 0, 3);
    config->vram_offset = random_between(random, 0, 8) * 256;
    config->vram_bytes = spr_vram_bytes(file, config->boundary); /* not a byte to spare */
    config->first_entry = random_between(random, 0, 40);
    config->entry_count = random_between(random, 12, 80);
    config->first_matrix = random_between(random, 0, 10);
    config->matrix_count = random_between(random, 4, 22);
    config->first_color = random_between(random, 0, 32);
    config->color_count = 216;
    config->first_ext_slot = random_between(random, 0, 14);
    config->ext_slot_count =
        file->streamed || file->bpp == 4 ? random_between(random, 0, 1) * 2 : 2;
}

static void assert_untouched_outside(const void *memory, size_t size, size_t first, size_t count) {
    for (size_t i = 0; i < size; i++)
        if (i - first >= count && ((const uint8_t *)memory)[i] != UNTOUCHED)
            fail_msg("byte %zu was written", i);
}

static void assert_within_ranges(const Screen *screen) {
    const SprConfig *config = &screen->config;
    const ObjMemory *memory = &screen->memory;
    assert_untouched_outside(memory->vram, sizeof memory->vram, config->vram_offset,
                             config->vram_bytes);
    assert_untouched_outside(memory->palette, sizeof memory->palette, 2 * config->first_color,
                             2 * config->color_count);
    assert_untouched_outside(memory->ext_palettes, sizeof memory->ext_palettes,
                             512 * config->first_ext_slot, 512 * config->ext_slot_count);
    for (int i = 0; i < COUNT_OF(memory->oam); i++) {
        bool owned =
            i % 4 == 3 ? (unsigned)(i / 16 - config->first_matrix) < (unsigned)config->matrix_count
                       : (unsigned)(i / 4 - config->first_entry) < (unsigned)config->entry_count;
        if (!owned) assert_int_equal(memory->oam[i], UNTOUCHED * 0x101);
    }
}

/* Jumps about at random speeds, in random skins, and across the edges of the screen. */
static void check_stage(Case *one) {
    const SprFile *file = opened(one->arena, &one->packed);
    Screen *screen = screen_create(one->arena);
    choose_ranges(one, &screen->config, file);
    screen_start(screen);
    size_t bytes = screen->config.vram_bytes;
    assert_false(spr_enable_decoding(&screen->stage, arena_alloc(one->arena, bytes + 1, 1), bytes));
    SprCharacter *hero = screen_add(screen, screen_load(screen, file), 0, 0);
    for (int frame = 0; frame < 25; frame++) {
        if (frame % 5 == 0)
            spr_play(hero, random_between(&one->random, 0, file->animation_count - 1));
        assert_int_equal(spr_set_skins(hero, random_between(&one->random, 0, ALL_SKINS)), SPR_OK);
        hero->speed = random_between(&one->random, 0, 3 * SPR_ONE);
        hero->mirrored = random_between(&one->random, 0, 1);
        hero->x = random_between(&one->random, -60, SCREEN_WIDTH + 60);
        hero->y = random_between(&one->random, -60, SCREEN_HEIGHT + 60);
        spr_step(hero);
        Playhead playhead = {hero->animation, hero->tick, hero->skins, .mirrored = hero->mirrored};
        Rect view = {-hero->x, -hero->y, SCREEN_WIDTH - hero->x, SCREEN_HEIGHT - hero->y};
        assert_same_image(screen_show(screen),
                          reference_render(one->arena, &one->packed, playhead, view));
        assert_in_range(screen->stage.uploaded, 0,
                        reference_cost(&one->packed, playhead).upload_bytes);
    }
    assert_within_ranges(screen);
}

static void any_stage_shows_the_same_and_keeps_to_its_ranges(void **state) {
    for_each_seed(*state, RANDOM_SMALL, check_stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(pixels_are_those_encoded),
        ARENA_TEST(tracks_are_those_encoded),
        ARENA_TEST(mirroring_is_exact_live_and_baked),
        ARENA_TEST(costs_are_those_of_the_worst_skins),
        ARENA_TEST(bounds_are_those_of_the_pixels),
        ARENA_TEST(any_stage_shows_the_same_and_keeps_to_its_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
