/* A picture in memory. */
#ifndef BASE_IMAGE_H
#define BASE_IMAGE_H

#include "base/arena.h"

#include <stdint.h>

enum {
    IMAGE_MAX_SIDE = 16384,
    IMAGE_MAX_PIXELS = 8192 * 8192,
    IMAGE_MAX_FILE_BYTES = 128 * 1024 * 1024
};

typedef struct {
    uint8_t r, g, b, a;
} Rgba;

/* Rows run top to bottom with no padding. Alpha is straight, not premultiplied. */
typedef struct {
    int width, height;
    Rgba *pixels;
} Image;

static inline Image image_create(Arena *arena, int width, int height) {
    return (Image){width, height, NEW_ARRAY(arena, Rgba, (size_t)width * (size_t)height)};
}

/* NULL, or why an image may not be this large. */
static inline const char *check_image_size(Arena *arena, uint32_t width, uint32_t height) {
    if (width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE && width * height <= IMAGE_MAX_PIXELS)
        return NULL;
    return arena_printf(arena, "it is %ux%u, and the limits are %d a side and %d pixels", width,
                        height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
}

static inline uint8_t channel_from_5_bits(unsigned level) {
    return (uint8_t)((level & 31) << 3 | (level & 31) >> 2);
}

static inline Rgba rgba_from_rgb555(unsigned colour) {
    return (Rgba){channel_from_5_bits(colour), channel_from_5_bits(colour >> 5),
                  channel_from_5_bits(colour >> 10), 255};
}

/* The nearest level in each channel, so it undoes `rgba_from_rgb555`. */
static inline uint16_t rgb555_from_rgba(Rgba colour) {
    unsigned r = (colour.r * 31U + 127) / 255, g = (colour.g * 31U + 127) / 255;
    return (uint16_t)(r | g << 5 | (colour.b * 31U + 127) / 255 << 10);
}

#endif
