#include "support.h"

#include "exporters/spr/spr.h"

#include <string.h>

int create_arena(void **state) {
    *state = arena_create();
    return *state ? 0 : -1;
}

int destroy_arena(void **state) {
    arena_destroy(*state);
    return 0;
}

int add_picture(Arena *arena, Packed *packed, int width, int height, int index) {
    PackedLook *look = NEW(arena, PackedLook);
    *look = (PackedLook){NO_SKIN, NEW(arena, PackedPiece), 1};
    look->pieces->block = packed->blocks.count;
    uint8_t *pixels = memset(NEW_ARRAY(arena, uint8_t, width * height), index, width * height);
    *PUSH(arena, &packed->blocks) = (Block){width, height, .pixels = pixels};
    *PUSH(arena, &packed->pictures) = (PackedPicture){look, 1};
    return packed->pictures.count - 1;
}

Packed squares(Arena *arena, int bpp) {
    Packed packed = {.bpp = bpp,
                     .boundary = 128,
                     .scale = 1,
                     .colors = {[RED] = COLOR_RED, [GREEN] = COLOR_GREEN, [BLUE] = COLOR_BLUE},
                     .first_color = bpp == 8,
                     .color_count = bpp == 8 ? 3 : 16,
                     .vocabulary.entity = "squares"};
    for (int index = RED; index <= BLUE; index++) add_picture(arena, &packed, 8, 8, index);
    return packed;
}

PackedAnimation *add_animation(Arena *arena, Packed *packed, int ticks, Ending ending,
                               const PackedPart *parts, int part_count) {
    PackedAnimation *animation = PUSH(arena, &packed->animations);
    animation->track = (Track){.name = arena_printf(arena, "a%d", packed->animations.count - 1),
                               .ending = ending,
                               .ticks = NEW_ARRAY(arena, TrackTick, ticks),
                               .tick_count = ticks};
    animation->frames = NEW_ARRAY(arena, PackedFrame, ticks);
    for (int tick = 0; tick < ticks && part_count; tick++)
        animation->frames[tick] =
            (PackedFrame){arena_copy(arena, parts, part_count, sizeof *parts), part_count};
    return animation;
}

PackedPart plain_part(int picture, int x, int y) {
    return (PackedPart){.picture = picture,
                        .matrix = NO_MATRIX,
                        .x = x * SUBPIXELS,
                        .y = y * SUBPIXELS,
                        .kept = -1};
}

static void assert_silent(Report *report) {
    if (s2s_report_count(report)) fail_msg("%s", s2s_report_message(report, 0)->text);
    s2s_report_destroy(report);
}

Bytes encoded(Arena *arena, const Packed *packed) {
    Report *report = s2s_report_create();
    Bytes spr = {0};
    bool done = encode_spr(arena, packed, &spr, report);
    assert_silent(report);
    assert_true(done);
    return spr;
}

SprFile *opened(Arena *arena, const Packed *packed) {
    Bytes spr = encoded(arena, packed);
    SprFile *file = NEW(arena, SprFile);
    assert_int_equal(spr_open(file, spr.data, spr.size), SPR_OK);
    return file;
}

Playback *playing(Arena *arena, Bytes spr) {
    Report *report = s2s_report_create();
    Playback *playback = playback_open(arena, spr, NULL, report);
    assert_silent(report);
    return playback;
}

static void write_page(Buffer *out, int width, int first_block, int second_block) {
    size_t begun = spr_chunk_begin(out, "BLCK");
    buffer_u32(out, 2);
    buffer_u16(out, width);
    buffer_u16(out, 1);
    buffer_u16(out, first_block);
    buffer_u16(out, second_block);
    spr_chunk_end(out, begun);
}

