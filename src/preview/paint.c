#include "preview/paint.h"

#include "base/text.h"
#include "rom/font.h"

#include <string.h>

enum { ADVANCE = 7 };

static uint8_t mix(int upper, int upper_weight, int lower, int lower_weight) {
    int total = upper_weight + lower_weight;
    return (uint8_t)((upper * upper_weight + lower * lower_weight + total / 2) / total);
}

static Rgba over(Rgba upper, Rgba lower) {
    if (!upper.a) return lower;
    if (upper.a == UINT8_MAX || !lower.a) return upper;
    int top = upper.a * UINT8_MAX, bottom = lower.a * (UINT8_MAX - upper.a);
    return (Rgba){mix(upper.r, top, lower.r, bottom), mix(upper.g, top, lower.g, bottom),
                  mix(upper.b, top, lower.b, bottom),
                  (uint8_t)((top + bottom + UINT8_MAX / 2) / UINT8_MAX)};
}

void paint_fill(Image target, Rect area, Rgba colour) {
    area = rect_intersection(area, (Rect){0, 0, target.width, target.height});
    for (int y = area.top; y < area.bottom; y++) {
        Rgba *row = target.pixels + (size_t)y * (size_t)target.width;
        for (int x = area.left; x < area.right; x++) row[x] = over(colour, row[x]);
    }
}

void paint_pixel(Image target, int x, int y, Rgba colour) {
    paint_fill(target, (Rect){x, y, x + 1, y + 1}, colour);
}

void paint_outline(Image target, Rect area, Rgba colour) {
    if (rect_is_empty(area)) return;
    Rect inside = rect_grown(area, -1);
    paint_fill(target, (Rect){area.left, area.top, area.right, inside.top}, colour);
    paint_fill(target, (Rect){area.left, inside.bottom, area.right, area.bottom}, colour);
    paint_fill(target, (Rect){area.left, inside.top, inside.left, inside.bottom}, colour);
    paint_fill(target, (Rect){inside.right, inside.top, area.right, inside.bottom}, colour);
}

void paint_line(Image target, Point from, Point to, Rgba colour) {
    /* Nothing bounds a bone that carries no image, so its ends may be anywhere. */
    static const float furthest = 1 << 20;
    if (!(fabsf(from.x) + fabsf(from.y) + fabsf(to.x) + fabsf(to.y) < furthest)) return;
    int steps = max_int(ceil_int(max_float(fabsf(to.x - from.x), fabsf(to.y - from.y))), 1);
    for (int i = 0; i <= steps; i++) {
        float along = (float)i / (float)steps;
        paint_pixel(target, floor_int(from.x + (to.x - from.x) * along),
                    floor_int(from.y + (to.y - from.y) * along), colour);
    }
}

void paint_image(Image target, Image source, int left, int top, int zoom) {
    for (int y = 0; y < source.height; y++) {
        for (int x = 0; x < source.width; x++) {
            Rgba pixel = source.pixels[(size_t)y * (size_t)source.width + (size_t)x];
            if (!pixel.a) continue;
            int at_x = left + x * zoom, at_y = top + y * zoom;
            paint_fill(target, (Rect){at_x, at_y, at_x + zoom, at_y + zoom}, pixel);
        }
    }
}

void paint_mirror(Image image) {
    for (int y = 0; y < image.height; y++) {
        Rgba *row = image.pixels + (size_t)y * (size_t)image.width;
        for (int left = 0, right = image.width - 1; left < right; left++, right--) {
            Rgba pixel = row[left];
            row[left] = row[right];
            row[right] = pixel;
        }
    }
}

int label_width(const char *text) {
    int width = 0;
    for (const char *end = text + strlen(text); text < end; width += ADVANCE) utf8_next(&text, end);
    return width;
}

void paint_label(Image target, int left, int top, const char *text, Rgba ink) {
    for (const char *end = text + strlen(text); text < end; left += ADVANCE) {
        int character = utf8_next(&text, end);
        if (character < FONT_FIRST || character >= FONT_BAR) character = '?';
        for (int y = 0; y < FONT_CELL; y++)
            for (int x = 0; x < FONT_CELL; x++)
                if (font_pixel(character, x, y)) paint_pixel(target, left + x, top + y, ink);
    }
}
