#include "render/canvas.h"

#include <string.h>

enum { FIXED_SHIFT = 16, FIXED_ONE = 1 << FIXED_SHIFT };
#define SMALLEST_AREA 1e-9F /* of a texel on the screen; less cannot be inverted */

/* A run of screen pixels, and the texture coordinates along it. */
typedef struct {
    int first, end;
    int64_t u, v, du, dv;
} Span;

Rect rect_placed(Rect rect, Affine place) {
    Point centre = affine_apply(
        place, (Point){(rect.left + rect.right) / 2.0F, (rect.top + rect.bottom) / 2.0F});
    float across = (fabsf(place.a) * rect_width(rect) + fabsf(place.b) * rect_height(rect)) / 2;
    float down = (fabsf(place.c) * rect_width(rect) + fabsf(place.d) * rect_height(rect)) / 2;
    return (Rect){floor_int(centre.x - across), floor_int(centre.y - down),
                  ceil_int(centre.x + across), ceil_int(centre.y + down)};
}

void canvas_reset(Arena *arena, Canvas *canvas, Rect rect) {
    canvas->rect = rect_is_empty(rect) ? (Rect){0} : rect;
    size_t area = rect_area(rect);
    if (area >= canvas->capacity) {
        canvas->capacity = area + canvas->capacity + 1;
        canvas->pixels = arena_alloc_raw(arena, canvas->capacity, sizeof(Pixel));
        canvas->owners = arena_alloc_raw(arena, canvas->capacity, sizeof(uint16_t));
    }
    memset(canvas->pixels, 0, area * sizeof(Pixel));
    memset(canvas->owners, 0, area * sizeof(uint16_t));
}

/* Narrows [first, end) to roughly where `start + x * step` is between 0 and `limit`. */
static void narrow(Span *span, float start, float step, float limit) {
    if (fabsf(step) < 1e-6F) {
        if (start < -1 || start > limit + 1) span->end = span->first;
        return;
    }
    float a = -start / step, b = (limit - start) / step;
    float low = min_float(max_float(min_float(a, b), span->first), span->end);
    span->end = (int)max_float(min_float(max_float(a, b) + 1, span->end), 0);
    span->first = (int)low;
}

static inline Lanes sample(const Texture *texture, int64_t u, int64_t v, bool nearest) {
    const Pixel *at = texture->texels + (v >> FIXED_SHIFT) * texture->width + (u >> FIXED_SHIFT);
    if (nearest) return lanes_from(*at);
    const Pixel *below = at + texture->width;
    if (!(at[0] | at[1] | below[0] | below[1])) return 0;
    unsigned across = u >> 8 & 255, down = v >> 8 & 255;
    return lanes_mix(lanes_mix(lanes_from(at[0]), lanes_from(at[1]), across),
                     lanes_mix(lanes_from(below[0]), lanes_from(below[1]), across), down);
}

static int64_t draw_span(Pixel *pixels, uint16_t *owners, Span span, const Brush *brush) {
    const Texture texture = *brush->texture;
    const uint64_t u_limit = (uint64_t)(texture.width - 1) << FIXED_SHIFT;
    const uint64_t v_limit = (uint64_t)(texture.height - 1) << FIXED_SHIFT;
    const unsigned opacity = (unsigned)round_int(brush->alpha * LANE_ONE);
    const bool nearest = brush->nearest;
    int64_t added = 0, u = span.u + span.first * span.du, v = span.v + span.first * span.dv;
    for (int x = span.first; x < span.end; x++, u += span.du, v += span.dv) {
        int covered = pixel_alpha(pixels[x]);
        if (covered == 255 || (uint64_t)u >= u_limit || (uint64_t)v >= v_limit) continue;
        Lanes colour = sample(&texture, u, v, nearest);
        if (!colour) continue;
        if (covered || opacity < LANE_ONE)
            colour = lanes_settle(colour * (lane_share(255 - covered) * opacity / LANE_ONE));
        pixels[x] += pixel_from(colour);
        if (covered < 128) owners[x] = brush->owner;
        added += (int64_t)(colour >> 48);
    }
    return added;
}

int64_t canvas_draw_behind(Canvas *canvas, const Brush *brush) {
    const Texture *texture = brush->texture;
    if (!texture->width || fabsf(affine_determinant(brush->place)) < SMALLEST_AREA) return 0;
    Rect whole = {0, 0, texture->width, texture->height};
    Rect area = rect_intersection(rect_placed(whole, brush->place), canvas->rect);
    if (rect_is_empty(area)) return 0;
    Affine back = affine_inverse(brush->place);
    float bias = brush->nearest ? 0 : 0.5F; /* interpolation runs between the texels' centres */
    int64_t added = 0;
    for (int y = area.top; y < area.bottom; y++) {
        Point start = affine_apply(back, (Point){area.left + 0.5F, y + 0.5F});
        Span span = {.end = rect_width(area),
                     .u = (int64_t)((start.x - bias) * FIXED_ONE),
                     .v = (int64_t)((start.y - bias) * FIXED_ONE),
                     .du = (int64_t)(back.a * FIXED_ONE),
                     .dv = (int64_t)(back.c * FIXED_ONE)};
        narrow(&span, start.x - bias, back.a, texture->width - 1);
        narrow(&span, start.y - bias, back.c, texture->height - 1);
        ptrdiff_t row = rect_offset(canvas->rect, area.left, y);
        added += draw_span(canvas->pixels + row, canvas->owners + row, span, brush);
    }
    return added;
}
