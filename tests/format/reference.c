#include "reference.h"

#include "format/tile_code.h"

static const PackedLook *worn_look(const Packed *packed, const PackedPart *part, uint32_t skins) {
    const PackedPicture *picture = &packed->pictures.items[part->picture];
    int k = picture->look_count - 1;
    while (k && !(skins >> picture->looks[k].skin & 1)) k--;
    return &picture->looks[k];
}

static uint16_t worn_color(const Packed *packed, int index, uint32_t skins) {
    uint16_t color = packed->colors[index];
    for (int i = 0, winner = NO_SKIN; i < packed->recolours.count; i++) {
        Recolour recolour = packed->recolours.items[i];
        if (recolour.index != index || !(skins >> recolour.skin & 1) || recolour.skin < winner)
            continue;
        winner = recolour.skin;
        color = recolour.color;
    }
    return color;
}

static PackedPart posed_part(const Packed *packed, Playhead playhead, int index) {
    PackedPart part =
        packed->animations.items[playhead.animation].frames[playhead.tick].parts[index];
    if (playhead.mirrored) {
        part.x = -part.x;
        part.flip_x = !part.flip_x;
    }
    return part;
}

static Rect piece_box(const Packed *packed, const PackedPart *part, const PackedPiece *piece,
                      int k) {
    const Block *block = &packed->blocks.items[piece->block];
    if (part->matrix == NO_MATRIX) {
        int left = part->x / SUBPIXELS + (part->flip_x ? -piece->x - block->width : piece->x);
        int top = part->y / SUBPIXELS + (part->flip_y ? -piece->y - block->height : piece->y);
        return (Rect){left, top, left + block->width, top + block->height};
    }
    const int16_t *forward = packed->matrices.items[part->matrix].forward;
    int u = piece->x + block->width / 2, v = piece->y + block->height / 2;
    int x = ((part->flip_x ? -part->x : part->x) * 1024 + forward[0] * u + forward[1] * v) >> 12;
    int y = (part->y * 1024 + forward[2] * u + forward[3] * v) >> 12;
    if (part->flip_x) x = -1 - x;
    int divisor = part->doubled >> min_int(k, 7) & 1 ? 1 : 2;
    return (Rect){x - block->width / divisor, y - block->height / divisor,
                  x + block->width / divisor, y + block->height / divisor};
}

/* The block's pixel that (i, j) of the box shows, or 0. */
static int box_pixel(const Packed *packed, const PackedPart *part, const PackedPiece *piece,
                     Rect box, int i, int j) {
    const Block *block = &packed->blocks.items[piece->block];
    int u = part->flip_x != piece->flip_x ? block->width - 1 - i : i;
    int v = part->flip_y != piece->flip_y ? block->height - 1 - j : j;
    if (part->matrix != NO_MATRIX) {
        const int16_t *inverse = packed->matrices.items[part->matrix].inverse;
        int dx = (i - rect_width(box) / 2) * (part->flip_x ? -1 : 1), dy = j - rect_height(box) / 2;
        u = ((inverse[0] * dx + inverse[1] * dy) >> 8) + block->width / 2;
        v = ((inverse[2] * dx + inverse[3] * dy) >> 8) + block->height / 2;
    }
    bool inside = u >= 0 && v >= 0 && u < block->width && v < block->height;
    return inside ? block->pixels[v * block->width + u] : 0;
}

static void paint_part(const Packed *packed, const PackedPart *part, uint32_t skins, Rect view,
                       Image image) {
    const PackedLook *look = worn_look(packed, part, skins);
    for (int k = 0; k < look->piece_count; k++) {
        const PackedPiece *piece = &look->pieces[k];
        Rect box = piece_box(packed, part, piece, k), seen = rect_intersection(box, view);
        for (int y = seen.top; y < seen.bottom; y++) {
            for (int x = seen.left; x < seen.right; x++) {
                Rgba *pixel = &image.pixels[(y - view.top) * image.width + x - view.left];
                int index = box_pixel(packed, part, piece, box, x - box.left, y - box.top);
                if (!index || pixel->a) continue;
                *pixel = rgba_from_rgb555(worn_color(packed, piece->bank * 16 + index, skins));
                if (part->half || piece->half) pixel->a = 128;
            }
        }
    }
}

Image reference_render(Arena *arena, const Packed *packed, Playhead playhead, Rect view) {
    Image image = image_create(arena, rect_width(view), rect_height(view));
    for (int i = 0; i < packed->animations.items[playhead.animation].frames[playhead.tick].count;
         i++) {
        PackedPart part = posed_part(packed, playhead, i);
        paint_part(packed, &part, playhead.skins, view, image);
    }
    return image;
}

typedef struct {
    Rect box;
    int cycles;
} Span;

static int worst_line(const Span *spans, int count) {
    int worst = 0;
    for (int i = 0; i < count; i++) {
        int cycles = 0, line = spans[i].box.top;
        for (int k = 0; k < count; k++)
            if (spans[k].box.top <= line && line < spans[k].box.bottom) cycles += spans[k].cycles;
        worst = max_int(worst, cycles);
    }
    return worst;
}

static bool same_matrix(const Packed *packed, const PackedPart *a, const PackedPart *b) {
    if (a->matrix == NO_MATRIX || b->matrix == NO_MATRIX) return false;
    for (int i = 0; i < 4; i++) {
        int sign = i % 2 == 0 && a->flip_x != b->flip_x ? -1 : 1;
        if (packed->matrices.items[a->matrix].inverse[i] !=
            sign * packed->matrices.items[b->matrix].inverse[i])
            return false;
    }
    return true;
}

AnimationCost reference_cost(const Packed *packed, Playhead playhead) {
    PackedFrame frame = packed->animations.items[playhead.animation].frames[playhead.tick];
    AnimationCost cost = {.decode_time = packed->code ? DECODE_START_TIME : 0};
    Span spans[PACKED_MAX_PARTS];
    for (const PackedPart *part = frame.parts; part < frame.parts + frame.count; part++) {
        const PackedLook *look = worn_look(packed, part, playhead.skins);
        bool affine = part->matrix != NO_MATRIX, is_new = affine && look->piece_count;
        for (const PackedPart *other = frame.parts; other < part; other++)
            is_new &= !same_matrix(packed, part, other) ||
                      !worn_look(packed, other, playhead.skins)->piece_count;
        cost.matrices += is_new;
        for (int k = 0; k < look->piece_count; k++) {
            const Block *block = &packed->blocks.items[look->pieces[k].block];
            Rect box = piece_box(packed, part, &look->pieces[k], k);
            spans[cost.objs++] = (Span){box, affine ? 10 + 2 * rect_width(box) : rect_width(box)};
            if (packed->streamed)
                cost.upload_bytes += block->width * block->height * packed->bpp / 8;
            if (packed->code) cost.decode_time += block_decode_time(block, packed->bpp);
        }
    }
    cost.line_cycles = worst_line(spans, cost.objs);
    return cost;
}
