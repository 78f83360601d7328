/* Painting a planned frame as the hardware would, remembering which texel each pixel came from. */
#ifndef PLAN_PICTURE_PAINT_H
#define PLAN_PICTURE_PAINT_H

#include "plan/plan.h"

/* Among the texels that are painted: one that is clear now, but could be made solid. */
#define VACANT ((Pixel)1)
enum { NO_TEXEL = -1 };

typedef struct {
    Pixel shown, beneath; /* what the pixel shows, and what it would without its front texel */
    int front;  /* the texel that it shows; none in a dither, which is no one texel's to match */
    int vacant; /* the last vacant texel over that */
} Painted;

typedef struct {
    Rect rect;
    Painted *pixels;
    size_t capacity;
} Painting;

/* `texels` holds every look's texels, each from its `first_texel`. */
void paint_frame(Arena *arena, Painting *painting, Rect rect, const Frame *frame, uint32_t skins,
                 const Pixel *texels);

#endif
