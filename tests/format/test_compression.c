/* The tile code: exact where asked, within its room and time, and harmless when damaged. */
#include "format/shapes.h"
#include "format/tile_chunk.h"
#include "format/tile_code.h"
#include "pack/compress.h"
#include "random_packed.h"
#include "support.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { PICTURES = 40, SIDE = 32, MEMORY_BYTES = 8 * KB, RAMP = 15 };

static Packed streamed_squares(Arena *arena, int bpp) {
    Packed packed = squares(arena, bpp);
    packed.streamed = true;
    packed.stream_bytes = 64 * KB;
    return packed;
}

/* Discs shaded in noisy greys, of which tick n shows discs n and n + 1. */
static Packed discs(Arena *arena, int bpp) {
    Packed packed = streamed_squares(arena, bpp);
    packed.first_color = 0;
    packed.color_count = BANK_SIZE;
    for (int i = 1; i <= RAMP; i++) packed.colors[i] = (uint16_t)(2 * i * 0x421);
    uint64_t random = 1;
    int first = packed.pictures.count;
    for (int n = 0; n < PICTURES; n++) {
        add_picture(arena, &packed, SIDE, SIDE, 0);
        Block *block = LIST_END(packed.blocks) - 1;
        Rgba *colours = NEW_ARRAY(arena, Rgba, SIDE * SIDE);
        for (int at = 0; at < SIDE * SIDE; at++) {
            int x = at % SIDE - SIDE / 2, y = at / SIDE - SIDE / 2;
            uint8_t grey = (uint8_t)(100 + n + 2 * x + y + random_between(&random, -20, 20));
            colours[at] = (Rgba){grey, grey, grey, 255};
            if (x * x + y * y < 200) block->pixels[at] = (uint8_t)((grey * 2 + 16) / 33);
        }
        float *weights = NEW_ARRAY(arena, float, SIDE *SIDE);
        for (int at = 0; at < SIDE * SIDE; at++) weights[at] = 1;
        block->source = (BlockSource){colours, weights, .first_entry = 1, .entry_count = RAMP};
    }
    PackedPart parts[] = {plain_part(first, 0, 0), plain_part(first, SIDE, 0)};
    PackedAnimation *animation = add_animation(arena, &packed, PICTURES, ENDING_LOOP, parts, 2);
    for (int tick = 0; tick < PICTURES; tick++) {
        parts[0].picture = first + tick;
        parts[1].picture = first + (tick + 1) % PICTURES;
        animation->frames[tick].parts = arena_copy(arena, parts, 2, sizeof *parts);
    }
    return packed;
}

static Compression compress(Arena *arena, Packed *packed, int room, int decode_time) {
    return packed_compress(arena, packed, (CompressionGoal){room, decode_time, .threads = 2});
}

static double squared_error(const Packed *packed) {
    double error = 0;
    for (const Block *block = packed->blocks.items; block < LIST_END(packed->blocks); block++)
        for (int at = 0; block->source.colours && at < block->width * block->height; at++) {
            int off =
                rgba_from_rgb555(packed->colors[block->pixels[at]]).g - block->source.colours[at].g;
            error += block->pixels[at] ? off * off : 0;
        }
    return error;
}

static void assert_decodes(Arena *arena, const Packed *packed) {
    const SprFile *file = opened(arena, packed);
    int numbers[SPR_SHAPES] = {0};
    for (const Block *block = packed->blocks.items; block < LIST_END(packed->blocks); block++) {
        Buffer expected = {.arena = arena};
        block_write_tiles(&expected, block, packed->bpp);
        int shape = spr_shape_of(block->width, block->height);
        void *tiles = memset(arena_alloc(arena, expected.size, 1), UNTOUCHED, expected.size);
        spr_decode_block(file, shape, numbers[shape]++, tiles);
        assert_memory_equal(tiles, expected.data, expected.size);
    }
}

/* Noise has more successors than ranks, and the code was not designed for it. */
static void any_code_writes_any_block(void **state) {
    uint64_t random = 3;
    for (int bpp = 4; bpp <= 8; bpp += 4) {
        Packed packed = discs(*state, bpp);
        compress_exactly(*state, &packed);
        for (int i = 0; i < 3 * SPR_SHAPES; i++) {
            add_picture(*state, &packed, spr_shape_width(i / 3), spr_shape_height(i / 3), 0);
            Block *block = LIST_END(packed.blocks) - 1;
            int area = block->width * block->height;
            for (int at = 0; i % 3 == 1 && at < area; at++)
                block->pixels[at] = (uint8_t)random_between(&random, 0, (1 << bpp) - 1);
            if (i % 3 == 2) block->pixels[area - 1] = RED;
        }
        assert_decodes(*state, &packed);
    }
}

