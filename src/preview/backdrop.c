#include "preview/backdrop.h"

#include "base/file.h"
#include "importers/image/png.h"

bool backdrop_load(Arena *arena, const Background *background, Image *backdrop, Report *report) {
    *backdrop = (Image){0};
    if (background->kind != BACKGROUND_PICTURE) return true;
    Bytes png = {0};
    const char *cause = file_try_read(arena, background->picture, IMAGE_MAX_FILE_BYTES, &png);
    if (!cause) cause = decode_png(arena, png, backdrop);
    if (cause)
        return report_error(report, S2S_KIND_INPUT, &(Place){.file = background->picture},
                            "cannot use it as the background: %s", cause);
    for (size_t i = 0; i < (size_t)backdrop->width * (size_t)backdrop->height; i++) {
        Rgba *pixel = &backdrop->pixels[i];
        *pixel = pixel->a > UINT8_MAX / 2 ? rgba_from_rgb555(rgb555_from_rgba(*pixel)) : (Rgba){0};
    }
    return true;
}
