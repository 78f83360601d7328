#include "raster/texture.h"

/* A large image is first reduced until a screen pixel spans between this and twice this. */
#define TEXELS_PER_PIXEL 2.5F
enum { MAX_RADIUS = 4, BORDER = 1 };

typedef struct {
    int reduction, radius;
    uint16_t weights[MAX_RADIUS + 1]; /* from the centre out; both sides add up to LANE_ONE */
} Kernel;

Rect image_bounds(const Image *image) {
    Rect bounds = {0};
    for (int y = 0; y < image->height; y++) {
        const Rgba *row = image->pixels + (size_t)y * image->width;
        int left = 0, right = image->width;
        while (left < right && !row[left].a) left++;
        while (left < right && !row[right - 1].a) right--;
        bounds = rect_union(bounds, (Rect){left, y, right, y + 1});
    }
    return rect_is_empty(bounds) ? (Rect){0} : bounds;
}

/* A box with fractional ends. Its variance is what remains of a pixel-wide box over the
 * interpolated image, after the reduction and the final bilinear sample have blurred too. */
static Kernel kernel_for(float footprint) {
    Kernel kernel = {.reduction = max_int(1, (int)(footprint / TEXELS_PER_PIXEL))};
    float area = (float)kernel.reduction * (float)kernel.reduction;
    float variance = (footprint * footprint + 3 - 3 * area) / 12 / area;
    int whole = 0; /* taps of full weight on each side */
    while (whole + 1 < MAX_RADIUS && (whole + 1) * (whole + 2) / 3.0F < variance) whole++;
    float inner = 2.0F * whole + 1, reach = whole + 1.0F;
    float end = inner * (variance - whole * reach / 3) / (2 * (reach * reach - variance));
    end = min_float(max_float(end, 0), 1);
    kernel.radius = end > 0 ? whole + 1 : whole;
    unsigned rest = LANE_ONE;
    for (int i = 1; i <= kernel.radius; i++) {
        unsigned weight = (unsigned)round_int(LANE_ONE * (i > whole ? end : 1) / (inner + 2 * end));
        kernel.weights[i] = (uint16_t)weight;
        rest -= 2 * weight;
    }
    kernel.weights[0] = (uint16_t)rest;
    return kernel;
}

static Pixel average(const Image *image, Rect cell, int64_t area) {
    int64_t sums[4] = {0};
    for (int y = cell.top; y < cell.bottom; y++)
        for (int x = cell.left; x < cell.right; x++) {
            Pixel pixel = pixel_premultiply(image->pixels[(size_t)y * image->width + x]);
            for (int c = 0; c < 4; c++) sums[c] += pixel_channel(pixel, c);
        }
    Pixel mean = 0;
    for (int c = 0; c < 4; c++) mean |= (Pixel)((sums[c] + area / 2) / area) << 8 * c;
    return mean;
}

static void reduce_row(Pixel *restrict row, const Image *image, Rect bounds, int top, int across,
                       int down) {
    if (across == 1 && down == 1) {
        const Rgba *source = image->pixels + (size_t)top * image->width;
        for (int x = bounds.left; x < bounds.right; x++) *row++ = pixel_premultiply(source[x]);
        return;
    }
    for (int x = bounds.left; x < bounds.right; x += across)
        *row++ = average(image, rect_intersection((Rect){x, top, x + across, top + down}, bounds),
                         (int64_t)across * down);
}

/* Channel by channel on bytes, which compilers vectorise. `sums` is room for one run. */
static void blur_run(Pixel *to, const Pixel *from, int count, ptrdiff_t step, const Kernel *kernel,
                     uint16_t *restrict sums) {
    int bytes = count * (int)sizeof(Pixel);
    const uint8_t *middle = (const uint8_t *)from;
    uint16_t centre = kernel->weights[0];
    for (int i = 0; i < bytes; i++) sums[i] = (uint16_t)(middle[i] * centre + LANE_ONE / 2);
    for (int tap = 1; tap <= kernel->radius; tap++) {
        const uint8_t *before = (const uint8_t *)(from - tap * step),
                      *after = (const uint8_t *)(from + tap * step);
        uint16_t weight = kernel->weights[tap];
        for (int i = 0; i < bytes; i++)
            sums[i] = (uint16_t)(sums[i] + (before[i] + after[i]) * weight);
    }
    for (int i = 0; i < bytes; i++) ((uint8_t *)to)[i] = (uint8_t)(sums[i] >> 8);
}

Texture texture_create(Arena *arena, const Image *image, Rect bounds, Point footprint) {
    if (rect_is_empty(bounds)) return (Texture){.to_image = {1, 0, 0, 1, 0, 0}};
    Kernel across = kernel_for(footprint.x), down = kernel_for(footprint.y);
    int columns = (rect_width(bounds) - 1) / across.reduction + 1;
    int rows = (rect_height(bounds) - 1) / down.reduction + 1;
    int left = across.radius + BORDER, top = down.radius + BORDER;
    Texture texture = {columns + 2 * left, rows + 2 * top, NULL,
                       .to_image = {across.reduction, 0, 0, down.reduction,
                                    bounds.left - left * across.reduction,
                                    bounds.top - top * down.reduction}};
    /* The first pass lands `radius` rows too low, so that the second can work in place. */
    size_t width = (size_t)texture.width;
    texture.texels = NEW_ARRAY(arena, Pixel, width * (texture.height + 2 * down.radius));
    Pixel *padded = NEW_ARRAY(arena, Pixel, width + 2 * across.radius) + across.radius;
    uint16_t *sums = NEW_ARRAY(arena, uint16_t, width * sizeof(Pixel));
    Pixel *blurred = texture.texels + width * down.radius;
    for (int y = 0; y < rows; y++) {
        reduce_row(padded + left, image, bounds, bounds.top + y * down.reduction, across.reduction,
                   down.reduction);
        blur_run(blurred + width * (top + y), padded, texture.width, 1, &across, sums);
    }
    for (int y = 0; y < texture.height && down.radius; y++)
        blur_run(texture.texels + width * y, blurred + width * y, texture.width, texture.width,
                 &down, sums);
    return texture;
}
