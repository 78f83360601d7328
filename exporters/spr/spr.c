#include "exporters/spr/spr.h"

#include "format/shapes.h"
#include "format/tile_chunk.h"

#include <assert.h>

enum {
    BOUNDARIES = 4,
    MOST_ANIMATIONS = 32000,
    MOST_PIECES_A_LOOK = 255,
    MOST_PIECES = 1 << 23,
    STREAM_SLACK = 2 /* room beyond the worst tick's lets parts that stay be left where they are */
};

/* Blocks are stored shape by shape, so that the player can work out where each one goes. */
typedef struct {
    int shape, index;
} BlockPlace;

typedef struct {
    const Packed *packed;
    Arena *scratch;
    BlockPlace *places;
    int shape_counts[SPR_SHAPES];
    Buffer *out;
} Encoder;

static bool within(int count, int limit, const char *noun, const Place *place, Report *report) {
    return count <= limit || report_error(report, S2S_KIND_LIMIT, place,
                                          "%d %s, where a .spr holds %d", count, noun, limit);
}

static bool check_frames(const Packed *packed, const PackedAnimation *animation, Report *report) {
    Place place = {.entity = packed->vocabulary.entity, .animation = animation->track.name};
    for (int tick = 0; tick < animation->track.tick_count; tick++) {
        PackedFrame frame = animation->frames[tick];
        if (!within(frame.count, SPR_MAX_SLOTS, "parts on one tick", &place, report)) return false;
        for (const PackedPart *part = frame.parts; frame.count--; part++)
            if (part->x != (int16_t)part->x || part->y != (int16_t)part->y)
                return report_error(report, S2S_KIND_LIMIT, &place,
                                    "on tick %d a part is over %d pixels from the origin", tick,
                                    INT16_MAX / SUBPIXELS);
    }
    return true;
}

static bool check_limits(const Packed *packed, Report *report) {
    const Vocabulary *names = &packed->vocabulary;
    Place place = {.entity = names->entity};
    int pieces = 0, most_pieces = 0;
    for (int i = 0; i < packed->pictures.count; i++) {
        for (int k = 0; k < packed->pictures.items[i].look_count; k++) {
            pieces += packed->pictures.items[i].looks[k].piece_count;
            most_pieces = max_int(most_pieces, packed->pictures.items[i].looks[k].piece_count);
        }
    }
    bool fits = within(packed->animations.count, MOST_ANIMATIONS, "animations", &place, report) &&
                within(packed->pictures.count, UINT16_MAX, "pictures", &place, report) &&
                within(packed->matrices.count, UINT16_MAX, "matrices", &place, report) &&
                within(packed->blocks.count, UINT16_MAX, "blocks", &place, report) &&
                within(pieces, MOST_PIECES - 1, "pieces", &place, report) &&
                within(most_pieces, MOST_PIECES_A_LOOK, "OBJs in a picture", &place, report) &&
                within(names->events.count, UINT16_MAX, "events", &place, report) &&
                within(names->sounds.count, UINT16_MAX, "sounds", &place, report) &&
                within(names->strings.count, UINT16_MAX, "strings", &place, report);
    for (int i = 0; fits && i < packed->animations.count; i++)
        fits = check_frames(packed, &packed->animations.items[i], report);
    return fits;
}

static void place_blocks(Encoder *encoder) {
    const Packed *packed = encoder->packed;
    encoder->places = NEW_ARRAY(encoder->scratch, BlockPlace, packed->blocks.count);
    for (int i = 0; i < packed->blocks.count; i++) {
        int shape = spr_shape_of(packed->blocks.items[i].width, packed->blocks.items[i].height);
        assert(shape >= 0);
        encoder->places[i] = (BlockPlace){shape, encoder->shape_counts[shape]++};
    }
}

