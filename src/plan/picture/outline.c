#include "plan/picture/outline.h"

#include "plan/model/error.h"

enum { MOST_CORNERS = 2 * LARGEST_OBJ_SIDE };
/* The forward matrix is the inverse of the hardware's only to within its rounding. */
#define MARGIN 0.05F

static void outline_piece(Arena *arena, const Look *look, Piece *piece) {
    Point left[MOST_CORNERS], right[MOST_CORNERS];
    Point centre = piece_middle(piece);
    Rect content = piece->cell.content;
    int lefts = 0, rights = 0;
    for (int y = content.top; y < content.bottom; y++) {
        const uint8_t *row = look->opacity + rect_offset(look->rect, content.left, y);
        int first = 0, end = rect_width(content);
        while (first < end && !piece_shows(piece, row[first])) first++;
        while (first < end && !piece_shows(piece, row[end - 1])) end--;
        for (int edge = 0; edge < 2 && first < end; edge++) {
            float down = (float)(y + edge) - centre.y;
            hull_extend(left, &lefts, (Point){(float)(content.left + first) - centre.x, down}, 1);
            hull_extend(right, &rights, (Point){(float)(content.left + end) - centre.x, down}, -1);
        }
    }
    piece->hull = NEW_ARRAY(arena, Point, lefts + rights);
    for (int i = 0; i < lefts; i++) piece->hull[piece->hull_count++] = left[i];
    for (int i = 0; i < rights; i++) piece->hull[piece->hull_count++] = right[i];
    for (const Point *at = piece->hull; at < piece->hull + piece->hull_count; at++) {
        piece->extent = (Point){max_float(piece->extent.x, fabsf(at->x)),
                                max_float(piece->extent.y, fabsf(at->y))};
        piece->radius = max_float(piece->radius, sqrtf(at->x * at->x + at->y * at->y));
    }
}

void outline_pieces(Arena *arena, Look *look) {
    for (int i = 0; i < look->piece_count; i++) outline_piece(arena, look, &look->pieces[i]);
}

static bool may_need_double(const Piece *piece, Affine forward) {
    Point reach = piece_reach(piece, forward);
    return reach.x > piece->cell.width / 2.0F - MARGIN ||
           reach.y > piece->cell.height / 2.0F - MARGIN;
}

uint8_t outline_likely_doubled(const Look *look, Affine forward) {
    unsigned doubled = 0;
    for (int i = 0; i < look->piece_count; i++)
        if (may_need_double(&look->pieces[i], forward)) doubled |= 1U << min_int(i, 7);
    return (uint8_t)doubled;
}

/* A box samples offsets from -size / 2 to size / 2 - 1. The first column must stay clear, but the
 * first row may be used. */
static bool needs_double(const Piece *piece, Affine forward) {
    float wide = piece->cell.width / 2.0F - MARGIN, high = piece->cell.height / 2.0F - MARGIN;
    if (!may_need_double(piece, forward)) return false;
    for (int i = 0; i < piece->hull_count; i++) {
        Point at = affine_apply(forward, piece->hull[i]);
        if (fabsf(at.x) > wide || at.y > high || at.y < -high - 1) return true;
    }
    return false;
}

uint8_t outline_doubled(const Picture *picture, Matrix matrix) {
    Affine forward = matrix_forward(matrix);
    unsigned doubled = 0;
    for (const Look *look = picture->looks; look < picture->looks + picture->look_count; look++)
        for (int i = 0; i < look->piece_count; i++)
            if (picture->cls->is_aimed ? !piece_can_spin(&look->pieces[i], forward, 1)
                                       : needs_double(&look->pieces[i], forward))
                doubled |= 1U << min_int(i, 7);
    return (uint8_t)doubled;
}
