#include "plan/outline.h"

#include "plan/error.h"

enum { LARGEST_SIDE = 64, MOST_CORNERS = 2 * LARGEST_SIDE };
/* The forward matrix is the inverse of the hardware's only to within its rounding. */
#define MARGIN 0.05F

static void outline_cut(Arena *arena, const Rendering *look, Cut *cut) {
    Point left[MOST_CORNERS], right[MOST_CORNERS];
    Point centre = {cut->x + cut->cell.width / 2.0F, cut->y + cut->cell.height / 2.0F};
    Rect content = cut->cell.content;
    int lefts = 0, rights = 0;
    for (int y = content.top; y < content.bottom; y++) {
        const uint8_t *row = look->opacity + rect_offset(look->rect, content.left, y);
        int first = 0, end = rect_width(content);
        while (first < end && !cut_shows(cut, row[first])) first++;
        while (first < end && !cut_shows(cut, row[end - 1])) end--;
        for (int edge = 0; edge < 2 && first < end; edge++) {
            float down = (float)(y + edge) - centre.y;
            hull_extend(left, &lefts, (Point){(float)(content.left + first) - centre.x, down}, 1);
            hull_extend(right, &rights, (Point){(float)(content.left + end) - centre.x, down}, -1);
        }
    }
    cut->hull = NEW_ARRAY(arena, Point, lefts + rights);
    for (int i = 0; i < lefts; i++) cut->hull[cut->hull_count++] = left[i];
    for (int i = 0; i < rights; i++) cut->hull[cut->hull_count++] = right[i];
    for (const Point *at = cut->hull; at < cut->hull + cut->hull_count; at++) {
        cut->extent =
            (Point){max_float(cut->extent.x, fabsf(at->x)), max_float(cut->extent.y, fabsf(at->y))};
        cut->radius = max_float(cut->radius, sqrtf(at->x * at->x + at->y * at->y));
    }
}

void outline_cuts(Arena *arena, Rendering *look) {
    for (int i = 0; i < look->cut_count; i++) outline_cut(arena, look, &look->cuts[i]);
}

/* A box samples offsets from -size / 2 to size / 2 - 1. The first column must stay clear, but the
 * first row may be used. */
static bool needs_double(const Cut *cut, Affine forward) {
    float wide = cut->cell.width / 2.0F - MARGIN, high = cut->cell.height / 2.0F - MARGIN;
    Point reach = cut_reach(cut, forward);
    if (reach.x <= wide && reach.y <= high) return false;
    for (int i = 0; i < cut->hull_count; i++) {
        Point at = affine_apply(forward, cut->hull[i]);
        if (fabsf(at.x) > wide || at.y > high || at.y < -high - 1) return true;
    }
    return false;
}

uint8_t outline_doubled(const Picture *picture, Matrix matrix) {
    Affine forward = matrix_forward(matrix);
    unsigned doubled = 0;
    for (const Rendering *look = picture->looks; look < picture->looks + picture->look_count;
         look++)
        for (int i = 0; i < look->cut_count; i++)
            if (needs_double(&look->cuts[i], forward)) doubled |= 1U << min_int(i, 7);
    return (uint8_t)doubled;
}