static int largest_look_bytes(const Packed *packed, const PackedPicture *picture, int boundary) {
    int most = 0;
    for (int k = 0; k < picture->look_count; k++) {
        int bytes = 0;
        for (int i = 0; i < picture->looks[k].piece_count; i++) {
            const Block *block = &packed->blocks.items[picture->looks[k].pieces[i].block];
            bytes += (block->width * block->height * packed->bpp / 8 + boundary - 1) & -boundary;
        }
        most = max_int(most, bytes);
    }
    return most;
}

/* The VRAM that the player sets aside for one streamed character. */
static int stream_room(const Encoder *encoder, int boundary) {
    const Packed *packed = encoder->packed;
    int *sizes = NEW_ARRAY(encoder->scratch, int, packed->pictures.count), worst = 0;
    for (int i = 0; i < packed->pictures.count; i++)
        sizes[i] = largest_look_bytes(packed, &packed->pictures.items[i], boundary);
    for (int i = 0; i < packed->animations.count; i++) {
        const PackedAnimation *animation = &packed->animations.items[i];
        for (int tick = 0; tick < animation->track.tick_count; tick++) {
            int bytes = 0;
            for (int k = 0; k < animation->frames[tick].count; k++)
                bytes += sizes[animation->frames[tick].parts[k].picture];
            worst = max_int(worst, bytes);
        }
    }
    int reach = boundary * TILE_NUMBERS;
    int room = min_int(packed->stream_bytes, max_int(worst, min_int(worst * STREAM_SLACK, reach)));
    return (boundary > packed->boundary ? max_int(room, worst) : room) & -boundary;
}

static void write_head(const Encoder *encoder) {
    const Packed *packed = encoder->packed;
    Buffer *out = encoder->out;
    int end = packed->first_color + packed->color_count, flags = 0;
    int first =
        packed->bpp == 8 ? min_int(max_int(packed->first_color, 1), end) : packed->first_color;
    while (SMALLEST_BOUNDARY << flags < packed->boundary) flags++;
    size_t begun = spr_chunk_begin(out, "HEAD");
    buffer_u32(out, flags | packed->fixed_palette * SPR_HEAD_FIXED_PALETTE);
    buffer_u16(out, first);
    buffer_u16(out, end - first);
    for (int i = 0; i < BOUNDARIES; i++)
        buffer_u32(out, packed->streamed ? stream_room(encoder, SMALLEST_BOUNDARY << i) : 0);
    for (int shape = 0; shape < SPR_SHAPES; shape++) buffer_u32(out, encoder->shape_counts[shape]);
    spr_chunk_end(out, begun);
}

static void write_recolours(const Packed *packed, Buffer *out) {
    if (!packed->recolours.count) return;
    size_t begun = spr_chunk_begin(out, "RCOL");
    for (int skin = 0; skin < SPR_MAX_IDS; skin++) {
        for (int i = 0; i < packed->recolours.count; i++) {
            Recolour recolour = packed->recolours.items[i];
            if (recolour.skin == skin && recolour.index)
                buffer_u32(out, (uint32_t)skin << 24 | recolour.index << 16 | recolour.color);
        }
    }
    spr_chunk_end(out, begun);
}

static int count_tiles(const Encoder *encoder) {
    int tiles = 0;
    for (int shape = 0; shape < SPR_SHAPES; shape++)
        tiles += encoder->shape_counts[shape] * spr_shape_tiles(shape);
    return tiles;
}

static void write_tiles(const Packed *packed, Buffer *out) {
    size_t begun = spr_chunk_begin(out, tile_chunk_tag(packed));
    tile_chunk_write(out, packed);
    spr_chunk_end(out, begun);
}

/* HEAD tells the player all this. The pages are for tools that know only the stock chunks. */
static void write_pages(const Encoder *encoder) {
    for (int shape = 0, tile = 0; shape < SPR_SHAPES; shape++) {
        int count = encoder->shape_counts[shape];
        if (!count) continue;
        int *first_tiles = NEW_ARRAY(encoder->scratch, int, count);
        for (int i = 0; i < count; i++, tile += spr_shape_tiles(shape)) first_tiles[i] = tile;
        spr_write_page(encoder->out, spr_shape_width(shape), spr_shape_height(shape), first_tiles,
                       count);
    }
}