static void write_stock_animation(Buffer *out) {
    size_t begun = spr_chunk_begin(out, "ANIM");
    buffer_u32(out, 0);
    COMMAND(out, SPR_OP_LIMBS, 2);
    COMMAND(out, SPR_OP_PAGE, 0, 0);
    COMMAND(out, SPR_OP_PAGE, 1, 1);
    COMMAND(out, SPR_OP_BOX, 20, 10);
    COMMAND(out, SPR_OP_ORIGIN, 4, 2);
    COMMAND(out, SPR_OP_SPRNO, 0, 0);
    COMMAND(out, SPR_OP_SPRNO, 1, 0);
    COMMAND(out, SPR_OP_COORDS, 0, 4, 2);
    COMMAND(out, SPR_OP_COORDS, 1, 4, 2);
    COMMAND(out, SPR_OP_DELAY, 1);
    COMMAND(out, SPR_OP_PULL, 2);
    COMMAND(out, SPR_OP_SPRNO, 1, SPR_SPRNO_FLIP_X);
    COMMAND(out, SPR_OP_MOVE_TO, 3, 0, SPR_AXES | SPR_AXIS_X);
    COMMAND(out, SPR_OP_AREAS, 1);
    COMMAND(out, SPR_OP_DELAY, 2);
    COMMAND(out, SPR_OP_LOOP, 0);
    spr_chunk_end(out, begun);
}

Bytes stock_file(Arena *arena) {
    static const uint16_t colors[] = {0, COLOR_RED, COLOR_GREEN, COLOR_BLUE};
    Buffer out = {.arena = arena};
    size_t begun = spr_chunk_begin(&out, "CMAP");
    buffer_u32(&out, COUNT_OF(colors));
    buffer_append(&out, colors, sizeof colors);
    spr_chunk_end(&out, begun);
    begun = spr_chunk_begin(&out, "TILE");
    buffer_u32(&out, BLUE);
    for (int index = RED; index <= BLUE; index++) memset(buffer_extend(&out, 64), index, 64);
    spr_chunk_end(&out, begun);
    write_page(&out, 1, 0, 2);
    write_page(&out, 2, 1, 0);
    write_stock_animation(&out);
    return buffer_bytes(&out);
}

Screen *screen_create(Arena *arena) {
    Screen *screen = NEW(arena, Screen);
    ObjMemory *memory = memset(&screen->memory, UNTOUCHED, sizeof screen->memory);
    screen->arena = arena;
    spr_config_init(&screen->config, SPR_MAIN_SCREEN);
    screen->config.oam = memory->oam;
    screen->config.vram = memory->vram;
    screen->config.vram_bytes = sizeof memory->vram;
    screen->config.palette = memory->palette;
    screen->config.ext_palettes = memory->ext_palettes;
    screen->config.ext_control = NULL;
    screen_start(screen);
    return screen;
}

void screen_start(Screen *screen) {
    screen->memory.boundary = screen->config.boundary;
    screen->memory.ext_palettes_on = screen->config.ext_slot_count;
    assert_int_equal(spr_stage_init(&screen->stage, &screen->config), SPR_OK);
}

SprSheet *screen_load(Screen *screen, const SprFile *file) {
    SprSheet *sheet = NEW(screen->arena, SprSheet);
    assert_int_equal(spr_load(&screen->stage, sheet, file), SPR_OK);
    return sheet;
}

SprCharacter *screen_add(Screen *screen, SprSheet *sheet, int x, int y) {
    SprCharacter *character = NEW(screen->arena, SprCharacter);
    assert_int_equal(spr_add(sheet, character), SPR_OK);
    assert_int_equal(spr_play(character, 0), SPR_OK);
    character->x = x;
    character->y = y;
    return character;
}

Image screen_show(Screen *screen) {
    spr_draw(&screen->stage);
    spr_commit(&screen->stage);
    Image image = image_create(screen->arena, SCREEN_WIDTH, SCREEN_HEIGHT);
    obj_render(&screen->memory, (Rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, image, 0, 0);
    return image;
}

int color_at(Image image, int x, int y) {
    Rgba pixel = image.pixels[y * image.width + x];
    return pixel.a ? rgb555_from_rgba(pixel) : -1;
}

void assert_same_image(Image actual, Image expected) {
    assert_int_equal(actual.width, expected.width);
    assert_int_equal(actual.height, expected.height);
    if (!memcmp(actual.pixels, expected.pixels, sizeof(Rgba) * actual.width * actual.height))
        return;
    int i = 0;
    while (!memcmp(&actual.pixels[i], &expected.pixels[i], sizeof(Rgba))) i++;
    int x = i % actual.width, y = i / actual.width;
    fail_msg("pixel (%d, %d) is %d with alpha %d, not %d with alpha %d", x, y,
             color_at(actual, x, y), actual.pixels[i].a, color_at(expected, x, y),
             expected.pixels[i].a);
}
