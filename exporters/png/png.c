#include "exporters/png/png.h"

#include <png.h>
#include <string.h>

enum { QUICK_COMPRESSION = 3, MARK_WITHIN = 64 };

/* The keyword and the text of a tEXt chunk, as they stand in the file. */
static const char mark[] = "Software\0scml2spr";

typedef struct {
    png_structp png;
    png_infop info;
    Image image;
    Buffer out;
} Writing;

static void take_bytes(png_structp png, png_bytep data, size_t size) {
    buffer_append(png_get_io_ptr(png), data, size);
}

static void skip_flush(png_structp png) {
    (void)png;
}

/* libpng is only given valid calls, so it can fail only for want of memory. */
static void give_up(png_structp png, png_const_charp cause) {
    (void)png;
    (void)cause;
    arena_exhausted();
}

static void write_image(void *context) {
    Writing *writing = context;
    png_structp png = writing->png;
    Image image = writing->image;
    png_text text = {.compression = PNG_TEXT_COMPRESSION_NONE,
                     .key = (png_charp)mark,
                     .text = (png_charp)mark + strlen(mark) + 1};
    png_set_write_fn(png, &writing->out, take_bytes, skip_flush);
    png_set_compression_level(png, QUICK_COMPRESSION);
    png_set_filter(png, 0, PNG_FILTER_NONE); /* filters do not help flat, paletted art */
    png_set_IHDR(png, writing->info, (png_uint_32)image.width, (png_uint_32)image.height, 8,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_text(png, writing->info, &text, 1);
    png_write_info(png, writing->info);
    for (int y = 0; y < image.height; y++)
        png_write_row(png, (png_const_bytep)(image.pixels + (size_t)y * (size_t)image.width));
    png_write_end(png, NULL);
}

Bytes encode_png(Arena *arena, Image image) {
    Writing writing = {.image = image, .out = {.arena = arena}};
    writing.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    writing.info = png_create_info_struct(writing.png);
    png_set_error_fn(writing.png, NULL, give_up, NULL);
    bool written = writing.info && arena_guard(write_image, &writing);
    png_destroy_write_struct(&writing.png, &writing.info);
    if (!written) arena_exhausted();
    return buffer_bytes(&writing.out);
}

bool png_is_ours(Bytes contents) {
    return contents.size > MARK_WITHIN &&
           bytes_find((Bytes){contents.data, MARK_WITHIN}, mark, sizeof mark - 1);
}
