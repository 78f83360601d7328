#include "figures.h"

#include "targets/geds/geds.h"
#include "targets/geds/limbs/limbs.h"

#include <string.h>

enum { COLOURS = 31, PIECE_SIDE = 32, MOST_TICKS = 1200 };

int studio_open(void **state) {
    Arena *arena = arena_create();
    Studio *studio = *state = NEW(arena, Studio);
    *studio = (Studio){arena, s2s_report_create(), 1, {.bpp = 8, .scale = 1}};
    studio->baked.vocabulary.entity = "figure";
    studio->baked.first_color = 1;
    studio->baked.color_count = COLOURS - 1;
    for (int i = 1; i < COLOURS; i++) studio->baked.colors[i] = (uint16_t)(i * 1021);
    return 0;
}

int studio_close(void **state) {
    Studio *studio = *state;
    s2s_report_destroy(studio->report);
    arena_destroy(studio->arena);
    return 0;
}

int studio_random(Studio *studio, int low, int high) {
    studio->seed = studio->seed * 1664525U + 1013904223U;
    return low + (int)((studio->seed >> 8) % (unsigned)(high - low + 1));
}

static Block blob_piece(Studio *studio, int left, int top, int width, int height) {
    Block block = {PIECE_SIDE, PIECE_SIDE,
                   .pixels = arena_alloc(studio->arena, PIECE_SIDE, PIECE_SIDE)};
    for (int y = 0; y < PIECE_SIDE; y++)
        for (int x = 0; x < PIECE_SIDE; x++) {
            double u = (2.0 * (left + x) + 1) / width - 1, v = (2.0 * (top + y) + 1) / height - 1;
            if (u * u + v * v <= 1)
                block.pixels[y * PIECE_SIDE + x] = (uint8_t)studio_random(studio, 1, COLOURS - 1);
        }
    return block;
}

int add_blob(Studio *studio, int width, int height) {
    PackedLook *look = NEW(studio->arena, PackedLook);
    *look = (PackedLook){NO_SKIN, NEW_ARRAY(studio->arena, PackedPiece, 16), 0};
    for (int y = 0; y < height; y += PIECE_SIDE)
        for (int x = 0; x < width; x += PIECE_SIDE) {
            look->pieces[look->piece_count++] =
                (PackedPiece){.block = studio->baked.blocks.count, .x = x, .y = y};
            *PUSH(studio->arena, &studio->baked.blocks) = blob_piece(studio, x, y, width, height);
        }
    *PUSH(studio->arena, &studio->baked.pictures) = (PackedPicture){look, 1};
    return studio->baked.pictures.count - 1;
}

PackedAnimation *add_animation(Studio *studio, const char *name, Ending ending) {
    PackedAnimation *animation = PUSH(studio->arena, &studio->baked.animations);
    animation->frames = NEW_ARRAY(studio->arena, PackedFrame, MOST_TICKS);
    animation->track = (Track){.name = name,
                               .ending = ending,
                               .ticks = NEW_ARRAY(studio->arena, TrackTick, MOST_TICKS),
                               .body = {-4, -10, 6, 2}};
    return animation;
}

PackedPart part_at(int picture, int x, int y) {
    return (PackedPart){.picture = picture,
                        .matrix = NO_MATRIX,
                        .x = x * SUBPIXELS,
                        .y = y * SUBPIXELS,
                        .kept = -1};
}

void add_hold(Studio *studio, int ticks, const PackedPart *parts, int count) {
    PackedAnimation *last = &studio->baked.animations.items[studio->baked.animations.count - 1];
    PackedFrame frame = {arena_copy(studio->arena, parts, (size_t)count, sizeof *parts), count};
    assert_true(last->track.tick_count + ticks <= MOST_TICKS);
    for (int i = 0; i < ticks; i++) last->frames[last->track.tick_count++] = frame;
}

void add_flip_book(Studio *studio, const char *name, int pictures, int width, int height) {
    add_animation(studio, name, ENDING_LOOP);
    for (int i = 0; i < pictures; i++) {
        PackedPart part = part_at(add_blob(studio, width, height), -width / 2, -height);
        add_hold(studio, 2, &part, 1);
    }
}

