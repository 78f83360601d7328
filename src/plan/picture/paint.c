#include "plan/picture/paint.h"

#include "plan/assign/measure.h"
#include "plan/model/error.h"
#include "plan/picture/outline.h"

enum { MATRIX_SHIFT = 8, MATRIX_ONE = 1 << MATRIX_SHIFT };

/* A piece on the screen: texel (u, v) >> 8 of its content is at the top-left pixel of `area`. */
typedef struct {
    Rect area;
    int u, v, steps[4];
} Walk;

static Walk walk_for(const Assignment *assignment, const Look *look, int index) {
    const Piece *piece = &look->pieces[index];
    Rect content = piece->cell.content;
    if (!assignment->turned) {
        int x = assignment->x / SUBPIXELS + (assignment->flip_x ? -content.right : content.left);
        int y = assignment->y / SUBPIXELS + (assignment->flip_y ? -content.bottom : content.top);
        return (Walk){{x, y, x + rect_width(content), y + rect_height(content)},
                      assignment->flip_x ? (rect_width(content) - 1) * MATRIX_ONE : 0,
                      assignment->flip_y ? (rect_height(content) - 1) * MATRIX_ONE : 0,
                      {assignment->flip_x ? -MATRIX_ONE : MATRIX_ONE, 0, 0,
                       assignment->flip_y ? -MATRIX_ONE : MATRIX_ONE}};
    }
    int x, y, centre_u = piece->x + piece->cell.width / 2,
              centre_v = piece->y + piece->cell.height / 2;
    piece_centre(piece, assignment, &x, &y);
    Rect reach =
        rect_placed(rect_moved(content, -centre_u, -centre_v), matrix_forward(assignment->matrix));
    reach.right++;
    reach.bottom++;
    const int16_t *p = assignment->matrix.inverse;
    return (Walk){rect_moved(reach, x, y),
                  (centre_u - content.left) * MATRIX_ONE + p[0] * reach.left + p[1] * reach.top,
                  (centre_v - content.top) * MATRIX_ONE + p[2] * reach.left + p[3] * reach.top,
                  {p[0], p[1], p[2], p[3]}};
}

static void paint_piece(Painting *painting, const Placement *part, const Look *look, int index,
                        const Pixel *texels) {
    const Piece *piece = &look->pieces[index];
    const Walk walk = walk_for(&part->assignment, look, index);
    const Rect area = rect_intersection(walk.area, painting->rect), content = piece->cell.content;
    const unsigned width = rect_width(content) * MATRIX_ONE,
                   height = rect_height(content) * MATRIX_ONE;
    const int stride = rect_width(look->rect), alpha = piece->half ? 128 : 255;
    const int origin = look->first_texel + (int)rect_offset(look->rect, content.left, content.top);
    const bool fades = part->part->opacity == OPACITY_HALF;
    for (int y = area.top; y < area.bottom && area.left < area.right; y++) {
        int across = area.left - walk.area.left, down = y - walk.area.top;
        int u = walk.u + walk.steps[0] * across + walk.steps[1] * down;
        int v = walk.v + walk.steps[2] * across + walk.steps[3] * down;
        Painted *pixel = painting->pixels + rect_offset(painting->rect, area.left, y);
        for (int x = area.left; x < area.right;
             x++, pixel++, u += walk.steps[0], v += walk.steps[2]) {
            if ((unsigned)u >= width || (unsigned)v >= height) continue;
            int texel = origin + (v >> MATRIX_SHIFT) * stride + (u >> MATRIX_SHIFT);
            Pixel colour = texels[texel];
            if (look->dithered && look->dithered[texel - look->first_texel]) {
                Pixel shown = pixel_alpha(colour) ? colour : pixel->shown;
                *pixel = (Painted){shown, shown, NO_TEXEL, NO_TEXEL};
                continue;
            }
            if (colour == VACANT && !piece->half && !fades) pixel->vacant = texel;
            if (pixel_alpha(colour) != alpha) continue;
            if (fades && !piece->half) colour = pixel_from(lanes_divide(lanes_from(colour) * 128));
            /* Where pieces overlap, what lies beneath is still the part behind. */
            bool is_own = pixel->front >= look->first_texel &&
                          pixel->front < look->first_texel + stride * rect_height(look->rect);
            *pixel = (Painted){colour, is_own ? pixel->beneath : pixel->shown,
                               fades ? NO_TEXEL : texel, NO_TEXEL};
        }
    }
}

void paint_frame(Arena *arena, Painting *painting, Rect rect, const Frame *frame, uint32_t skins,
                 const Pixel *texels) {
    size_t area = rect_area(rect);
    if (area >= painting->capacity) {
        painting->capacity += area + 1;
        painting->pixels = arena_alloc_raw(arena, painting->capacity, sizeof(Painted));
    }
    painting->rect = rect;
    for (size_t i = 0; i < area; i++) painting->pixels[i] = (Painted){0, 0, NO_TEXEL, NO_TEXEL};
    for (int p = 0; p < frame->shown_count; p++) {
        const Look *look = picture_look(frame->shown[p].assignment.picture, skins);
        for (int i = look->piece_count - 1; i >= 0; i--)
            paint_piece(painting, &frame->shown[p], look, i, texels);
    }
}
