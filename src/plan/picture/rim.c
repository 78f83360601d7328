#include "plan/picture/rim.h"

#include "plan/tuning.h"

static int solid_neighbours(const uint8_t *opacity, int width) {
    return !!(opacity[-1] & OPACITY_SOLID) + !!(opacity[1] & OPACITY_SOLID) +
           !!(opacity[-width] & OPACITY_SOLID) + !!(opacity[width] & OPACITY_SOLID);
}

void rim_remove_specks(Look *look) {
    int width = rect_width(look->rect), area = (int)rect_area(look->rect);
    for (int at = width; at < area - width; at++) {
        uint8_t *opacity = &look->opacity[at];
        bool was_solid = look->texels[at].a >= 128;
        if (*opacity == OPACITY_SOLID && !was_solid && solid_neighbours(opacity, width) <= 1)
            *opacity = OPACITY_HIDDEN;
        if (*opacity == OPACITY_HIDDEN && was_solid && solid_neighbours(opacity, width) >= 3)
            *opacity = OPACITY_SOLID;
    }
}

/* Marks the solid texels that have a clear one within `depth` along a row or a column. */
static const bool *find_rim(Arena *arena, const Look *look, int depth) {
    int width = rect_width(look->rect), area = (int)rect_area(look->rect);
    bool *rim = NEW_ARRAY(arena, bool, area);
    for (int at = 0; at < area; at++)
        for (int step = 1; step <= depth && look->opacity[at] == OPACITY_SOLID; step++) {
            const int near[] = {at - step, at + step, at - step * width, at + step * width};
            for (int i = 0; i < COUNT_OF(near); i++)
                rim[at] |=
                    near[i] >= 0 && near[i] < area && look->opacity[near[i]] == OPACITY_HIDDEN;
        }
    return rim;
}

static uint8_t mean_of(int sum, int count) {
    return (uint8_t)((sum + count / 2) / count);
}

void rim_filter(Arena *scratch, Look *look, float zoom) {
    int width = rect_width(look->rect), area = (int)rect_area(look->rect);
    const bool *rim = find_rim(scratch, look, zoom < NEVER_DOUBLED ? 1 : 2);
    const Rgba *before = arena_copy(scratch, look->texels, area, sizeof(Rgba));
    for (int at = width + 1; at < area - width - 1; at++) {
        int red = 0, green = 0, blue = 0, count = 0;
        for (int i = 0; i < 9 && rim[at]; i++) {
            int near = at + (i / 3 - 1) * width + i % 3 - 1;
            red += rim[near] * before[near].r;
            green += rim[near] * before[near].g;
            blue += rim[near] * before[near].b;
            count += rim[near];
        }
        if (count)
            look->texels[at] = (Rgba){mean_of(red, count), mean_of(green, count),
                                      mean_of(blue, count), before[at].a};
    }
}
