#include "plan/picture/dither.h"

#include <stdlib.h>

enum {
    PATTERN_SIDE = 4,
    HALF_LEVEL = 256 / DITHER_LEVELS / 2, /* in alpha, like the next */
    /* Across the smoothed rim of a solid shape, alpha rises faster than this for each texel. */
    GENTLE_SLOPE = 32
};

/* Bayer's. Each level adds texels to the one below, so a fade only ever gains or loses them. */
static const uint8_t pattern[PATTERN_SIDE][PATTERN_SIDE] = {
    {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

static bool is_translucent(int alpha) {
    return alpha >= HALF_LEVEL && alpha < 256 - HALF_LEVEL;
}

static bool is_inside_soft_area(const Pixel *pixel, int width, float zoom) {
    const int steps[] = {-1, 1, -width, width}, alpha = pixel_alpha(*pixel);
    bool inside = is_translucent(alpha);
    for (int i = 0; i < COUNT_OF(steps) && inside; i++) {
        int near = pixel_alpha(pixel[steps[i]]);
        inside = is_translucent(near) && (float)abs(near - alpha) * zoom <= GENTLE_SLOPE;
    }
    return inside;
}

/* Marks the soft areas and the texels around them, unless there are too few to be more than a
 * blunt corner. */
static void mark_soft_areas(bool *marks, const Canvas *canvas, float zoom) {
    int width = rect_width(canvas->rect), area = 0;
    size_t end = rect_area(canvas->rect) - width - 1;
    for (size_t at = width + 1; at < end; at++)
        area += is_inside_soft_area(&canvas->pixels[at], width, zoom);
    for (size_t at = width + 1; at < end && area >= SMALLEST_SOFT_AREA; at++) {
        if (!is_inside_soft_area(&canvas->pixels[at], width, zoom)) continue;
        for (int y = -1; y <= 1; y++)
            for (int x = -1; x <= 1; x++)
                marks[at + y * width + x] |=
                    is_translucent(pixel_alpha(canvas->pixels[at + y * width + x]));
    }
}

static bool pattern_shows(const Picture *picture, int x, int y, float alpha) {
    int rank = pattern[(y + picture->dither_y) & (PATTERN_SIDE - 1)]
                      [(x + picture->dither_x) & (PATTERN_SIDE - 1)];
    return alpha * DITHER_LEVELS > (float)rank + 0.5F;
}

/* Draws `limb`, which holds one limb at full alpha, behind the canvas at `fade`. */
static float draw_behind(const Picture *picture, const Canvas *limb, const bool *is_soft,
                         float fade, Canvas *canvas, bool *dithered) {
    bool fades = fade < 1 - FAINTEST_DITHER;
    float grain = 0;
    for (int y = limb->rect.top, from = 0; y < limb->rect.bottom; y++) {
        for (int x = limb->rect.left; x < limb->rect.right; x++, from++) {
            ptrdiff_t at = rect_offset(canvas->rect, x, y);
            Pixel pixel = limb->pixels[from];
            int open = 255 - pixel_alpha(canvas->pixels[at]);
            if (!pixel || !open) continue;
            if (is_soft[from] || fades) {
                /* A faded shape keeps the outline that it has when solid. */
                Rgba colour = pixel_unpremultiply(pixel);
                float alpha = is_soft[from] ? fade * colour.a / 255 : colour.a >= 128 ? fade : 0;
                colour.a = 255;
                pixel = pattern_shows(picture, x, y, alpha) ? pixel_premultiply(colour) : 0;
                dithered[at] = true;
                grain += alpha * (1 - alpha);
            }
            canvas->pixels[at] += pixel_from(lanes_divide(lanes_from(pixel) * lane_share(open)));
        }
    }
    return grain;
}

float dither_draw_pose(Arena *arena, const Problem *problem, const Picture *picture, Look *look,
                       Canvas *canvas, Pose pose) {
    Arena *scratch = arena_child(arena);
    bool *dithered = NEW_ARRAY(arena, bool, rect_area(canvas->rect));
    float zoom = max_float(picture->zoom, 1), grain = 0;
    Canvas limb = {0};
    for (int i = pose.count - 1; i >= 0; i--) {
        LimbInstance unfaded = pose.instances[i];
        unfaded.alpha = 1;
        canvas_reset(scratch, &limb, problem_pose_bounds(problem, (Pose){&unfaded, 1}));
        if (!ideal_draw(problem->ideal, &limb, &unfaded, skin_mask(look->skin), zoom, i)) continue;
        bool *is_soft = NEW_ARRAY(scratch, bool, rect_area(limb.rect));
        mark_soft_areas(is_soft, &limb, zoom);
        grain += draw_behind(picture, &limb, is_soft, pose.instances[i].alpha, canvas, dithered);
    }
    arena_destroy(scratch);
    look->dithered = grain > 0 ? dithered : NULL;
    return grain / (picture->zoom * picture->zoom);
}
