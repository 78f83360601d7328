#include "exporters/png.h"

#include <png.h>

Bytes encode_png(Arena *arena, Image image) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image.width,
                     .height = (png_uint_32)image.height,
                     .format = PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST}; /* filters do not help flat, paletted art */
    Arena *scratch = arena_child(arena);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *data = arena_alloc_raw(scratch, size, 1);
    /* With room for the worst case, it can fail only for want of memory. */
    if (!png_image_write_to_memory(&png, data, &size, 0, image.pixels, 0, NULL)) arena_exhausted();
    Bytes file = {arena_copy(arena, data, size, 1), size};
    arena_destroy(scratch);
    return file;
}
