#include "bake.h"

#include "base/intern.h"
#include "format/tile_chunk.h"
#include "raster/ideal.h"
#include "tiles/quantise.h"

#include <string.h>

/* A match at a distance of 1 cannot be unpacked into VRAM, which takes no single bytes. */
enum { SHORTEST_MATCH = 3, LONGEST_MATCH = 18, NEAREST_MATCH = 2, FURTHEST_MATCH = 4096 };
enum { LZ_HEADER_BYTES = 4, REFINEMENTS = 8, SOLID = 128 };

static int longest_match(Bytes bytes, int at) {
    int most = min_int(LONGEST_MATCH, (int)bytes.size - at), longest = 0;
    for (int from = at - NEAREST_MATCH; from >= max_int(at - FURTHEST_MATCH, 0) && longest < most;
         from--) {
        int length = 0;
        while (length < most && bytes.data[from + length] == bytes.data[at + length]) length++;
        longest = max_int(longest, length);
    }
    return longest;
}

/* A literal is a byte and a match two, each with a flag bit. */
static int lz_bytes(Bytes bytes) {
    int bits = 0;
    for (int at = 0; at < (int)bytes.size;) {
        int length = longest_match(bytes, at);
        bits += length < SHORTEST_MATCH ? 9 : 17;
        at += length < SHORTEST_MATCH ? 1 : length;
    }
    return round_up(LZ_HEADER_BYTES + (bits + 7) / 8, 4);
}

typedef LIST(Image) Images;

static Images render_ticks(Arena *arena, const Scene *scene) {
    const Ideal *ideal = ideal_create(arena, scene);
    Images ticks = {0};
    for (const SceneAnimation *animation = scene->animations.items;
         animation < LIST_END(scene->animations); animation++)
        for (int tick = 0; tick < animation->track.tick_count; tick++) {
            Pose pose = animation->poses[tick];
            Image image = ideal_render(arena, ideal, pose, 0, ideal_bounds(ideal, pose, 0));
            *PUSH(arena, &ticks) = image;
        }
    return ticks;
}

static Entries choose_palette(Arena *arena, Images ticks, int bpp) {
    Tally tally = tally_create(arena);
    for (const Image *image = ticks.items; image < LIST_END(ticks); image++)
        for (int i = 0; i < image->width * image->height; i++)
            if (image->pixels[i].a >= SOLID)
                tally_add(&tally, rgb555_from_rgba(image->pixels[i]), 1);
    return quantise(arena, &tally.histogram, (1 << bpp) - 1, REFINEMENTS);
}

static Rect solid_bounds(Image image) {
    Rect bounds = {0};
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            if (image.pixels[y * image.width + x].a >= SOLID)
                bounds = rect_union(bounds, (Rect){x, y, x + 1, y + 1});
    return bounds;
}

/* Also draws the frame on `shown`, which is the size of `ideal`. */
static Block bake_frame(Arena *arena, Image ideal, const Entries *palette, Image shown) {
    Rect bounds = solid_bounds(ideal);
    Block frame = {round_up(rect_width(bounds), TILE_SIDE),
                   .height = round_up(rect_height(bounds), TILE_SIDE)};
    frame.pixels = NEW_ARRAY(arena, uint8_t, frame.width * frame.height);
    for (int y = bounds.top; y < bounds.bottom; y++)
        for (int x = bounds.left; x < bounds.right; x++) {
            Rgba wanted = ideal.pixels[y * ideal.width + x];
            if (wanted.a < SOLID) continue;
            int index = entries_nearest(palette, rgb555_from_rgba(wanted), NULL);
            frame.pixels[(y - bounds.top) * frame.width + x - bounds.left] = (uint8_t)(index + 1);
            shown.pixels[y * ideal.width + x] = rgba_from_rgb555(entries_colour(palette, index));
        }
    return frame;
}

static Bytes tiles_with_pixels(Arena *arena, const Block *frame, int bpp) {
    static const uint8_t clear[TILE_PIXELS];
    Buffer all = {.arena = arena}, kept = all;
    block_write_tiles(&all, frame, bpp);
    for (size_t at = 0, size = TILE_PIXELS * bpp / 8; at < all.size; at += size)
        if (memcmp(all.data + at, clear, size) != 0) buffer_append(&kept, all.data + at, size);
    return buffer_bytes(&kept);
}

Bake bake_scene(Arena *arena, const Scene *scene, int bpp) {
    Arena *scratch = arena_child(arena);
    Images ticks = render_ticks(scratch, scene);
    Entries palette = choose_palette(scratch, ticks, bpp);
    Interner stored = {.arena = scratch};
    Bake bake = {0};
    for (int i = 0, stored_count = 0; i < ticks.count; i++) {
        Image ideal = ticks.items[i], shown = image_create(scratch, ideal.width, ideal.height);
        Block frame = bake_frame(scratch, ideal, &palette, shown);
        score_add(&bake.score, shown, ideal);
        Bytes tiles = tiles_with_pixels(scratch, &frame, bpp);
        if (!tiles.size || intern_add(&stored, tiles.data, tiles.size) < stored_count) continue;
        stored_count++;
        bake.raw_bytes += (int)tiles.size;
        bake.lz_bytes += lz_bytes(tiles);
    }
    arena_destroy(scratch);
    return bake;
}
