/* Premultiplied RGBA in one word, and arithmetic on its four channels at once. */
#ifndef RASTER_PREMULTIPLIED_H
#define RASTER_PREMULTIPLIED_H

#include "base/image.h"
#include "base/maths.h"

typedef uint32_t Pixel; /* red in the low byte, alpha in the high one */
typedef uint64_t Lanes; /* a Pixel with 16 bits a channel: room to multiply by up to 256 */

enum { LANE_ONE = 256 };

static inline int pixel_channel(Pixel pixel, int channel) {
    return (int)(pixel >> 8 * channel & 255);
}

static inline int pixel_alpha(Pixel pixel) {
    return (int)(pixel >> 24);
}

static inline Lanes lanes_from(Pixel pixel) {
    return (pixel & 0x00FF00FFU) | (Lanes)(pixel & 0xFF00FF00U) << 24;
}

static inline Pixel pixel_from(Lanes lanes) {
    return (Pixel)(lanes | lanes >> 24);
}

/* Divides a weighted sum by LANE_ONE. */
static inline Lanes lanes_divide(Lanes sum) {
    return (sum + 0x0080008000800080U) >> 8 & 0x00FF00FF00FF00FFU;
}

static inline Lanes lanes_mix(Lanes a, Lanes b, unsigned share_of_b) {
    return lanes_divide(a * (LANE_ONE - share_of_b) + b * share_of_b);
}

/* From 0..255 to 0..LANE_ONE. */
static inline unsigned lane_share(int level) {
    return (unsigned)(level + (level >> 7));
}

/* With no branch and in 16 bits, so that a row of them is vectorised. */
static inline Pixel pixel_premultiply(Rgba colour) {
    uint16_t share = (uint16_t)(colour.a + (colour.a == 255));
    uint16_t r = (uint16_t)(colour.r * share + LANE_ONE / 2),
             g = (uint16_t)(colour.g * share + LANE_ONE / 2),
             b = (uint16_t)(colour.b * share + LANE_ONE / 2);
    return (uint16_t)(r >> 8 | (g & 0xFF00)) | (Pixel)(uint16_t)(b >> 8 | colour.a << 8) << 16;
}

static inline Rgba pixel_unpremultiply(Pixel pixel) {
    int alpha = pixel_alpha(pixel), rgb[3];
    int gain = alpha == 255 ? 65536 : alpha ? 255 * 65536 / alpha : 0;
    for (int c = 0; c < 3; c++)
        rgb[c] = (min_int(pixel_channel(pixel, c), alpha) * gain + 32768) >> 16;
    return (Rgba){(uint8_t)rgb[0], (uint8_t)rgb[1], (uint8_t)rgb[2], (uint8_t)alpha};
}

/* How different two pixels look: the squared error over black plus that over white. */
static inline int pixel_distance(Pixel a, Pixel b) {
    int alpha = pixel_alpha(a) - pixel_alpha(b), sum = 0;
    for (int c = 0; c < 3; c++) {
        int difference = pixel_channel(a, c) - pixel_channel(b, c);
        sum += difference * difference + (difference - alpha) * (difference - alpha);
    }
    return sum;
}

#endif