static void a_lone_block_of_any_shape_decodes(void **state) {
    for (int i = 0; i < 2 * SPR_SHAPES; i++) {
        Packed packed = streamed_squares(*state, 8);
        packed.blocks.count = packed.pictures.count = 0;
        add_picture(*state, &packed, spr_shape_width(i / 2), spr_shape_height(i / 2), GREEN);
        compress_exactly(*state, &packed);
        packed.blocks.items[0].is_raw = i % 2;
        assert_decodes(*state, &packed);
    }
}

static void only_compressed_files_take_version_2(void **state) {
    Packed packed = discs(*state, 4);
    assert_int_equal(playback_info(playing(*state, encoded(*state, &packed)))->major, 1);
    compress_exactly(*state, &packed);
    const PlaybackInfo *info = playback_info(playing(*state, encoded(*state, &packed)));
    assert_int_equal(info->major, 2);
    assert_true(info->compressed && info->streamed);
}

static void less_room_is_met_with_more_error(void **state) {
    for (int bpp = 4; bpp <= 8; bpp += 4) {
        Packed given = discs(*state, bpp), ample = discs(*state, bpp), tight = discs(*state, bpp);
        int most = compress(*state, &ample, INT_MAX, INT_MAX).bytes, room = most * 19 / 20;
        assert_true(most < PICTURES * SIDE * SIDE * bpp / 8 * 3 / 4);
        assert_true(squared_error(&ample) < 1.05 * squared_error(&given));
        assert_in_range(compress(*state, &tight, room, INT_MAX).bytes, room * 95 / 100, room);
        assert_true(squared_error(&tight) > squared_error(&ample));
        assert_true(squared_error(&tight) < 3 * squared_error(&given));
        assert_decodes(*state, &tight);
    }
}

static void outlines_sections_and_exact_blocks_are_kept(void **state) {
    enum { EXACT = 5, NARROW = 6, FIRST_ENTRY = 6, ENTRIES = 3 };
    for (int bpp = 4; bpp <= 8; bpp += 4) {
        Packed given = discs(*state, bpp), packed = discs(*state, bpp);
        Block *blocks = packed.blocks.items;
        int lowest = bpp == 8 ? FIRST_ENTRY : 1;
        blocks[EXACT].source.colours = NULL;
        blocks[NARROW].source.first_entry = lowest;
        blocks[NARROW].source.entry_count = ENTRIES;
        for (uint8_t *pixel = blocks[NARROW].pixels; pixel < blocks[NARROW].pixels + SIDE * SIDE;
             pixel++)
            if (*pixel) *pixel = (uint8_t)clamp_int(*pixel, lowest, lowest + ENTRIES - 1);
        Packed ample = discs(*state, bpp);
        compress(*state, &packed, compress(*state, &ample, INT_MAX, INT_MAX).bytes * 9 / 10,
                 INT_MAX);
        assert_memory_not_equal(blocks[NARROW + 1].pixels, given.blocks.items[NARROW + 1].pixels,
                                SIDE * SIDE);
        assert_memory_equal(blocks[EXACT].pixels, given.blocks.items[EXACT].pixels, SIDE * SIDE);
        for (int i = EXACT; i < packed.blocks.count; i++)
            for (int at = 0; at < SIDE * SIDE; at++) {
                int pixel = blocks[i].pixels[at];
                assert_int_equal(!pixel, !given.blocks.items[i].pixels[at]);
                if (pixel && i == NARROW) assert_in_range(pixel, lowest, lowest + ENTRIES - 1);
            }
    }
}

static int worst_time(Arena *arena, const Packed *packed) {
    return playback_measure(arena, playing(arena, encoded(arena, packed))).worst.decode_time;
}

static void raw_blocks_keep_the_time(void **state) {
    Packed free = discs(*state, 4), hurried = discs(*state, 4), hopeless = discs(*state, 4);
    compress(*state, &free, INT_MAX, INT_MAX);
    int limit = worst_time(*state, &free) * 3 / 4, raw = 0;
    compress(*state, &hurried, INT_MAX, limit);
    assert_in_range(worst_time(*state, &hurried), limit / 2, limit);
    for (int i = 0; i < hurried.blocks.count; i++) raw += hurried.blocks.items[i].is_raw;
    assert_in_range(raw, PICTURES / 2, PICTURES * 3 / 4);
    assert_decodes(*state, &hurried);
    compress(*state, &hopeless, INT_MAX, 1);
    assert_null(hopeless.code);
    assert_int_equal(worst_time(*state, &hopeless), 0);
}

static SprFile *compressed_discs(Arena *arena) {
    Packed packed = discs(arena, 4);
    compress_exactly(arena, &packed);
    return opened(arena, &packed);
}

