#include "raster/canvas.h"

#include "scene/triangle.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { FIXED_SHIFT = 16, FIXED_ONE = 1 << FIXED_SHIFT, FURTHEST = 1 << 20 };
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

/* Narrows [first, end) to roughly where `start + x * step` is between 0 and `limit`. `per_step` is
 * one over the step, or 0 if the step is too small to matter. */
static inline void narrow(Span *span, float start, float per_step, float limit) {
    if (per_step == 0) {
        if (start < -1 || start > limit + 1) span->end = span->first;
        return;
    }
    float a = -start * per_step, b = (limit - start) * per_step;
    float low = min_float(max_float(min_float(a, b), span->first), span->end);
    span->end = (int)max_float(min_float(max_float(a, b) + 1, span->end), 0);
    span->first = (int)low;
}

static float reciprocal(float step) {
    return fabsf(step) < 1e-6F ? 0 : 1 / step;
}

#ifdef __SSE2__
/* The same arithmetic as below, on two texels at once. */
static inline Pixel interpolate(const Pixel *above, const Pixel *below, unsigned across,
                                unsigned down) {
    const __m128i zero = _mm_setzero_si128(), half = _mm_set1_epi16(LANE_ONE / 2);
    __m128i top = _mm_unpacklo_epi8(_mm_loadl_epi64((const void *)above), zero);
    __m128i bottom = _mm_unpacklo_epi8(_mm_loadl_epi64((const void *)below), zero);
    __m128i step = _mm_mullo_epi16(_mm_sub_epi16(bottom, top), _mm_set1_epi16((short)down));
    __m128i left =
        _mm_srli_epi16(_mm_add_epi16(_mm_add_epi16(_mm_slli_epi16(top, 8), half), step), 8);
    step = _mm_mullo_epi16(_mm_sub_epi16(_mm_srli_si128(left, 8), left),
                           _mm_set1_epi16((short)across));
    __m128i mixed =
        _mm_srli_epi16(_mm_add_epi16(_mm_add_epi16(_mm_slli_epi16(left, 8), half), step), 8);
    return (Pixel)_mm_cvtsi128_si32(_mm_packus_epi16(mixed, mixed));
}
#else
static inline Pixel interpolate(const Pixel *above, const Pixel *below, unsigned across,
                                unsigned down) {
    return pixel_from(lanes_mix(lanes_mix(lanes_from(above[0]), lanes_from(below[0]), down),
                                lanes_mix(lanes_from(above[1]), lanes_from(below[1]), down),
                                across));
}
#endif

/* Inlined for each value of `nearest`. */
static inline __attribute__((always_inline)) int64_t
draw_span(Pixel *pixels, uint16_t *owners, Span span, Brush brush, bool nearest) {
    const Texture texture = *brush.texture;
    const uint64_t u_limit = (uint64_t)(texture.width - 1) << FIXED_SHIFT;
    const uint64_t v_limit = (uint64_t)(texture.height - 1) << FIXED_SHIFT;
    const unsigned opacity = (unsigned)(brush.alpha * LANE_ONE + 0.5F);
    int64_t added = 0, u = span.u + span.first * span.du, v = span.v + span.first * span.dv;
    for (int x = span.first; x < span.end; x++, u += span.du, v += span.dv) {
        int covered = pixel_alpha(pixels[x]);
        if (covered == 255 || (uint64_t)u >= u_limit || (uint64_t)v >= v_limit) continue;
        const Pixel *at = texture.texels + (v >> FIXED_SHIFT) * texture.width + (u >> FIXED_SHIFT);
        Pixel colour =
            nearest ? *at : interpolate(at, at + texture.width, u >> 8 & 255, v >> 8 & 255);
        if (!colour) continue;
        if (covered || opacity < LANE_ONE)
            colour = pixel_from(lanes_divide(lanes_from(colour) *
                                             (lane_share(255 - covered) * opacity / LANE_ONE)));
        pixels[x] += colour;
        if (covered < 128) owners[x] = brush.owner;
        added += pixel_alpha(colour);
    }
    return added;
}

Rect brush_bounds(const Brush *brush) {
    const Texture *texture = brush->texture;
    if (!texture->width || fabsf(affine_determinant(brush->place)) < SMALLEST_AREA)
        return (Rect){0};
    if (brush->triangle)
        return triangle_bounds(brush->triangle, (Rect){-FURTHEST, -FURTHEST, FURTHEST, FURTHEST});
    return rect_placed((Rect){0, 0, texture->width, texture->height}, brush->place);
}

/* src/page/web/ideal.js does the same arithmetic, and a test holds the two equal. */
int64_t canvas_draw_behind(Canvas *canvas, const Brush *brush) {
    const Texture *texture = brush->texture;
    Rect area = rect_intersection(brush_bounds(brush), canvas->rect);
    if (rect_is_empty(area)) return 0;
    Affine back = affine_inverse(brush->place);
    float bias = brush->nearest ? 0 : 0.5F; /* interpolation runs between the texels' centres */
    Point per_step = {reciprocal(back.a), reciprocal(back.c)};
    int64_t added = 0;
    for (int y = area.top; y < area.bottom; y++) {
        Point start = affine_apply(back, (Point){area.left + 0.5F, y + 0.5F});
        Span span = {.end = rect_width(area),
                     .u = (int64_t)((start.x - bias) * FIXED_ONE),
                     .v = (int64_t)((start.y - bias) * FIXED_ONE),
                     .du = (int64_t)(back.a * FIXED_ONE),
                     .dv = (int64_t)(back.c * FIXED_ONE)};
        narrow(&span, start.x - bias, per_step.x, texture->width - 1);
        narrow(&span, start.y - bias, per_step.y, texture->height - 1);
        if (brush->triangle) {
            PixelRun run = triangle_row(brush->triangle, y, area);
            span.first = max_int(span.first, run.first - area.left);
            span.end = min_int(span.end, run.end - area.left);
        }
        ptrdiff_t row = rect_offset(canvas->rect, area.left, y);
        added += brush->nearest
                     ? draw_span(canvas->pixels + row, canvas->owners + row, span, *brush, true)
                     : draw_span(canvas->pixels + row, canvas->owners + row, span, *brush, false);
    }
    return added;
}