static void draw_piece(uint8_t *canvas, Rect view, const PackedPart *part, const PackedPiece *piece,
                       Block block) {
    for (int v = 0; v < block.height; v++)
        for (int u = 0; u < block.width; u++) {
            int x = piece->x + (piece->flip_x ? block.width - 1 - u : u);
            int y = piece->y + (piece->flip_y ? block.height - 1 - v : v);
            x = part->x / SUBPIXELS + (part->flip_x ? -1 - x : x) - view.left;
            y = part->y / SUBPIXELS + (part->flip_y ? -1 - y : y) - view.top;
            if (!block.pixels[v * block.width + u]) continue;
            assert_true(x >= 0 && y >= 0 && x < rect_width(view) && y < rect_height(view));
            canvas[y * rect_width(view) + x] = block.pixels[v * block.width + u];
        }
}

uint8_t *draw_frame(Arena *arena, const Packed *packed, PackedFrame frame, Rect view) {
    uint8_t *canvas = NEW_ARRAY(arena, uint8_t, rect_width(view) * rect_height(view));
    for (int i = frame.count - 1; i >= 0; i--) {
        const PackedLook *look = &packed->pictures.items[frame.parts[i].picture].looks[0];
        for (int k = look->piece_count - 1; k >= 0; k--)
            draw_piece(canvas, view, &frame.parts[i], &look->pieces[k],
                       packed->blocks.items[look->pieces[k].block]);
    }
    return canvas;
}

Bytes stock_file(Studio *studio) {
    Packed stock;
    StockFailure why;
    Bytes spr = {0};
    assert_true(stock_assign_at_most(studio->arena, &studio->baked, STOCK_MAX_LIMBS, &stock, &why));
    assert_true(encode_geds(studio->arena, &stock, &spr, studio->report));
    return spr;
}

static void begin(Buffer *out, const char *tag, uint32_t size, uint32_t first_word) {
    buffer_puts(out, tag);
    buffer_u32(out, size);
    buffer_u32(out, first_word);
}

Bytes foreign_file(Arena *arena, bool with_page) {
    enum { ENTRIES = 17, TILES = 8 };
    Buffer out = {.arena = arena};
    for (unsigned slot = 0; slot <= 2; slot += 2) {
        begin(&out, "CMAP", 4 + 2 * ENTRIES, slot << 24 | ENTRIES);
        for (unsigned i = 0; i < ENTRIES; i++) buffer_u16(&out, i << 5 * slot);
    }
    for (int set = 0; set < 2; set++) {
        begin(&out, set ? "XILE" : "VILE", 4 + 64 * TILES, TILES);
        for (int i = 0; i < TILES; i++) memset(buffer_extend(&out, 64), set * TILES + i, 64);
    }
    begin(&out, "o/d.", 5, 0x12345678);
    buffer_u8(&out, 9);
    if (with_page) {
        begin(&out, "BLCK", 304, 1 << 24 | 3);
        buffer_u32(&out, 1 << 16 | 2);
        for (unsigned i = 0; i < 3; i++) buffer_u16(&out, 6 - 2 * i);
    }
    begin(&out, "ANIM", 22, 7);
    buffer_u32(&out, 0x01000002);
    buffer_u32(&out, 0x2104FFFE);
    buffer_u32(&out, 0x20030063);
    buffer_u32(&out, 0x30000001);
    buffer_u16(&out, 0);
    return buffer_bytes(&out);
}

void assert_contains(const char *text, const char *wanted) {
    if (!strstr(text, wanted)) fail_msg("\"%s\" is not in:\n%s", wanted, text);
}

void assert_reported(const Report *report, s2s_severity severity, const char *wanted) {
    for (size_t i = 0; i < s2s_report_count(report); i++) {
        const s2s_message *message = s2s_report_message(report, i);
        if (message->severity == severity && strstr(message->text, wanted)) return;
    }
    for (size_t i = 0; i < s2s_report_count(report); i++)
        print_error("%s\n", s2s_report_message(report, i)->text);
    fail_msg("no message says \"%s\"", wanted);
}

void assert_same_bytes(Bytes a, Bytes b) {
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.data, b.data, a.size);
}
