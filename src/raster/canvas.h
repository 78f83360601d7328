/* Drawing textures, front to back, on premultiplied pixels. */
#ifndef RASTER_CANVAS_H
#define RASTER_CANVAS_H

#include "raster/texture.h"

typedef struct {
    Rect rect; /* the part of the screen that it shows */
    Pixel *pixels;
    uint16_t *owners; /* the Brush.owner that shows most in each pixel that is not clear */
    size_t capacity;
} Canvas;

typedef struct {
    const Texture *texture;
    Affine place; /* from the texture's coordinates to the screen */
    float alpha;
    bool nearest; /* no interpolation, for pixel art */
    uint16_t owner;
    const Point
        *triangle; /* three corners on the screen, outside which it draws nothing; or NULL */
} Brush;

static inline size_t rect_area(Rect rect) {
    return rect_is_empty(rect) ? 0 : (size_t)rect_width(rect) * (size_t)rect_height(rect);
}

/* Where the screen's (x, y) is in pixels that are stored for `rect`. */
static inline ptrdiff_t rect_offset(Rect rect, int x, int y) {
    return (ptrdiff_t)(y - rect.top) * rect_width(rect) + (x - rect.left);
}

/* The whole pixels that `rect` can touch once it is placed. */
Rect rect_placed(Rect rect, Affine place);

/* The pixels that a brush can touch. Unless that is none, its place can be inverted. */
Rect brush_bounds(const Brush *brush);

/* Makes the canvas a clear one over `rect`, keeping its memory where that is enough. */
void canvas_reset(Arena *arena, Canvas *canvas, Rect rect);

/* Draws behind what is there. Returns how much alpha that added, 255 to a pixel. */
int64_t canvas_draw_behind(Canvas *canvas, const Brush *brush);

#endif
