#include "importers/image/png.h"

#include "base/maths.h"
#include "importers/text/signature.h"

#include <png.h>
#include <stdio.h>
#include <string.h>

enum { HEADER_BYTES = 24, DEFLATE_BEST_RATIO = 1032 };

typedef struct {
    Bytes unread;
    Image *image;
    char cause[128];
} Decoder;

typedef void Reading(png_structp png, png_infop info, Image *image);

bool is_png(Bytes contents) {
    return signature_at(contents, 0, "\x89PNG\r\n\x1A\n");
}

static const char *what_it_is_instead(Arena *arena, Bytes contents) {
    static const struct {
        size_t offset;
        const char *signature, *kind;
    } kinds[] = {{0, "\xFF\xD8\xFF", "JPEG"},
                 {0, "GIF8", "GIF"},
                 {0, "BM", "BMP"},
                 {8, "WEBP", "WebP image"},
                 {0, "8BPS", "Photoshop file"},
                 {0, "II*", "TIFF"}};
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (signature_at(contents, kinds[i].offset, kinds[i].signature))
            return arena_printf(arena, "it is a %s, not a PNG; save it as a PNG", kinds[i].kind);
    if (signature_at(contents, 0, "version https://git-lfs"))
        return "it is a Git LFS pointer, not a PNG; run `git lfs pull`";
    return contents.size ? "it is not a PNG" : "it is empty";
}

const char *measure_png(Arena *arena, Bytes contents, int *width, int *height) {
    if (!is_png(contents)) return what_it_is_instead(arena, contents);
    if (contents.size < HEADER_BYTES) return "the PNG is cut short";
    if (signature_at(contents, 12, "CgBI"))
        return "it is an Xcode-compressed PNG; use the original";
    uint32_t w = png_get_uint_32(contents.data + 16), h = png_get_uint_32(contents.data + 20);
    if (!signature_at(contents, 12, "IHDR") || !w || !h) return "the PNG's header is damaged";
    const char *too_large = check_image_size(arena, w, h);
    if (too_large) return too_large;
    *width = (int)w;
    *height = (int)h;
    return NULL;
}

static void on_error(png_structp png, png_const_charp message) {
    Decoder *decoder = png_get_error_ptr(png);
    snprintf(decoder->cause, sizeof decoder->cause, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep data, size_t size) {
    Bytes *unread = png_get_io_ptr(png);
    if (size > unread->size) png_error(png, "it is cut short");
    memcpy(data, unread->data, size);
    *unread = (Bytes){unread->data + size, unread->size - size};
}

static void read_pixels(png_structp png, png_infop info, Image *image) {
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, (png_bytep)&image->pixels[(size_t)y * (size_t)image->width], NULL);
}

static void read_palette(png_structp png, png_infop info, Image *palette) {
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    if (png_get_color_type(png, info) != PNG_COLOR_TYPE_PALETTE) return;
    png_get_PLTE(png, info, &colours, &palette->width);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < palette->width; i++)
        palette->pixels[i] = (Rgba){colours[i].red, colours[i].green, colours[i].blue,
                                    i < alpha_count ? alphas[i] : 255};
}

static bool run(png_structp png, png_infop info, Decoder *decoder, Reading *reading) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_read_fn(png, &decoder->unread, on_read);
    /* Skips profiles and text unread: they are slow to check, and often wrong. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON); /* each chunk's CRC covers that */
#endif
    png_read_info(png, info);
    reading(png, info, decoder->image);
    return true;
}

/* The pixels are allocated beforehand, so nothing unwinds while libpng holds memory. */
static const char *decode(Arena *arena, Bytes contents, Image *image, Reading *reading) {
    Decoder decoder = {.unread = contents, .image = image};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool started = info != NULL, ok = started && run(png, info, &decoder, reading);
    png_destroy_read_struct(&png, &info, NULL);
    if (!started) arena_exhausted();
    return ok ? NULL : arena_printf(arena, "the PNG is damaged: %s", decoder.cause);
}

const char *decode_png(Arena *arena, Bytes contents, Image *image) {
    *image = (Image){0};
    const char *cause = measure_png(arena, contents, &image->width, &image->height);
    if (cause) return cause;
    size_t count = (size_t)image->width * (size_t)image->height;
    /* At a bit a pixel and the best compression there is, it would still be longer than this. */
    if (contents.size < count / 8 / DEFLATE_BEST_RATIO) return "the PNG is cut short";
    image->pixels = arena_alloc_raw(arena, count, sizeof(Rgba));
    return decode(arena, contents, image, read_pixels);
}

const char *decode_png_palette(Arena *arena, Bytes contents, Image *palette) {
    int width, height;
    const char *cause = measure_png(arena, contents, &width, &height);
    *palette = (Image){0, 1, NEW_ARRAY(arena, Rgba, PNG_MAX_PALETTE_LENGTH)};
    return cause ? cause : decode(arena, contents, palette, read_palette);
}