/* Appends the look's pieces, and returns the word that stands for it. */
static uint32_t write_look(const Encoder *encoder, const PackedLook *look, Buffer *pieces) {
    uint32_t first = (uint32_t)(pieces->size / 8);
    for (int i = 0; i < look->piece_count; i++) {
        const PackedPiece *piece = &look->pieces[i];
        BlockPlace place = encoder->places[piece->block];
        buffer_u16(pieces, piece->x + spr_shape_width(place.shape) / 2);
        buffer_u16(pieces, piece->y + spr_shape_height(place.shape) / 2);
        buffer_u32(pieces, place.index | place.shape << SPR_PIECE_SHAPE_SHIFT |
                               (encoder->packed->bpp == 4 ? piece->bank : 0)
                                   << SPR_PIECE_BANK_SHIFT |
                               piece->flip_x * SPR_PIECE_FLIP_X | piece->flip_y * SPR_PIECE_FLIP_Y |
                               piece->half * SPR_PIECE_HALF);
    }
    return look->piece_count ? first << SPR_LOOK_SHIFT | look->piece_count : 0;
}

static void write_table(Buffer *out, const char *tag, const Buffer *table) {
    if (!table->size) return;
    size_t begun = spr_chunk_begin(out, tag);
    buffer_append(out, table->data, table->size);
    spr_chunk_end(out, begun);
}

static void write_pictures(const Encoder *encoder) {
    Buffer pictures = {.arena = encoder->scratch}, looks = pictures, pieces = pictures;
    for (int i = 0; i < encoder->packed->pictures.count; i++) {
        const PackedPicture *picture = &encoder->packed->pictures.items[i];
        if (picture->look_count <= 1) {
            buffer_u32(&pictures,
                       picture->look_count ? write_look(encoder, picture->looks, &pieces) : 0);
            continue;
        }
        buffer_u32(&pictures, 1U << 31 | (uint32_t)(looks.size / 8));
        for (int k = picture->look_count - 1; k >= 0; k--) {
            buffer_u32(&looks, k ? 1U << picture->looks[k].skin : 0);
            buffer_u32(&looks, write_look(encoder, &picture->looks[k], &pieces));
        }
    }
    write_table(encoder->out, "PICT", &pictures);
    write_table(encoder->out, "LOOK", &looks);
    write_table(encoder->out, "PIEC", &pieces);
}

static void write_matrices(const Encoder *encoder) {
    Buffer table = {.arena = encoder->scratch};
    for (int i = 0; i < encoder->packed->matrices.count; i++) {
        const Matrix *matrix = &encoder->packed->matrices.items[i];
        for (int k = 0; k < 4; k++) buffer_u16(&table, (uint16_t)matrix->inverse[k]);
        for (int k = 0; k < 4; k++) buffer_u16(&table, (uint16_t)matrix->forward[k]);
    }
    write_table(encoder->out, "MTRX", &table);
}

bool encode_spr(Arena *arena, const Packed *packed, Bytes *spr, Report *report) {
    if (!check_limits(packed, report)) return false;
    Arena *scratch = arena_child(arena);
    Buffer file = {.arena = scratch};
    Encoder encoder = {.packed = packed, .scratch = scratch, .out = &file};
    place_blocks(&encoder);
    spr_write_names(&file, packed, 0);
    write_head(&encoder);
    spr_write_palette(&file, packed);
    write_recolours(packed, &file);
    write_tiles(packed, &file);
    if (packed->bpp == 8 && !packed->streamed && count_tiles(&encoder) <= UINT16_MAX)
        write_pages(&encoder);
    write_pictures(&encoder);
    write_matrices(&encoder);
    for (int i = 0; i < packed->animations.count; i++) spr_write_animation(&file, packed, i);
    spr_write_roundings(&file, packed);
    *spr = (Bytes){arena_copy(arena, file.data, file.size, 1), file.size};
    arena_destroy(scratch);
    return true;
}