static void characters_share_out_the_memory(void **state) {
    Screen *screen = screen_create(*state);
    SprFile *file = compressed_discs(*state);
    SprSheet *sheet = screen_load(screen, file);
    SprCharacter *spare = NEW(*state, SprCharacter);
    size_t each = spr_vram_bytes(file, screen->config.boundary);
    uint8_t *memory = arena_alloc(*state, 3, each);
    assert_int_equal(spr_add(sheet, spare), SPR_ERROR_DECODING);
    assert_null(screen->stage.vram_claims);
    assert_int_equal(spr_enable_decoding(&screen->stage, memory + 2, each), SPR_ERROR_ALIGNMENT);
    assert_int_equal(spr_enable_decoding(&screen->stage, NULL, each), SPR_ERROR_ARGUMENT);
    assert_int_equal(spr_enable_decoding(&screen->stage, memory, 3 * each - 4), SPR_OK);
    assert_int_equal(spr_enable_decoding(&screen->stage, memory, each), SPR_ERROR_ARGUMENT);
    SprCharacter *first = screen_add(screen, sheet, 0, 0);
    spr_seek(screen_add(screen, sheet, 0, 100), 9);
    Image both = screen_show(screen);
    assert_int_equal(spr_add(sheet, spare), SPR_ERROR_DECODING);
    spr_remove(first);
    memset(memory, 0, each);
    screen_add(screen, sheet, 0, 0);
    assert_same_image(screen_show(screen), both);
}

static void drawing_decodes_what_changed_and_committing_copies(void **state) {
    Screen *screen = screen_create(*state);
    uint8_t *memory = arena_alloc(*state, MEMORY_BYTES, 1),
            *blank = arena_alloc(*state, MEMORY_BYTES, 1);
    assert_int_equal(spr_enable_decoding(&screen->stage, memory, MEMORY_BYTES), SPR_OK);
    SprCharacter *character =
        screen_add(screen, screen_load(screen, compressed_discs(*state)), 500, 0);
    screen_show(screen);
    assert_memory_equal(memory, blank, MEMORY_BYTES); /* it is off the screen */
    character->x = 0;
    assert_int_not_equal(color_at(screen_show(screen), SIDE / 2, SIDE / 2), -1);
    memset(memory, 0, MEMORY_BYTES);
    screen_show(screen);
    assert_memory_equal(memory, blank, MEMORY_BYTES); /* nothing changed */
    spr_seek(character, 7);
    spr_draw(&screen->stage);
    assert_memory_not_equal(memory, blank, MEMORY_BYTES);
    memset(memory, 0, MEMORY_BYTES);
    assert_int_equal(color_at(screen_show(screen), SIDE / 2, SIDE / 2), -1);
}

/* Each block goes between two guards. A sanitizer also sees any read outside the chunk. */
static void decode_all(const SprFile *file) {
    for (int shape = 0; shape < SPR_SHAPES; shape++)
        for (unsigned i = 0; i < file->block_count[shape]; i++) {
            size_t bytes = (size_t)spr_shape_tiles(shape) * TILE_PIXELS * file->bpp / 8;
            uint32_t tiles[LARGEST_BLOCK_PIXELS / 4 + 2];
            tiles[0] = tiles[1 + bytes / 4] = UNTOUCHED;
            spr_decode_block(file, shape, i, tiles + 1);
            assert_true(tiles[0] == UNTOUCHED && tiles[1 + bytes / 4] == UNTOUCHED);
        }
}

static void damaged_streams_stay_in_bounds(void **state) {
    uint64_t random = 11;
    Packed packed = discs(*state, 8);
    add_picture(*state, &packed, LARGEST_OBJ_SIDE, LARGEST_OBJ_SIDE, RED);
    compress_exactly(*state, &packed);
    const SprFile *intact = opened(*state, &packed);
    const uint32_t *chunk = intact->tables[SPR_TABLE_TILES].words - 2;
    int bytes = (int)chunk[0], count = (int)chunk[1];
    for (int round = 0; round < 200; round++) {
        uint8_t *copy = memcpy(malloc(4 + bytes), chunk, 4 + bytes);
        SprFile file = *intact;
        file.tables[SPR_TABLE_TILES].words = (uint32_t *)(void *)copy + 2;
        int lowest = round % 4 == 0 ? 255 : 0, highest = round % 4 == 1 ? 15 : 255;
        for (int at = 8 + 4 * count; at < 4 + bytes; at++)
            copy[at] = (uint8_t)random_between(&random, lowest, highest);
        for (int i = 0; i < count; i++)
            store_u32(copy + 8 + 4 * i, random_between(&random, 0, 1) * (bytes - 2 * SIDE * SIDE) +
                                            random_between(&random, -8, 2 * SIDE * SIDE + 8));
        decode_all(&file);
        free(copy);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(any_code_writes_any_block),
        ARENA_TEST(a_lone_block_of_any_shape_decodes),
        ARENA_TEST(only_compressed_files_take_version_2),
        ARENA_TEST(less_room_is_met_with_more_error),
        ARENA_TEST(outlines_sections_and_exact_blocks_are_kept),
        ARENA_TEST(raw_blocks_keep_the_time),
        ARENA_TEST(characters_share_out_the_memory),
        ARENA_TEST(drawing_decodes_what_changed_and_committing_copies),
        ARENA_TEST(damaged_streams_stay_in_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
